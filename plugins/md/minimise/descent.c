// min_style cg and sd: one line search in each iteration.
#include "minimise/state.h"

#include <math.h>

// The share of the last direction that the next one keeps, after Polak and Ribiere.
static double find_memory(const md_minimiser *m) {
  const int64_t coordinates = 3 * m->simulation->model.atom_count + m->coordinates;
  if (m->settings->style == MD_SD || m->iterations == 1 || m->iterations % coordinates == 0)
    return 0;
  const double *sums = m->sums;
  const double memory = fmax(0, (sums[MD_F_F] - sums[MD_F_EARLIER]) / m->line.start_force_squared);
  const bool leads_down = sums[MD_F_F] + memory * sums[MD_F_DIRECTION] > 0;
  return leads_down ? memory : 0;
}

static yoke_status iterate(md_minimiser *m) {
  m->previous_energy = m->energy;
  YOKE_TIMED(m->self->stage, "steps", md_line_begin(m, find_memory(m)));
  YOKE_TRY(md_line_search(m));
  if (!m->stop && m->evaluations >= m->most_evaluations) m->stop = MD_STOP_EVALUATIONS;
  if (!m->stop && md_min_energy_has_settled(m)) m->stop = MD_STOP_ENERGY;
  return m->stop ? YOKE_OK : md_min_test_forces(m);
}

const md_method md_descent_method = {md_line_prepare, md_line_measure, iterate};
