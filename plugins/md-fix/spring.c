// fix spring: between a group's centre of mass and a point, or that of another group.
#include "bulk.h"

#include <string.h>

typedef struct spring {
  spring_law law;
  uint32_t second_group;
  yoke_program *program;
  bulk ends[2];
  yoke_buffer *pull;
  double values[PULL_COLUMNS];
} spring;

static yoke_status take_law(md_words *words, spring_law *law) {
  static const char *const axes[] = {"x", "y", "z"};
  YOKE_TRY(md_words_real(words, "the spring constant", &law->stiffness));
  for (int axis = 0; axis < 3; axis++) {
    if (md_words_accept(words, "NULL")) continue;
    law->anchor.forms[axis] = UNIFORM;
    YOKE_TRY(md_words_real(words, axes[axis], &law->anchor.uniform[axis]));
  }
  YOKE_TRY(md_words_real(words, "the length", &law->length));
  return law->length < 0 ? md_refuse(words, "the length must not be negative") : YOKE_OK;
}

static yoke_status create(md_instance *self, md_words *words) {
  spring *fix = self->state;
  YOKE_TRY(md_words_choice(words, "style", MD_CHOICES("tether", "couple"), &fix->law.couples));
  if (fix->law.couples) YOKE_TRY(md_take_group(self, words, &fix->second_group));
  if (fix->second_group == self->group) return md_refuse(words, "the two groups must differ");
  YOKE_TRY(take_law(words, &fix->law));
  const md_units *units = md_state_of(self)->units;
  self->results = (md_results){.has_scalar = true,
                               .has_table = true,
                               .rows = PULL_TENSION + 1,
                               .extensive_scalar = true,
                               .extensive_table = true,
                               .unit = units->energy};
  self->table_unit = units->force;
  for (int end = 0; end <= fix->law.couples; end++) YOKE_TRY(make_bulk(self, &fix->ends[end]));
  YOKE_TRY(md_make_buffer(self, "pull", YOKE_DOUBLE, 0, &fix->pull));
  return md_upload(self, fix->pull, fix->values, sizeof fix->values);
}

static yoke_status prepare(md_instance *self) {
  return md_build(self, "md-fix/bulk.c", NULL, &((spring *)self->state)->program);
}

static yoke_status add_forces(md_instance *self) {
  const spring *fix = self->state;
  const uint32_t groups[] = {self->group, fix->second_group};
  const int last = fix->law.couples ? 1 : 0;
  for (int end = 0; end <= last; end++)
    YOKE_TRY(measure_bulk(self, fix->program, groups[end], &fix->ends[end]));
  YOKE_TRY(YOKE_LAUNCH(fix->program, "stretch_spring", YOKE_GRID(1),
                       YOKE_VALUE(spring_law, fix->law), YOKE_IN(fix->ends[0].sums),
                       YOKE_IN(fix->ends[last].sums), YOKE_OUT(fix->pull)));
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(self, &atoms));
  for (int end = 0; end <= last; end++)
    YOKE_TRY(YOKE_LAUNCH(fix->program, "spread_pull", YOKE_GRID(atoms->count),
                         MEMBERS(groups[end], atoms->groups), MASSES(atoms),
                         YOKE_IN(fix->ends[end].sums), YOKE_VALUE(double, end ? -1 : 1),
                         YOKE_IN(fix->pull), YOKE_INOUT(atoms->force)));
  return YOKE_OK;
}

static yoke_status read_pull(md_instance *self, const double **values) {
  spring *fix = self->state;
  const double *pull = yoke_buffer_host(fix->pull, YOKE_READ);
  if (!pull) return YOKE_FAILED;
  *values = memcpy(fix->values, pull, sizeof fix->values);
  return YOKE_OK;
}

static yoke_status energy(md_instance *self, double *value) {
  const double *pull = NULL;
  YOKE_TRY(read_pull(self, &pull));
  *value = pull[PULL_ENERGY];
  return YOKE_OK;
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  const spring *fix = self->state;
  double *pull = yoke_buffer_host(fix->pull, YOKE_READ_WRITE);
  if (!pull) return YOKE_FAILED;
  return yoke_checkpoint_values(checkpoint, "pull", YOKE_DOUBLE, pull, PULL_COLUMNS);
}

const md_style fix_spring = {FIX_STYLE("spring", spring),
                             .create = create,
                             .prepare = prepare,
                             .at = {[MD_AFTER_FORCES] = add_forces},
                             .acts_in_minimisation = true,
                             .scalar = energy,
                             .table = read_pull,
                             .share = MD_POTENTIAL_SHARE,
                             .keep = keep};
