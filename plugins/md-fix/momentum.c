// fix momentum: takes a group's drift and spin away.
#include "bulk.h"

#include <string.h>

typedef struct momentum {
  int64_t every;
  drift motion;
  bool angular, rescales;
  yoke_program *program;
  bulk before, after;
} momentum;

static yoke_status take_keyword(md_words *words, momentum *fix) {
  enum { LINEAR, ANGULAR, RESCALE };
  int keyword = 0;
  YOKE_TRY(md_words_choice(words, "keyword", MD_CHOICES("linear", "angular", "rescale"), &keyword));
  fix->angular |= keyword == ANGULAR;
  fix->rescales |= keyword == RESCALE;
  for (int axis = 0; axis < 3 && keyword == LINEAR; axis++) {
    int64_t flag = 0;
    YOKE_TRY(md_words_integer(words, "an axis' flag", 0, 1, &flag));
    fix->motion.linear[axis] = (int32_t)flag;
  }
  return YOKE_OK;
}

static yoke_status create(md_instance *self, md_words *words) {
  momentum *fix = self->state;
  YOKE_TRY(md_words_integer(words, "the interval", 1, INT64_MAX, &fix->every));
  const int first_keyword = words->next;
  while (md_words_left(words)) YOKE_TRY(take_keyword(words, fix));
  if (words->next - first_keyword == fix->rescales)
    return md_refuse(words, "'linear' or 'angular' is missing");
  YOKE_TRY(make_bulk(self, &fix->before));
  return make_bulk(self, &fix->after);
}

static yoke_status find_spin(md_instance *self) {
  momentum *fix = self->state;
  const md_measures *measures = NULL;
  YOKE_TRY(md_measure(self, self->group, NULL, MD_MEASURE_ROTATION, &measures));
  memcpy(fix->motion.spin, measures->angular_velocity, sizeof fix->motion.spin);
  return YOKE_OK;
}

static yoke_status prepare(md_instance *self) {
  momentum *fix = self->state;
  if (fix->angular && self->rehearsal) YOKE_TRY(find_spin(self));
  return md_build(self, "md-fix/bulk.c", NULL, &fix->program);
}

static yoke_status remove_drift(md_instance *self) {
  const momentum *fix = self->state;
  if (md_state_of(self)->step % fix->every) return YOKE_OK;
  if (fix->angular) YOKE_TRY(find_spin(self));
  YOKE_TRY(measure_bulk(self, fix->program, self->group, &fix->before));
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(self, &atoms));
  YOKE_TRY(YOKE_LAUNCH(fix->program, "remove_drift", YOKE_GRID(atoms->count),
                       MEMBERS(self->group, atoms->groups), YOKE_VALUE(drift, fix->motion),
                       YOKE_IN(fix->before.sums), PLACES(atoms), YOKE_INOUT(atoms->velocity)));
  if (!fix->rescales) return YOKE_OK;
  YOKE_TRY(measure_bulk(self, fix->program, self->group, &fix->after));
  return YOKE_LAUNCH(fix->program, "restore_energy", YOKE_GRID(atoms->count),
                     MEMBERS(self->group, atoms->groups), YOKE_IN(fix->before.sums),
                     YOKE_IN(fix->after.sums), YOKE_INOUT(atoms->velocity));
}

const md_style fix_momentum = {FIX_STYLE("momentum", momentum), .create = create,
                               .prepare = prepare, .at = {[MD_END_STEP] = remove_drift}};
