// A line through the coordinates of the atoms and the fixes. Each move starts from where the atoms
// are, not from a copy of the line's start, so it does not matter that they wrap and migrate.
#include "instances/instances.h"
#include "minimise/state.h"

#include <float.h>
#include <math.h>

yoke_status md_line_prepare(md_minimiser *m) {
  YOKE_TRY(md_make_atom_array(m->self, "direction", YOKE_DOUBLE, 3, &m->line.direction));
  YOKE_TRY(md_make_atom_array(m->self, "earlier forces", YOKE_DOUBLE, 3, &m->line.earlier));
  return md_make_total(m->self, YOKE_MAXIMUM, 1, &m->line.widest);
}

yoke_status md_line_measure(md_minimiser *m) {
  const md_atom_buffers *atoms = NULL;
  YOKE_TIMED(m->self->stage, "steps", md_read_atoms(m->self, &atoms));
  YOKE_TRY(MD_LAUNCH_TOTAL(m->products, m->program, "sum_line", YOKE_IN(atoms->force),
                           YOKE_IN(m->line.direction), YOKE_IN(m->line.earlier)));
  YOKE_TRY(md_min_measure(m));
  m->line.slope = m->sums[MD_F_DIRECTION] / md_min_energy_divisor(m);
  return YOKE_OK;
}

static void turn_relaxer(md_relaxer *relaxer, double memory, md_line *line) {
  for (int k = 0; k < MD_MOST_COORDINATES; k++) {
    relaxer->earlier[k] = relaxer->force[k];
    relaxer->direction[k] = relaxer->force[k] + memory * relaxer->direction[k];
    line->largest_component = fmax(line->largest_component, fabs(relaxer->direction[k]));
  }
  md_instance *fix = relaxer->fix;
  line->longest = fmin(line->longest, fix->style->relaxation->begin_line(fix, relaxer->direction));
}

yoke_status md_line_begin(md_minimiser *m, double memory) {
  md_line *line = &m->line;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_read_atoms(m->self, &atoms));
  YOKE_TRY(MD_LAUNCH_TOTAL(line->widest, m->program, "turn", YOKE_VALUE(double, memory),
                           YOKE_IN(atoms->force), YOKE_OUT(line->earlier),
                           YOKE_INOUT(line->direction)));
  YOKE_TRY(md_total_read(line->widest, &line->largest_component));
  line->longest =
      line->largest_component > 0 ? m->settings->dmax / line->largest_component : INFINITY;
  for (int k = 0; k < m->relaxer_count; k++) turn_relaxer(&m->relaxers[k], memory, line);
  line->place = 0;
  line->start_energy = m->energy;
  line->start_force_squared = m->sums[MD_F_F];
  line->start_slope = line->slope =
      (m->sums[MD_F_F] + memory * m->sums[MD_F_DIRECTION]) / md_min_energy_divisor(m);
  return YOKE_OK;
}

static yoke_status shift_atoms(md_minimiser *m, double place) {
  const double distance = place - m->line.place;
  m->line.place = place;
  if (distance == 0) return YOKE_OK;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(m->self, &atoms));
  return YOKE_LAUNCH(m->program, "shift", YOKE_GRID(3 * atoms->count), YOKE_VALUE(double, distance),
                     YOKE_IN(m->line.direction), YOKE_INOUT(atoms->position));
}

static yoke_status move(md_minimiser *m, double place) {
  // A change of the box must not deform the atoms' own way along the line.
  if (m->relaxer_count) YOKE_TRY(shift_atoms(m, 0));
  for (int n = 0; n < m->relaxer_count; n++) {
    const md_relaxer *relaxer = &m->relaxers[n];
    double offset[MD_MOST_COORDINATES];
    for (int k = 0; k < MD_MOST_COORDINATES; k++) offset[k] = place * relaxer->direction[k];
    YOKE_TRY(relaxer->fix->style->relaxation->move(relaxer->fix, offset));
  }
  return shift_atoms(m, place);
}

// In mixed precision, rounding hides a change of the energy long before it hides the forces. So the
// integral of the slope stands in, wherever the energy does not contradict it.
static void refine_energy(md_minimiser *m) {
  const md_line *line = &m->line;
  const double integral =
      line->start_energy - 0.5 * line->place * (line->start_slope + line->slope);
  if (fabs(integral - m->energy) <= 4 * FLT_EPSILON * fabs(m->energy)) m->energy = integral;
}

yoke_status md_line_visit(md_minimiser *m, double place) {
  YOKE_TIMED(m->self->stage, "steps", move(m, place));
  YOKE_TRY(md_min_evaluate(m));
  YOKE_TRY(md_line_measure(m));
  if (!m->simulation->model.double_precision) refine_energy(m);
  return YOKE_OK;
}

yoke_status md_line_accept(md_minimiser *m) {
  bool redefined = false;
  for (int k = 0; k < m->relaxer_count; k++) {
    md_instance *fix = m->relaxers[k].fix;
    redefined |= fix->style->relaxation->end_line(fix);
  }
  if (!redefined) return YOKE_OK;
  YOKE_TRY(md_dynamics_evaluate(m->simulation));
  return md_line_measure(m);
}
