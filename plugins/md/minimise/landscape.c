// The energy and forces that all minimisers see, and the tests of their convergence.
#include "minimise/state.h"
#include "script/list.h"
#include "script/state.h"

#include <inttypes.h>
#include <math.h>

static yoke_status find_relaxers(md_minimiser *m) {
  md_instance *fix = NULL;
  for (int k = 0; (fix = md_instance_at(m->simulation, MD_FIX, k)); k++) {
    if (!fix->style->relaxation) continue;
    md_relaxer *relaxers =
        md_list_grow(m->simulation->stage, m->relaxers, m->relaxer_count, sizeof *relaxers);
    if (!relaxers) return YOKE_FAILED;
    m->relaxers = relaxers;
    relaxers[m->relaxer_count++] = (md_relaxer){.fix = fix};
    m->coordinates += fix->style->relaxation->count(fix);
  }
  return YOKE_OK;
}

yoke_status md_min_prepare(md_minimiser *m) {
  _Static_assert((int)MD_LINE_SUMS == (int)MD_FIRE_SUMS, "both use one total");
  YOKE_TRY(find_relaxers(m));
  YOKE_TRY(md_make_total(m->self, YOKE_SUM, MD_LINE_SUMS, &m->products));
  YOKE_TRY(md_make_total(m->self, YOKE_MAXIMUM, MD_LARGEST_COLUMNS, &m->largest));
  return md_build(m->self, "md/minimise.c", NULL, &m->program);
}

yoke_status md_min_evaluate(md_minimiser *m) {
  m->evaluations++;
  return md_dynamics_evaluate(m->simulation);
}

double md_min_energy_divisor(const md_minimiser *m) {
  const int64_t atoms = m->simulation->model.atom_count;
  return md_thermo_is_per_atom(m->simulation) && atoms > 0 ? (double)atoms : 1;
}

static yoke_status measure(md_minimiser *m) {
  double potential[MD_POTENTIAL_COLUMNS];
  YOKE_TRY(md_potential(m->self, MD_FROM_ALL, potential));
  YOKE_TRY(md_total_read(m->products, m->sums));
  m->energy = potential[MD_POTENTIAL_ENERGY];
  for (int n = 0; n < m->relaxer_count && isfinite(m->energy + m->sums[MD_F_F]); n++) {
    md_relaxer *r = &m->relaxers[n];
    double energy = 0;
    YOKE_TRY(r->fix->style->relaxation->measure(r->fix, &energy, r->force));
    m->energy += energy;
    for (int k = 0; k < MD_MOST_COORDINATES; k++) {
      m->sums[MD_F_F] += r->force[k] * r->force[k];
      m->sums[MD_F_DIRECTION] += r->force[k] * r->direction[k];
      m->sums[MD_F_EARLIER] += r->force[k] * r->earlier[k];
    }
  }
  m->energy /= md_min_energy_divisor(m);
  return YOKE_OK;
}

yoke_status md_min_measure(md_minimiser *m) {
  const md_simulation *simulation = m->simulation;
  YOKE_TIMED(simulation->stage, "energy", measure(m));
  if (isfinite(m->energy + m->sums[MD_F_F])) return YOKE_OK;
  YOKE_TRY(md_engine_pause(simulation->engine)); // which can name the atom
  md_words_set_error(m->words,
                     "the energy or the forces are not finite at step %" PRId64
                     "; look for atoms that overlap",
                     simulation->model.step);
  return YOKE_FAILED;
}

yoke_status md_min_find_largest(md_minimiser *m, yoke_buffer *vectors,
                                double squares[MD_LARGEST_COLUMNS]) {
  YOKE_TRY(MD_LAUNCH_TOTAL(m->largest, m->program, "find_largest", YOKE_IN(vectors)));
  return md_total_read(m->largest, squares);
}

yoke_status md_min_force_norm(md_minimiser *m, int norm, double *value) {
  *value = sqrt(m->sums[MD_F_F]);
  if (norm == MD_TWO_NORM) return YOKE_OK;
  const md_atom_buffers *atoms = NULL;
  double squares[MD_LARGEST_COLUMNS];
  YOKE_TRY(md_read_atoms(m->self, &atoms));
  YOKE_TRY(md_min_find_largest(m, atoms->force, squares));
  *value = sqrt(fmax(0, squares[norm == MD_MAX_NORM ? MD_OF_ATOM : MD_OF_COMPONENT]));
  for (int r = 0; r < m->relaxer_count; r++)
    for (int k = 0; k < MD_MOST_COORDINATES; k++)
      *value = fmax(*value, fabs(m->relaxers[r].force[k]));
  return YOKE_OK;
}

bool md_min_energy_has_settled(const md_minimiser *m) {
  static const double LEAST_ENERGY = 1e-8;
  const double size = 0.5 * (fabs(m->energy) + fabs(m->previous_energy) + LEAST_ENERGY);
  return fabs(m->energy - m->previous_energy) < m->energy_tolerance * size;
}

yoke_status md_min_test_forces(md_minimiser *m) {
  // No norm is below the root mean square, which costs no further wait.
  const double components = 3 * (double)m->simulation->model.atom_count + (double)m->coordinates;
  if (m->sums[MD_F_F] > components * m->force_tolerance * m->force_tolerance) return YOKE_OK;
  double norm = 0;
  YOKE_TRY(md_min_force_norm(m, m->settings->norm, &norm));
  if (norm < m->force_tolerance) m->stop = MD_STOP_FORCE;
  return YOKE_OK;
}
