// fix recenter: shifts atoms so that a group's centre of mass stays put.
#include "bulk.h"
#include "parameters.h"

#include <math.h>

enum { LATTICE, BOX, FRACTION };

typedef struct recenter {
  vector_field given, goal; // the latter as of the latest shift
  bool initial[3];          // the axes that keep the centre of the run's start
  int units;
  uint32_t shifted_group; // 0: its own
  yoke_program *program;
  bulk before;
  double shift[3];
} recenter;

static yoke_status take_goal(md_words *words, recenter *fix) {
  static const char *const axes[] = {"x", "y", "z"};
  for (int axis = 0; axis < 3; axis++) {
    if (md_words_accept(words, "NULL")) continue;
    fix->given.forms[axis] = UNIFORM;
    fix->initial[axis] = md_words_accept(words, "INIT");
    if (!fix->initial[axis]) YOKE_TRY(md_words_real(words, axes[axis], &fix->given.uniform[axis]));
  }
  return YOKE_OK;
}

static yoke_status create(md_instance *self, md_words *words) {
  recenter *fix = self->state;
  YOKE_TRY(take_goal(words, fix));
  for (int is_units = 0; md_words_left(words);) {
    YOKE_TRY(md_words_choice(words, "keyword", MD_CHOICES("shift", "units"), &is_units));
    YOKE_TRY(is_units ? md_words_choice(words, "units", MD_CHOICES("lattice", "box", "fraction"),
                                        &fix->units)
                      : md_take_group(self, words, &fix->shifted_group));
  }
  for (int axis = 0; axis < 3; axis++)
    fix->given.uniform[axis] *= length_unit(self, fix->units != LATTICE, axis);
  self->results = (md_results){.has_scalar = true,
                               .has_table = true,
                               .rows = 3,
                               .extensive_scalar = true,
                               .extensive_table = true,
                               .unit = md_state_of(self)->units->length};
  return make_bulk(self, &fix->before);
}

static yoke_status prepare(md_instance *self) {
  if (self->rehearsal)
    YOKE_TRY(md_measure(self, self->group, NULL, MD_MEASURE_BULK, &(const md_measures *){NULL}));
  return md_build(self, "md-fix/bulk.c", NULL, &((recenter *)self->state)->program);
}

static yoke_status start(md_instance *self) {
  recenter *fix = self->state;
  const md_measures *measures = NULL;
  if (md_state_of(self)->resuming) return YOKE_OK;
  YOKE_TRY(md_measure(self, self->group, NULL, MD_MEASURE_BULK, &measures));
  if (measures->count == 0) return md_refuse(self->origin, "its group has no atoms");
  for (int axis = 0; axis < 3; axis++)
    if (fix->initial[axis]) fix->given.uniform[axis] = measures->centre[axis];
  return YOKE_OK;
}

// Of the block that holds a tilted box.
static double at_fraction(const md_box *box, int axis, double fraction) {
  const double tilts[3][2] = {{box->xy, box->xz}, {box->yz, 0}, {0, 0}}, *tilt = tilts[axis];
  const double low = box->low[axis] + fmin(tilt[0], 0) + fmin(tilt[1], 0);
  return low + fraction * (md_box_length(box, axis) + fabs(tilt[0]) + fabs(tilt[1]));
}

static yoke_status shift_atoms(md_instance *self) {
  recenter *fix = self->state;
  fix->goal = fix->given;
  for (int axis = 0; axis < 3 && fix->units == FRACTION; axis++)
    if (!fix->initial[axis])
      fix->goal.uniform[axis] = at_fraction(md_state_of(self)->box, axis, fix->given.uniform[axis]);
  YOKE_TRY(measure_bulk(self, fix->program, self->group, &fix->before));
  const uint32_t group = fix->shifted_group ? fix->shifted_group : self->group;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(self, &atoms));
  return YOKE_LAUNCH(fix->program, "recenter", YOKE_GRID(atoms->count),
                     MEMBERS(group, atoms->groups), YOKE_VALUE(vector_field, fix->goal),
                     YOKE_IN(fix->before.sums), YOKE_INOUT(atoms->position));
}

static yoke_status latest_shift(md_instance *self, const double **shift) {
  recenter *fix = self->state;
  double sums[BULK_SUMS];
  YOKE_TRY(md_total_read(fix->before.total, sums));
  for (int axis = 0; axis < 3; axis++)
    if (fix->goal.forms[axis] != NOT_GIVEN && sums[BULK_MASS] > 0)
      fix->shift[axis] = fix->goal.uniform[axis] - sums[BULK_MOMENT + axis] / sums[BULK_MASS];
  *shift = fix->shift;
  return YOKE_OK;
}

static yoke_status distance(md_instance *self, double *value) {
  const double *shift = NULL;
  YOKE_TRY(latest_shift(self, &shift));
  *value = hypot(hypot(shift[0], shift[1]), shift[2]);
  return YOKE_OK;
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  recenter *fix = self->state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "given", YOKE_DOUBLE, fix->given.uniform));
  YOKE_TRY(YOKE_KEEP(checkpoint, "goal", YOKE_DOUBLE, fix->goal.uniform));
  YOKE_TRY(YOKE_KEEP(checkpoint, "axes", YOKE_INT32, fix->goal.forms));
  return YOKE_KEEP(checkpoint, "shift", YOKE_DOUBLE, fix->shift);
}

const md_style fix_recenter = {FIX_STYLE("recenter", recenter),
                               .create = create,
                               .prepare = prepare,
                               .start = start,
                               .at = {[MD_BEGIN_STEP] = shift_atoms},
                               .scalar = distance,
                               .table = latest_shift,
                               .keep = keep};
