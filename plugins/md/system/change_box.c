// The parameters act in turn. Atoms stay where they are, unless `remap` carries them along.
#include "script/quantities.h"
#include "system/arguments.h"
#include "system/frame.h"
#include "system/population.h"
#include "system/state.h"

#include <math.h>
#include <string.h>

typedef struct box_change {
  md_simulation *simulation;
  md_box *box;
  uint32_t group;
  const double *unit;
  md_frame saved; // where `remap` starts from
} box_change;

static void scale_about_middle(md_box *box, int axis, double factor) {
  const double middle = 0.5 * (box->low[axis] + box->high[axis]);
  box->low[axis] = middle + factor * (box->low[axis] - middle);
  box->high[axis] = middle + factor * (box->high[axis] - middle);
}

static yoke_status finish(box_change *change, const md_words *words) {
  for (int axis = 0; axis < 3; axis++) {
    const double length = md_box_length(change->box, axis);
    if (!(length > 0 && isfinite(length)))
      return md_refuse(words, "the box would have the length %g along %c", length, 'x' + axis);
  }
  YOKE_TRY(md_box_check(change->box, words));
  md_box_establish(change->box);
  md_log_box(change->simulation, "  ");
  return YOKE_OK;
}

// Takes "y volume" or the like, and gives its axis; else -1.
static int accept_volume(md_words *words) {
  if (words->next + 1 >= words->count || strcmp(words->words[words->next + 1], "volume") != 0)
    return -1;
  const char *word = md_words_peek(words);
  if (strlen(word) != 1 || !strchr("xyz", *word)) return -1;
  words->next += 2;
  return *word - 'x';
}

static yoke_status restore_volume(md_box *box, md_words *words, int changed, double volume) {
  bool gives[3] = {false};
  int count = 0;
  for (int axis; (axis = accept_volume(words)) >= 0; count++) {
    if (axis == changed || gives[axis] || axis >= md_box_dimension(box))
      return md_refuse(words, "%c cannot make up for the change along %c", 'x' + axis,
                       'x' + changed);
    gives[axis] = true;
  }
  const double ratio = volume / md_box_volume(box);
  for (int axis = 0; axis < 3; axis++)
    if (gives[axis]) scale_about_middle(box, axis, count == 2 ? sqrt(ratio) : ratio);
  return YOKE_OK;
}

enum { FINAL, DELTA, SCALE, VOLUME };

static yoke_status take_change(md_words *words, int style, double unit, double *value) {
  double number;
  YOKE_TRY(md_words_real(words, style == FINAL ? "the new value" : "the change", &number));
  *value = unit * number + (style == DELTA ? *value : 0);
  return YOKE_OK;
}

static yoke_status change_edge(box_change *change, md_words *words, int axis) {
  md_box *box = change->box;
  const double volume = md_box_volume(box);
  int style;
  YOKE_TRY(
      md_words_choice(words, "style", MD_CHOICES("final", "delta", "scale", "volume"), &style));
  if (style == VOLUME) return md_refuse(words, "'volume' must follow the change of another edge");
  if (axis >= md_box_dimension(box)) return md_refuse(words, "in two dimensions z cannot change");
  if (style == SCALE) {
    double factor;
    YOKE_TRY(md_take_positive(words, "the factor", &factor));
    scale_about_middle(box, axis, factor);
  } else {
    YOKE_TRY(take_change(words, style, change->unit[axis], &box->low[axis]));
    YOKE_TRY(take_change(words, style, change->unit[axis], &box->high[axis]));
  }
  YOKE_TRY(restore_volume(box, words, axis, volume));
  return finish(change, words);
}

static yoke_status change_tilt(box_change *change, md_words *words, int which) {
  md_box *box = change->box;
  double *const tilts[] = {&box->xy, &box->xz, &box->yz};
  int style;
  YOKE_TRY(md_words_choice(words, "style", MD_CHOICES("final", "delta"), &style));
  if (!box->triclinic) return md_refuse(words, "the box is orthogonal; put 'triclinic' first");
  YOKE_TRY(take_change(words, style, change->unit[tilts[which] == &box->yz], tilts[which]));
  return finish(change, words);
}

static yoke_status change_faces(box_change *change, md_words *words, int unused) {
  (void)unused;
  md_simulation *simulation = change->simulation;
  md_host_atoms atoms = {0};
  YOKE_TRY(md_take_faces(words, change->box));
  if (!simulation->rehearsal)
    YOKE_TRY(md_atoms_on_host(simulation->atoms, YOKE_READ_WRITE, &atoms));
  for (int axis = 0; axis < 3; axis++)
    for (int64_t row = 0; row < atoms.count && !md_box_is_periodic(change->box, axis); row++)
      atoms.image[row][axis] = 0;
  return finish(change, words);
}

static yoke_status change_shape(box_change *change, md_words *words, int triclinic) {
  md_box *box = change->box;
  if (!triclinic && (box->xy != 0 || box->xz != 0 || box->yz != 0))
    return md_refuse(words, "'ortho' needs all tilts to be 0");
  box->triclinic = triclinic;
  return finish(change, words);
}

static yoke_status save(box_change *change, md_words *words, int remaps) {
  (void)words;
  md_host_atoms atoms = {0};
  if (remaps && !change->simulation->rehearsal)
    YOKE_TRY(md_atoms_on_host(change->simulation->atoms, YOKE_READ_WRITE, &atoms));
  const md_frame now = md_frame_of(change->box);
  for (int64_t row = 0; row < atoms.count; row++) {
    if (!(atoms.groups[row] & change->group)) continue;
    double fractions[3];
    md_frame_fractions(&change->saved, atoms.position[row], fractions);
    md_frame_position(&now, fractions, atoms.position[row]);
  }
  change->saved = now;
  return YOKE_OK;
}

static yoke_status take_units(box_change *change, md_words *words, int unused) {
  (void)change, (void)unused;
  return md_take_units(words);
}

static const struct {
  const char *name;
  yoke_status (*apply)(box_change *change, md_words *words, int variant);
  int variant;
} parameters[] = {
    {"x", change_edge, 0},
    {"y", change_edge, 1},
    {"z", change_edge, 2},
    {"xy", change_tilt, 0},
    {"xz", change_tilt, 1},
    {"yz", change_tilt, 2},
    {"boundary", change_faces, 0},
    {"ortho", change_shape, false},
    {"triclinic", change_shape, true},
    {"set", save, false},
    {"remap", save, true},
    {"units", take_units, 0},
    {0},
};

yoke_status md_command_change_box(md_simulation *simulation, md_words *words) {
  box_change change = {.simulation = simulation,
                       .box = &simulation->model.box,
                       .unit = md_unit_lengths(simulation->system, words)};
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(md_system_take_group(simulation->system, words, &change.group));
  md_log(simulation, "Changing box ...\n");
  YOKE_TRY(md_population_settle(simulation));
  if (!md_box_is_known(simulation)) YOKE_TRY(md_stand_in(simulation, &(double){0}));
  change.saved = md_frame_of(change.box);
  do {
    int index;
    YOKE_TRY(md_words_entry(words, "parameter", parameters, sizeof *parameters, &index));
    YOKE_TRY(parameters[index].apply(&change, words, parameters[index].variant));
  } while (md_words_left(words));
  return md_population_settle(simulation);
}
