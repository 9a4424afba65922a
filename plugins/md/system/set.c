#include "molecules/marks.h"
#include "molecules/molecules.h"
#include "system/arguments.h"
#include "system/order.h"
#include "system/population.h"
#include "system/random.h"
#include "system/state.h"
#include "system/subset.h"

#include <inttypes.h>
#include <math.h>

enum { BY_ID, BY_TYPE, BY_MOLECULE, BY_GROUP, BY_REGION };

typedef struct selection {
  int style;
  int64_t first, last;
  uint32_t group;
  const md_region *region;
} selection;

// The atoms are chosen once, so one keyword does not change what the next applies to.
// In a rehearsal none are.
typedef struct setting {
  md_simulation *simulation;
  md_host_atoms atoms;
  md_queue chosen;
  md_atom_values values; // of the keyword in hand
  int64_t changed;       // on this rank, by the latest keyword
} setting;

static yoke_status take_selection(md_simulation *simulation, md_words *words, selection *which) {
  static const char *const styles[] = {"atom", "type", "mol", "group", "region", NULL};
  YOKE_TRY(md_words_choice(words, "style", styles, &which->style));
  switch (which->style) {
  case BY_ID: return md_words_range(words, "the atom id", MD_MAX_ID, &which->first, &which->last);
  case BY_TYPE:
    return md_words_range(words, "the atom type", simulation->model.types, &which->first,
                          &which->last);
  case BY_MOLECULE:
    YOKE_TRY(md_require_molecules(simulation, words));
    if (md_words_accept(words, "0")) return YOKE_OK;
    return md_words_range(words, "the molecule id", MD_MAX_ID, &which->first, &which->last);
  case BY_GROUP: return md_system_take_group(simulation->system, words, &which->group);
  default: return md_system_take_region(simulation->system, words, &which->region);
  }
}

static bool is_selected(const selection *which, const md_host_atoms *atoms, int64_t row) {
  if (which->style == BY_GROUP) return atoms->groups[row] & which->group;
  if (which->style == BY_REGION) return md_region_contains(which->region, atoms->position[row]);
  const int64_t number = which->style == BY_ID     ? atoms->id[row]
                         : which->style == BY_TYPE ? atoms->type[row]
                                                   : atoms->molecule[row];
  return number >= which->first && number <= which->last;
}

// Variables read the atoms, so the pointers for writing are fetched only once those are evaluated.
static yoke_status open_atoms(setting *work) {
  if (work->simulation->rehearsal) return YOKE_OK;
  return md_atoms_on_host(work->simulation->atoms, YOKE_READ_WRITE, &work->atoms);
}

static yoke_status take_values(setting *work, md_words *words, const char *what) {
  free(work->values.each);
  YOKE_TRY(md_take_atom_values(work->simulation, words, what, &work->values));
  return open_atoms(work);
}

static double value_of(const setting *work, int64_t k) {
  return md_value_of_atom(&work->values, work->chosen.turns[k].row);
}

// What variables give is cut to a whole number.
static yoke_status take_integers(setting *work, md_words *words, const char *what, int32_t least,
                                 int32_t most) {
  md_words ahead = *words;
  if (!md_variable_follows(words))
    YOKE_TRY(md_words_integer(&ahead, what, least, most, &(int64_t){0}));
  YOKE_TRY(take_values(work, words, what));
  yoke_status status = YOKE_OK;
  for (int64_t k = 0; k < work->chosen.count && status == YOKE_OK; k++)
    if (!(trunc(value_of(work, k)) >= least && trunc(value_of(work, k)) <= most))
      status = md_refuse(words, "%s must be from %d to %d, not %g", what, least, most,
                         value_of(work, k));
  return yoke_comm_agree(work->simulation->comm, status);
}

static yoke_status set_type(setting *work, md_words *words, int unused) {
  (void)unused;
  YOKE_TRY(take_integers(work, words, "the atom type", 1, work->simulation->model.types));
  for (int64_t k = 0; k < work->chosen.count; k++)
    work->atoms.type[work->chosen.turns[k].row] = (int32_t)value_of(work, k);
  return YOKE_OK;
}

static yoke_status set_type_by_chance(setting *work, md_words *words, int unused) {
  (void)unused;
  int32_t type;
  double fraction;
  int64_t seed;
  YOKE_TRY(md_take_type(work->simulation, words, &type));
  YOKE_TRY(md_take_fraction(words, &fraction));
  YOKE_TRY(md_words_integer(words, "the seed", 1, INT32_MAX, &seed));
  work->changed = 0;
  for (int64_t k = 0; k < work->chosen.count; k++) {
    const int64_t row = work->chosen.turns[k].row;
    md_park random = md_park_at(seed, work->atoms.position[row]);
    if (md_park_uniform(&random) > fraction) continue;
    work->atoms.type[row] = type;
    work->changed++;
  }
  return YOKE_OK;
}

static yoke_status set_type_of_subset(setting *work, md_words *words, int by_ratio) {
  int32_t type;
  md_subset subset;
  YOKE_TRY(md_take_type(work->simulation, words, &type));
  YOKE_TRY(md_subset_take(words, by_ratio, &subset));
  if (work->simulation->rehearsal) return YOKE_OK;
  YOKE_TRY(md_queue_order(&work->chosen, work->simulation, work->atoms.id));
  YOKE_TRY(md_subset_draw(&subset, words, work->chosen.total));
  work->changed = 0;
  for (int64_t k = 0; k < work->chosen.count; k++) {
    if (!md_subset_has(&subset, work->chosen.turns[k].place)) continue;
    work->atoms.type[work->chosen.turns[k].row] = type;
    work->changed++;
  }
  free(subset.chosen);
  return YOKE_OK;
}

// Components 0 to 2 are those of the position, and 3 to 5 those of the velocity.
static yoke_status set_component(setting *work, md_words *words, int component) {
  YOKE_TRY(take_values(work, words, "the value"));
  double(*vectors)[3] = component < 3 ? work->atoms.position : work->atoms.velocity;
  for (int64_t k = 0; k < work->chosen.count; k++)
    vectors[work->chosen.turns[k].row][component % 3] = value_of(work, k);
  return YOKE_OK;
}

static yoke_status set_image(setting *work, md_words *words, int unused) {
  (void)unused;
  for (int axis = 0; axis < 3; axis++) {
    if (md_words_accept(words, "NULL")) continue;
    const bool periodic = md_box_is_periodic(&work->simulation->model.box, axis);
    const int32_t most = periodic ? INT32_MAX : 0;
    YOKE_TRY(take_integers(
        work, words, periodic ? "an image flag" : "the image flag of an axis that is not periodic",
        -most, most));
    for (int64_t k = 0; k < work->chosen.count; k++)
      work->atoms.image[work->chosen.turns[k].row][axis] = (int32_t)value_of(work, k);
  }
  return YOKE_OK;
}

static yoke_status set_charge(setting *work, md_words *words, int unused) {
  (void)unused;
  YOKE_TRY(md_require_charges(work->simulation, words));
  YOKE_TRY(take_values(work, words, "the charge"));
  for (int64_t k = 0; k < work->chosen.count; k++)
    work->atoms.charge[work->chosen.turns[k].row] = value_of(work, k);
  return YOKE_OK;
}

static yoke_status set_molecule(setting *work, md_words *words, int unused) {
  (void)unused;
  YOKE_TRY(md_require_molecules(work->simulation, words));
  YOKE_TRY(take_integers(work, words, "the molecule id", 0, INT32_MAX));
  for (int64_t k = 0; k < work->chosen.count; k++)
    work->atoms.molecule[work->chosen.turns[k].row] = (int64_t)value_of(work, k);
  return YOKE_OK;
}

// Of the terms whose atoms are all chosen.
static yoke_status set_term_type(setting *work, md_words *words, int kind) {
  md_simulation *simulation = work->simulation;
  int64_t type;
  YOKE_TRY(md_require_terms(simulation, words, kind));
  YOKE_TRY(
      md_words_integer(words, "the type", 1, simulation->model.topology.terms[kind].types, &type));
  if (simulation->rehearsal) return YOKE_OK;
  bool *marks = yoke_stage_allocate(simulation->stage, work->atoms.count, sizeof *marks);
  if (!marks) return YOKE_FAILED;
  for (int64_t k = 0; k < work->chosen.count; k++) marks[work->chosen.turns[k].row] = true;
  const yoke_status status =
      md_retype_marked_terms(simulation, marks, kind, md_term_atoms(kind), type, &work->changed);
  free(marks);
  return status;
}

static const struct {
  const char *name;
  yoke_status (*apply)(setting *work, md_words *words, int variant);
  int variant;
} keywords[] = {
    {"type", set_type, 0},
    {"type/fraction", set_type_by_chance, 0},
    {"type/ratio", set_type_of_subset, true},
    {"type/subset", set_type_of_subset, false},
    {"x", set_component, 0},
    {"y", set_component, 1},
    {"z", set_component, 2},
    {"vx", set_component, 3},
    {"vy", set_component, 4},
    {"vz", set_component, 5},
    {"image", set_image, 0},
    {"charge", set_charge, 0},
    {"mol", set_molecule, 0},
    {"bond", set_term_type, MD_BOND},
    {"angle", set_term_type, MD_ANGLE},
    {"dihedral", set_term_type, MD_DIHEDRAL},
    {"improper", set_term_type, MD_IMPROPER},
    {0},
};

static yoke_status apply_keywords(setting *work, md_words *words) {
  md_log(work->simulation, "Setting atom values ...\n");
  do {
    int index;
    YOKE_TRY(md_words_entry(words, "keyword", keywords, sizeof *keywords, &index));
    work->changed = work->chosen.count;
    YOKE_TRY(keywords[index].apply(work, words, keywords[index].variant));
    YOKE_TRY(yoke_comm_reduce(work->simulation->comm, YOKE_SUM, YOKE_INT64, &work->changed, 1));
    md_log(work->simulation, "  %" PRId64 " settings made for %s\n", work->changed,
           keywords[index].name);
  } while (md_words_left(words));
  return YOKE_OK;
}

yoke_status md_command_set(md_simulation *simulation, md_words *words) {
  selection which = {0};
  setting work = {.simulation = simulation};
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(take_selection(simulation, words, &which));
  if (!simulation->rehearsal && simulation->model.atom_count == 0)
    return md_refuse(words, "there are no atoms yet");
  YOKE_TRY(open_atoms(&work));
  YOKE_TRY(md_queue_create(&work.chosen, simulation->stage, work.atoms.count));
  for (int64_t row = 0; row < work.atoms.count; row++)
    if (is_selected(&which, &work.atoms, row)) md_queue_add(&work.chosen, row);
  const yoke_status status = apply_keywords(&work, words);
  free(work.chosen.turns);
  free(work.values.each);
  return status;
}
