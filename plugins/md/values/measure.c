// The measures of a group, summed on the device.
#include "values/device.h"

#include <math.h>

typedef struct members {
  const md_values *values;
  const md_model *model;
  const md_atom_buffers *atoms;
  yoke_buffer *groups;
  uint32_t group;
} members;

#define ATOMS(of)                                                                                  \
  YOKE_IN((of)->groups), YOKE_IN((of)->atoms->type), YOKE_IN((of)->atoms->mass),                   \
      YOKE_IN((of)->atoms->position), YOKE_IN((of)->atoms->image), YOKE_IN((of)->atoms->velocity), \
      YOKE_IN((of)->atoms->force)

static yoke_status measure_bulk(const members *of, md_measures *measures) {
  double sums[MD_BULK_COLUMNS];
  YOKE_TRY(MD_LAUNCH_TOTAL(of->values->bulk, of->values->program, "sum_bulk",
                           YOKE_VALUE(uint32_t, of->group),
                           YOKE_VALUE(md_prism, md_prism_of(&of->model->box)), ATOMS(of)));
  YOKE_TRY(md_total_read(of->values->bulk, sums));
  const double mass = measures->mass = sums[MD_BULK_MASS];
  measures->count = sums[MD_BULK_COUNT];
  measures->kinetic_energy = 0.5 * of->model->units->energy_per_mvv * sums[MD_BULK_MVV];
  for (int axis = 0; axis < 3; axis++) {
    measures->centre[axis] = mass > 0 ? sums[MD_BULK_MOMENT + axis] / mass : 0;
    measures->velocity[axis] = mass > 0 ? sums[MD_BULK_MOMENTUM + axis] / mass : 0;
    measures->force[axis] = sums[MD_BULK_FORCE + axis];
  }
  return YOKE_OK;
}

static yoke_status measure_bounds(const members *of, md_measures *measures) {
  double maxima[6];
  YOKE_TRY(MD_LAUNCH_TOTAL(of->values->bounds, of->values->program, "find_bounds",
                           YOKE_VALUE(uint32_t, of->group), YOKE_IN(of->groups),
                           YOKE_IN(of->atoms->position)));
  YOKE_TRY(md_total_read(of->values->bounds, maxima));
  for (int k = 0; k < 6; k++)
    measures->bounds[k / 2][k % 2] = (k % 2 ? 1 : -1) * fmax(maxima[k], -MD_FAR);
  return YOKE_OK;
}

static yoke_status measure_rotation(const members *of, md_measures *measures) {
  md_point centre;
  double sums[MD_SPIN_COLUMNS];
  memcpy(centre.at, measures->centre, sizeof centre.at);
  YOKE_TRY(MD_LAUNCH_TOTAL(
      of->values->spin, of->values->program, "sum_spin", YOKE_VALUE(uint32_t, of->group),
      YOKE_VALUE(md_prism, md_prism_of(&of->model->box)), YOKE_VALUE(md_point, centre), ATOMS(of)));
  YOKE_TRY(md_total_read(of->values->spin, sums));
  const double *mrr = &sums[MD_SPIN_MRR];
  if (measures->mass > 0) measures->gyration = sqrt((mrr[0] + mrr[1] + mrr[2]) / measures->mass);
  for (int axis = 0; axis < 3; axis++) {
    measures->inertia[axis] = mrr[(axis + 1) % 3] + mrr[(axis + 2) % 3];
    measures->inertia[3 + axis] = 0 - mrr[3 + axis];
    measures->angular_momentum[axis] = sums[MD_SPIN_MOMENTUM + axis];
    measures->torque[axis] = sums[MD_SPIN_TORQUE + axis];
  }
  const double *i = measures->inertia;
  const md_matrix inertia = {{{i[0], i[3], i[4]}, {i[3], i[1], i[5]}, {i[4], i[5], i[2]}}};
  if (measures->count > 1)
    md_angular_velocity(&inertia, measures->angular_momentum, measures->angular_velocity);
  return YOKE_OK;
}

yoke_status md_measure_members(md_simulation *simulation, const md_words *words, uint32_t group,
                               const md_region *region, int sets) {
  md_values *values = md_values_of(simulation);
  members of = {.values = values, .model = &simulation->model, .group = group};
  YOKE_TRY(md_values_atoms(simulation, words, &of.atoms));
  YOKE_TRY(md_region_groups(simulation, words, region, &of.groups));
  values->measures = (md_measures){0};
  if (sets & (MD_MEASURE_BULK | MD_MEASURE_ROTATION))
    YOKE_TRY(measure_bulk(&of, &values->measures));
  if (sets & MD_MEASURE_BOUNDS) YOKE_TRY(measure_bounds(&of, &values->measures));
  return sets & MD_MEASURE_ROTATION ? measure_rotation(&of, &values->measures) : YOKE_OK;
}

yoke_status md_measure(md_instance *self, uint32_t group, md_zone *zone, int sets,
                       const md_measures **measures) {
  md_simulation *simulation = md_simulation_of(self);
  const md_region *region = NULL;
  *measures = &md_values_of(simulation)->measures;
  YOKE_TRY(md_zone_region(zone, &region));
  if (simulation->rehearsal) return md_values_prepare(simulation, self->origin);
  return md_measure_members(simulation, self->origin, group, region, sets);
}
