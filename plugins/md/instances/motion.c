// The services of <yoke/md/motion.h>.
#include "instances/state.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

// For a move, after which all results are out of date.
static md_engine *engine_to_move(md_instance *self) {
  md_simulation *simulation = md_simulation_of(self);
  simulation->instances->epoch++;
  return simulation->engine;
}

yoke_status md_kick(md_instance *self, uint32_t group) {
  return md_engine_kick(engine_to_move(self), group);
}

yoke_status md_drift(md_instance *self, uint32_t group) {
  return md_engine_drift(engine_to_move(self), group);
}

yoke_status md_scale_velocities(md_instance *self, uint32_t group, const double matrix[6]) {
  return md_engine_scale_velocities(engine_to_move(self), group, matrix);
}

yoke_status md_change_box(md_instance *self, const md_box *box, uint32_t group) {
  bool sound = isfinite(md_box_volume(box) + box->xy + box->xz + box->yz);
  for (int axis = 0; axis < 3; axis++) sound &= md_box_length(box, axis) > 0;
  if (sound) return md_engine_change_box(engine_to_move(self), box, group);
  return md_give_up(self,
                    "the box has collapsed or blown up at step %" PRId64
                    "; change it more gently, and look for overlapping atoms",
                    md_simulation_of(self)->model.step);
}

void md_demand_rebuild(md_instance *self) { md_engine_demand_rebuild(engine_to_move(self)); }

static yoke_status sum_group(md_instance *self, uint32_t group, md_group_sums *sums) {
  *sums = (md_group_sums){0};
  if (self->rehearsal) return YOKE_OK;
  YOKE_TRY(md_attend(self));
  return md_engine_sum_group(md_simulation_of(self)->engine, group, sums);
}

yoke_status md_sum_mvv(md_instance *self, uint32_t group, double *sum) {
  const md_simulation *simulation = md_simulation_of(self);
  // Only integrators get the sum from the force kernel: which kernel finds the forces must not
  // depend on who looks on.
  if (simulation->instances->finishing_step)
    return md_engine_sum_mvv(simulation->engine, group, sum);
  md_group_sums sums;
  YOKE_TRY(sum_group(self, group, &sums));
  *sum = sums.mvv;
  return YOKE_OK;
}

yoke_status md_sum_mvv_tensor(md_instance *self, uint32_t group, double sums[6]) {
  md_group_sums all;
  YOKE_TRY(sum_group(self, group, &all));
  memcpy(sums, all.tensor, sizeof all.tensor);
  return YOKE_OK;
}

yoke_status md_count_group(md_instance *self, uint32_t group, int64_t *count) {
  md_group_sums sums = {.count = md_simulation_of(self)->model.atom_count};
  if (!(group & MD_GROUP_ALL)) YOKE_TRY(sum_group(self, group, &sums));
  *count = sums.count;
  return YOKE_OK;
}
