#include "deform.h"

#include "shape.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

static const md_instance *first_deform(md_instance *self) {
  const md_instance *fix = NULL;
  for (int index = 0; (fix = md_fix_at(self, index)); index++)
    if (!strcmp(fix->style->name, fix_deform.name)) break;
  return fix;
}

const deformation *deformation_of(md_instance *self) {
  const md_instance *fix = first_deform(self);
  return fix ? fix->state : NULL;
}

static yoke_status take_keyword(md_instance *self, md_words *words, int *box_units) {
  enum { REMAP = COMPONENTS, FLIP, UNITS };
  static const char *const keywords[] = {"x",  "y",     "z",    "xy",    "xz",
                                         "yz", "remap", "flip", "units", NULL};
  deformation *fix = self->state;
  int keyword = 0, remap = 0;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  switch (keyword) {
  case REMAP:
    YOKE_TRY(md_words_choice(words, "remapping", MD_CHOICES("x", "v", "none"), &remap));
    fix->remap = remap;
    return YOKE_OK;
  case FLIP: return md_words_flag(words, "flip", &fix->flips);
  case UNITS: return md_words_choice(words, "units", MD_CHOICES("lattice", "box"), box_units);
  default:
    fix->driven[keyword] = true;
    return take_path(self, words, keyword, &fix->paths[keyword]);
  }
}

static yoke_status check_paths(const deformation *fix, const md_words *words, const md_box *box) {
  bool any = false, keeps_volume = false, changes_length = false;
  for (int k = 0; k < COMPONENTS; k++) {
    if (!fix->driven[k]) continue;
    any = true;
    YOKE_TRY(require_component(box, words, k));
    const md_face *faces = box->faces[column_of(k)];
    if (faces[0] >= MD_SHRINKS || faces[1] >= MD_SHRINKS)
      return md_refuse(words, "cannot change %s while the box is shrink-wrapped in %s",
                       component_name(k), component_name(column_of(k)));
    if (k < XY) *(fix->paths[k].style == PATH_VOLUME ? &keeps_volume : &changes_length) = true;
  }
  if (!any) return md_refuse(words, "a change of the box is missing, as in 'x erate 0.01'");
  if (keeps_volume && !changes_length)
    return md_refuse(words, "'volume' needs another axis whose length changes");
  return YOKE_OK;
}

static yoke_status create(md_instance *self, md_words *words) {
  deformation *fix = self->state;
  int box_units = 0;
  fix->flips = true;
  YOKE_TRY(md_words_integer(words, "the interval", 1, INT64_MAX, &fix->every));
  while (md_words_left(words)) YOKE_TRY(take_keyword(self, words, &box_units));
  const md_state *state = md_state_of(self);
  YOKE_TRY(check_paths(fix, words, state->box));
  for (int k = 0; k < COMPONENTS && !box_units; k++)
    scale_path(&fix->paths[k], state->lattice[row_of(k)]);
  memcpy(fix->defined.low, state->box->low, sizeof fix->defined.low);
  memcpy(fix->defined.high, state->box->high, sizeof fix->defined.high);
  fix->defined.shape = shape_of(state->box);
  self->kept = (double *)&fix->defined;
  self->kept_count = sizeof fix->defined / sizeof(double);
  if (fix->remap != REMAP_VELOCITIES) return YOKE_OK;
  return md_make_atom_array(self, "seen images", YOKE_INT32, 3, &fix->seen_images);
}

// A run that is a later part of a longer stretch starts its paths from the box at the command.
static yoke_status begin_run(md_instance *self) {
  deformation *fix = self->state;
  const md_state *state = md_state_of(self);
  fix->from = *state->box;
  if (state->first != state->start) {
    memcpy(fix->from.low, fix->defined.low, sizeof fix->from.low);
    memcpy(fix->from.high, fix->defined.high, sizeof fix->from.high);
    set_tilts(&fix->from, &fix->defined.shape);
  }
  start_paths(fix, state);
  if (self->rehearsal) return YOKE_OK;
  for (int tilt = XY; tilt < COMPONENTS; tilt++)
    if (fix->paths[tilt].style == PATH_TRATE && shape_of(&fix->from).at[tilt] == 0)
      return md_refuse(self->origin, "trate cannot make %s grow from 0; use erate",
                       component_name(tilt));
  if (!fix->seen_images) return YOKE_OK;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_read_atoms(self, &atoms));
  return yoke_buffer_copy(fix->seen_images, 0, atoms->image, 0, atoms->count);
}

static yoke_status prepare(md_instance *self) {
  deformation *fix = self->state;
  const md_state *state = md_state_of(self);
  if (first_deform(self) != self)
    return md_refuse(self->origin, "there can be only one fix deform; join them");
  YOKE_TRY(check_paths(fix, self->origin, state->box));
  YOKE_TRY(require_sole_driver(self));
  for (const path *along = fix->paths; along < fix->paths + COMPONENTS; along++) {
    if (!along->change) continue;
    YOKE_TRY(md_value_describe(along->change, NULL));
    YOKE_TRY(md_value_describe(along->rate, NULL));
  }
  if (fix->seen_images || (fix->flips && state->box->triclinic))
    YOKE_TRY(md_build(self, "md-ensemble/images.c", NULL, &fix->program));
  return state->running ? begin_run(self) : YOKE_OK;
}

static yoke_status end_step(md_instance *self) {
  deformation *fix = self->state;
  const md_state *state = md_state_of(self);
  if (state->step % fix->every) return YOKE_OK;
  md_box box;
  YOKE_TRY(follow_paths(fix, state, &box));
  for (int k = 0; k < COMPONENTS; k++) {
    const double size = shape_of(&box).at[k];
    if (!isfinite(size) || (k < XY && size <= 0))
      return md_refuse(self->origin, "the box's %s becomes %g at step %" PRId64, component_name(k),
                       size, state->step);
  }
  fix->flip_due = fix->flips && box.triclinic;
  return md_change_box(self, &box, fix->remap == REMAP_POSITIONS ? self->group : 0);
}

// In the step after the tilt has passed half an edge, just before the lists are built.
static yoke_status flip(md_instance *self) {
  deformation *fix = self->state;
  const md_state *state = md_state_of(self);
  box_flip turns;
  const bool due = fix->flip_due && find_flip(state->box, 0.5, &turns);
  fix->flip_due = false;
  if (!due) return YOKE_OK;
  if (turns.yz && fix->driven[YZ] && fix->driven[XY])
    return md_refuse(self->origin,
                     "yz cannot flip at step %" PRId64 " while xy changes too; add "
                     "'flip no'",
                     state->step);
  YOKE_TRY(flip_box(self, fix->program, turns));
  if (!fix->seen_images) return YOKE_OK;
  return YOKE_LAUNCH(fix->program, "flip_images", YOKE_GRID(yoke_buffer_rows(fix->seen_images)),
                     YOKE_VALUE(box_flip, turns), YOKE_INOUT(fix->seen_images));
}

static yoke_status remap_velocities(md_instance *self) {
  const deformation *fix = self->state;
  if (!fix->seen_images) return YOKE_OK;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(self, &atoms));
  return YOKE_LAUNCH(fix->program, "remap_velocities", YOKE_GRID(atoms->count),
                     YOKE_VALUE(upper_matrix, fix->rates.gradient),
                     YOKE_VALUE(uint32_t, self->group), YOKE_IN(atoms->groups),
                     YOKE_IN(atoms->image), YOKE_INOUT(fix->seen_images),
                     YOKE_INOUT(atoms->velocity));
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  deformation *fix = self->state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "uniform", YOKE_DOUBLE, fix->rates.uniform));
  YOKE_TRY(YOKE_KEEP(checkpoint, "gradient", YOKE_DOUBLE, fix->rates.gradient));
  return YOKE_KEEP(checkpoint, "flip_due", YOKE_BYTE, fix->flip_due);
}

const md_style fix_deform = {
    ENSEMBLE_STYLE(MD_FIX, "deform", deformation),
    .create = create,
    .prepare = prepare,
    .at = {[MD_AFTER_MOVE] = flip, [MD_AFTER_REBUILD] = remap_velocities, [MD_END_STEP] = end_step},
    .changes_box = true,
    .keep = keep};
