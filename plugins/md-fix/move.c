// fix move: takes atoms along a given path, whatever the forces on them.
#include "origins.h"
#include "parameters.h"

#include <math.h>

enum { LINEAR, WIGGLE, ROTATE, TRANSROT, VARIABLE };

typedef struct mover {
  int style;
  parameter shift[3];    // a wiggle's amplitudes, or variables
  parameter velocity[3]; // of a translation, or variables
  double period;
  rotation turn;
  double first_step; // restart files keep it
  yoke_program *program;
  yoke_buffer *origins;
} mover;

static yoke_status take_vector(md_instance *self, md_words *words, parameter components[3]) {
  const int style = ((const mover *)self->state)->style;
  for (int axis = 0; axis < 3; axis++) {
    if (style != TRANSROT && md_words_accept(words, "NULL")) continue;
    parameter *taken = &components[axis];
    taken->form = UNIFORM;
    YOKE_TRY(style == VARIABLE ? md_take_value(self, words, "a variable or NULL",
                                               MD_SCALAR | MD_PER_ATOM, &taken->variable)
                               : md_words_real(words, "a component", &taken->constant));
  }
  return YOKE_OK;
}

static yoke_status take_rotation(md_words *words, rotation *turn) {
  for (int k = 0; k < 3; k++) YOKE_TRY(md_words_real(words, "the point", &turn->point[k]));
  for (int k = 0; k < 3; k++) YOKE_TRY(md_words_real(words, "the axis", &turn->axis[k]));
  const double length = hypot(hypot(turn->axis[0], turn->axis[1]), turn->axis[2]);
  if (length == 0) return md_refuse(words, "the axis has no length");
  for (int k = 0; k < 3; k++) turn->axis[k] /= length;
  return YOKE_OK;
}

static yoke_status take_path(md_instance *self, md_words *words) {
  mover *fix = self->state;
  YOKE_TRY(md_words_choice(words, "style",
                           MD_CHOICES("linear", "wiggle", "rotate", "transrot", "variable"),
                           &fix->style));
  const int style = fix->style;
  if (style == WIGGLE || style == VARIABLE) YOKE_TRY(take_vector(self, words, fix->shift));
  if (style != WIGGLE && style != ROTATE) YOKE_TRY(take_vector(self, words, fix->velocity));
  if (style == ROTATE || style == TRANSROT) YOKE_TRY(take_rotation(words, &fix->turn));
  if (style == LINEAR || style == VARIABLE) return YOKE_OK;
  YOKE_TRY(md_words_real(words, "the period", &fix->period));
  return fix->period != 0 ? YOKE_OK : md_refuse(words, "the period must not be 0");
}

static bool leaves_plane(const mover *fix) {
  return fix->shift[2].constant != 0 || fix->velocity[2].constant != 0 || fix->shift[2].variable ||
         fix->velocity[2].variable || fix->turn.axis[0] != 0 || fix->turn.axis[1] != 0;
}

static yoke_status create(md_instance *self, md_words *words) {
  mover *fix = self->state;
  bool in_box_units = false;
  YOKE_TRY(take_path(self, words));
  while (md_words_accept(words, "units")) YOKE_TRY(take_units(words, &in_box_units));
  if (md_state_of(self)->box->planar && leaves_plane(fix))
    return md_refuse(words, "in two dimensions, atoms must stay in their plane");
  for (int axis = 0; axis < 3; axis++) {
    const double unit = length_unit(self, in_box_units, axis);
    fix->shift[axis].constant *= unit;
    fix->velocity[axis].constant *= unit;
    fix->turn.point[axis] *= unit;
  }
  fix->first_step = (double)md_state_of(self)->step;
  self->kept = &fix->first_step;
  self->kept_count = 1;
  self->results = (md_results){
      .has_per_atom = true, .atom_columns = 3, .unit = md_state_of(self)->units->length};
  return keep_origins(self, &fix->origins);
}

static yoke_status prepare(md_instance *self) {
  mover *fix = self->state;
  YOKE_TRY(prepare_parameters(fix->shift, 3));
  YOKE_TRY(prepare_parameters(fix->velocity, 3));
  return md_build(self, "md-fix/move.c", NULL, &fix->program);
}

// Turns the command's numbers, which `path` holds, into those of this step.
static void follow_formula(const mover *fix, double time, guided_path *path) {
  const double rate = fix->period != 0 ? 2 * M_PI / fix->period : 0, phase = rate * time;
  for (int axis = 0; axis < 3; axis++) {
    double *shift = &path->shift.uniform[axis], *velocity = &path->velocity.uniform[axis];
    if (fix->style == WIGGLE) *velocity = *shift * rate * cos(phase);
    *shift = fix->style == WIGGLE ? *shift * sin(phase) : *velocity * time;
    const bool given = fix->style == ROTATE || fix->shift[axis].form || fix->velocity[axis].form;
    path->shift.forms[axis] = path->velocity.forms[axis] = given ? UNIFORM : NOT_GIVEN;
  }
  if (fix->style != ROTATE && fix->style != TRANSROT) return;
  path->turn = fix->turn;
  path->turn.rate = rate;
  path->turn.sine = sin(phase);
  path->turn.versine = 1 - cos(phase);
}

static guided_path free_path(const md_state *state) {
  return (guided_path){.timestep = state->timestep,
                       .half_kick = 0.5 * state->timestep * state->units->velocity_per_impulse};
}

static yoke_status begin_step(md_instance *self) {
  const mover *fix = self->state;
  const md_state *state = md_state_of(self);
  const double time = ((double)state->step - fix->first_step) * state->timestep;
  guided_path path = free_path(state);
  yoke_buffer *shifts[3], *speeds[3];
  YOKE_TRY(field_now(self, fix->shift, &path.shift, shifts));
  YOKE_TRY(field_now(self, fix->velocity, &path.velocity, speeds));
  if (fix->style != VARIABLE) follow_formula(fix, time, &path);
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(self, &atoms));
  return YOKE_LAUNCH(fix->program, "guide", YOKE_GRID(atoms->count),
                     MEMBERS(self->group, atoms->groups), YOKE_VALUE(guided_path, path),
                     YOKE_IN(shifts[0]), YOKE_IN(shifts[1]), YOKE_IN(shifts[2]), YOKE_IN(speeds[0]),
                     YOKE_IN(speeds[1]), YOKE_IN(speeds[2]), MASSES(atoms), YOKE_IN(atoms->box),
                     YOKE_IN(atoms->image), YOKE_IN(fix->origins), YOKE_IN(atoms->force),
                     YOKE_INOUT(atoms->position), YOKE_INOUT(atoms->velocity));
}

static yoke_status finish_step(md_instance *self) {
  const mover *fix = self->state;
  int32_t free_axes = 0;
  for (int axis = 0; axis < 3 && fix->style != ROTATE; axis++)
    free_axes |= (!fix->shift[axis].form && !fix->velocity[axis].form) << axis;
  if (!free_axes) return YOKE_OK;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(self, &atoms));
  return YOKE_LAUNCH(fix->program, "kick_along", YOKE_GRID(atoms->count),
                     MEMBERS(self->group, atoms->groups), YOKE_VALUE(int32_t, free_axes),
                     YOKE_VALUE(double, free_path(md_state_of(self)).half_kick), MASSES(atoms),
                     YOKE_IN(atoms->force), YOKE_INOUT(atoms->velocity));
}

static yoke_status origins(md_instance *self, yoke_buffer **values) {
  *values = ((const mover *)self->state)->origins;
  return YOKE_OK;
}

const md_style fix_move = {
    FIX_STYLE("move", mover), .create = create,
    .prepare = prepare,       .at = {[MD_BEGIN_STEP] = begin_step, [MD_FINISH_STEP] = finish_step},
    .places_atoms = true,     .per_atom = origins};
