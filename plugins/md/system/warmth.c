#include "system/warmth.h"

#include "instances/instances.h"
#include "script/script.h"
#include "system/vector.h"

#include <math.h>
#include <string.h>

yoke_status md_warmth_take_compute(const md_members *members, md_words *words,
                                   md_instance **compute) {
  md_simulation *simulation = members->simulation;
  const char *id;
  YOKE_TRY(md_words_text(words, "the compute", &id));
  *compute = md_instance_named(simulation, MD_COMPUTE, id);
  if (!*compute) return md_refuse(words, "there is no compute '%s'", id);
  if (!(*compute)->style->thermometer)
    return md_refuse(words, "the compute '%s' gives no temperature", id);
  if (md_system_find_group(simulation->system, (*compute)->group_name) != members->group)
    md_warn(simulation, "%s:%d: the compute '%s' has another group", words->file, words->line, id);
  return YOKE_OK;
}

static yoke_status reopen(md_members *members) {
  YOKE_TRY(md_engine_settle(members->simulation->engine));
  return md_atoms_on_host(members->simulation->atoms, YOKE_READ_WRITE, &members->atoms);
}

static yoke_status ask(md_instance *compute, double *temperature) {
  md_instances_forget(md_simulation_of(compute));
  return md_scalar_of(compute, temperature);
}

static yoke_status measure(md_members *members, const md_words *words, md_instance *compute,
                           double *temperature) {
  const md_model *model = &members->simulation->model;
  if (compute) {
    YOKE_TRY(ask(compute, temperature));
    return reopen(members);
  }
  md_bulk bulk;
  YOKE_TRY(md_members_bulk(members, &bulk));
  if (bulk.count < 2)
    return md_refuse(words, "a temperature needs at least 2 atoms, and the group has %g",
                     bulk.count);
  int64_t constraints = 0;
  YOKE_TRY(md_instances_count_constraints(members->simulation, members->group, &constraints));
  const double freedom = md_box_dimension(&model->box) * (bulk.count - 1) - (double)constraints;
  if (freedom <= 0) return md_refuse(words, "constraints leave the group no degree of freedom");
  *temperature = bulk.mvv * (model->units->energy_per_mvv / (freedom * model->units->boltzmann));
  return constraints ? reopen(members) : YOKE_OK;
}

yoke_status md_warmth_rescale(md_members *members, const md_words *words, md_instance *compute,
                              double temperature, double (*bias)[3]) {
  double now = 0;
  YOKE_TRY(measure(members, words, compute, &now));
  if (!(now > 0))
    return md_refuse(words, "the group is at rest, so there is nothing to scale; use 'create'");
  const double factor = sqrt(temperature / now);
  for (int64_t row = 0; row < members->atoms.count; row++) {
    if (!md_is_member(members, row)) continue;
    double *velocity = members->atoms.velocity[row];
    for (int axis = 0; axis < 3; axis++)
      velocity[axis] = bias ? bias[row][axis] + factor * (velocity[axis] - bias[row][axis])
                            : factor * velocity[axis];
  }
  return YOKE_OK;
}

yoke_status md_warmth_find_bias(md_members *members, md_instance *compute, double (*bias)[3]) {
  const md_thermometer *thermometer = compute->style->thermometer;
  memcpy(bias, members->atoms.velocity, members->atoms.count * sizeof *bias);
  YOKE_TRY(ask(compute, &(double){0}));
  YOKE_TRY(thermometer->remove_bias(compute));
  YOKE_TRY(reopen(members));
  for (int64_t row = 0; row < members->atoms.count; row++)
    md_subtract(bias[row], members->atoms.velocity[row], bias[row]);
  YOKE_TRY(thermometer->restore_bias(compute));
  return reopen(members);
}

yoke_status md_warmth_confine(md_members *members, md_instance *compute) {
  if (strcmp(compute->style->name, "temp/partial") != 0) return YOKE_OK;
  double(*bias)[3] = yoke_stage_allocate(compute->stage, members->atoms.count, sizeof *bias);
  const yoke_status status = bias ? md_warmth_find_bias(members, compute, bias) : YOKE_FAILED;
  double(*velocity)[3] = members->atoms.velocity;
  for (int64_t row = 0; status == YOKE_OK && row < members->atoms.count; row++)
    if (md_is_member(members, row)) md_subtract(velocity[row], bias[row], velocity[row]);
  free(bias);
  return status;
}
