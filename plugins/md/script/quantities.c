#include "bonded/bonded.h"
#include "script/state.h"
#include "script/thermo_computes.h"
#include "system/system.h"

#include <math.h>

enum { MAX_FAMILY = 32 };

yoke_status md_stand_in(md_simulation *simulation, double *value) {
  simulation->script->used_stand_in = true;
  *value = 1;
  return YOKE_OK;
}

static yoke_status stand_ins(md_simulation *simulation, double *values) {
  for (int k = 0; k < MAX_FAMILY; k++) YOKE_TRY(md_stand_in(simulation, &values[k]));
  return YOKE_OK;
}

// Terms that a system of bare atoms does not have.
static yoke_status absent(md_simulation *simulation, const md_words *words, double *values) {
  (void)simulation, (void)words;
  values[0] = 0;
  return YOKE_OK;
}

static yoke_status timestep(md_simulation *simulation, const md_words *words, double *values) {
  (void)words;
  *values = simulation->model.timestep;
  return YOKE_OK;
}

enum { STEP, TIME, ELAPSED, ELAPLONG };

static yoke_status progress(md_simulation *simulation, const md_words *words, double *values) {
  (void)words;
  const md_model *model = &simulation->model;
  if (simulation->script->run.step_is_unknown) return stand_ins(simulation, values);
  values[STEP] = (double)model->step;
  values[TIME] = md_run_time(simulation);
  values[ELAPSED] = (double)(model->step - simulation->script->run.first);
  values[ELAPLONG] = (double)(model->step - simulation->script->run.start);
  return YOKE_OK;
}

enum { CPU, TPCPU, SPCPU, CPUUSE, CPUREMAIN, CLOCKS };

static yoke_status clocks(md_simulation *simulation, const md_words *words, double *values) {
  const md_run *run = &simulation->script->run;
  const int64_t step = simulation->model.step;
  if (!run->active) return md_refuse(words, "cpu and its relatives have a value only in a run");
  if (simulation->rehearsal) return stand_ins(simulation, values);
  if (step == run->first) return YOKE_OK;
  YOKE_TRY(yoke_stream_wait(simulation->stage, NULL));
  const md_clock now = md_run_clock(simulation), *row = &run->at_last_row;
  values[CPU] = now.seconds - run->at_first.seconds;
  values[SPCPU] = (double)(step - row->step) / (now.seconds - row->seconds);
  values[TPCPU] = values[SPCPU] * simulation->model.timestep;
  values[CPUUSE] = 100 * (now.cpu_seconds - row->cpu_seconds) / (now.seconds - row->seconds);
  values[CPUREMAIN] = values[CPU] * (double)(run->last - step) / (double)(step - run->first);
  // A formula must have the same value on all ranks.
  return yoke_comm_broadcast(simulation->comm, 0, values, CLOCKS * sizeof *values);
}

static yoke_status time_left(md_simulation *simulation, const md_words *words, double *values) {
  (void)words;
  return md_timer_remaining(simulation, values);
}

enum { ATOMS, NBUILD, NDANGER, TERMS };

static yoke_status counts(md_simulation *simulation, const md_words *words, double *values) {
  (void)words;
  if (simulation->rehearsal) return stand_ins(simulation, values);
  const md_statistics statistics = md_run_statistics(simulation);
  values[ATOMS] = (double)simulation->model.atom_count;
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    values[TERMS + kind] = (double)simulation->model.topology.terms[kind].count;
  values[NBUILD] = (double)statistics.builds;
  values[NDANGER] = (double)statistics.dangerous_builds;
  return YOKE_OK;
}

static yoke_status lattice(md_simulation *simulation, const md_words *words, double *values) {
  (void)words;
  memcpy(values, md_system_lattice_spacings(simulation->system), 3 * sizeof *values);
  return YOKE_OK;
}

enum { VOLUME, LOW, HIGH = LOW + 3, CELL = HIGH + 3, ANGLE = CELL + 3, A = ANGLE + 3 };
enum { B = A + 3, C = B + 3 };

static double dot(const double a[3], const double b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static yoke_status geometry(md_simulation *simulation, const md_words *words, double *values) {
  const md_box *box = &simulation->model.box;
  YOKE_TRY(md_system_require_box(simulation, words));
  if (!md_box_is_known(simulation)) return stand_ins(simulation, values);
  double edges[3][3];
  md_box_edges(box, edges);
  memcpy(&values[A], edges, sizeof edges);
  values[VOLUME] = md_box_volume(box);
  for (int k = 0; k < 3; k++) {
    const double *u = edges[(k + 1) % 3], *v = edges[(k + 2) % 3];
    values[LOW + k] = box->low[k];
    values[HIGH + k] = box->high[k];
    values[CELL + k] = sqrt(dot(edges[k], edges[k]));
    values[ANGLE + k] = acos(dot(u, v) / sqrt(dot(u, u) * dot(v, v))) * 180 / M_PI;
  }
  return YOKE_OK;
}

enum { DENSITY, FMAX, FNORM };

static yoke_status bulk(md_simulation *simulation, const md_words *words, double *values) {
  const md_model *model = &simulation->model;
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(md_system_require_masses(simulation, words));
  if (simulation->rehearsal) return stand_ins(simulation, values);
  md_atom_totals totals;
  YOKE_TRY(md_engine_atom_totals(simulation->engine, model, &totals));
  values[DENSITY] = model->units->density_per_mass_share * totals.mass / md_box_volume(&model->box);
  values[FMAX] = totals.largest_force_component;
  values[FNORM] = sqrt(totals.force_squared);
  return YOKE_OK;
}

enum { TEMPERATURE, KINETIC };

static yoke_status motion(md_simulation *simulation, const md_words *words, double *values) {
  md_instance *compute = NULL;
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(md_system_require_masses(simulation, words));
  YOKE_TRY(md_thermo_compute(simulation, words, MD_THERMO_TEMP, &compute));
  if (simulation->rehearsal) return stand_ins(simulation, values);
  double degrees = 0;
  YOKE_TRY(md_scalar_of(compute, &values[TEMPERATURE]));
  YOKE_TRY(compute->style->thermometer->freedom(compute, &degrees));
  values[KINETIC] = 0.5 * degrees * simulation->model.units->boltzmann * values[TEMPERATURE];
  return YOKE_OK;
}

// The compute behind a keyword that needs forces.
static yoke_status after_run(md_simulation *simulation, const md_words *words, md_thermo_role role,
                             md_instance **compute) {
  if (simulation->script->run.count == 0)
    return md_refuse(words, "energies and pressures have no value before the first run; put "
                            "'run 0' ahead of this line");
  return md_thermo_compute(simulation, words, role, compute);
}

static yoke_status potential(md_simulation *simulation, const md_words *words, double *values) {
  md_instance *compute = NULL;
  YOKE_TRY(after_run(simulation, words, MD_THERMO_PE, &compute));
  return simulation->rehearsal ? stand_ins(simulation, values) : md_scalar_of(compute, values);
}

enum { TAIL = MD_POTENTIAL_COLUMNS, COULOMB, VAN_DER_WAALS, LONG_RANGE };

static yoke_status pairs(md_simulation *simulation, const md_words *words, double *values) {
  md_instance *compute = NULL;
  YOKE_TRY(after_run(simulation, words, MD_THERMO_PE, &compute));
  if (simulation->rehearsal) return stand_ins(simulation, values);
  values[TAIL] = simulation->script->pair.tail.energy / md_box_volume(&simulation->model.box);
  YOKE_TRY(md_potential(compute, MD_FROM_PAIRS, values));
  YOKE_TRY(md_bonded_coulomb_energy(simulation, &values[COULOMB]));
  values[COULOMB] += simulation->script->pair.coulomb_energy;
  values[VAN_DER_WAALS] = values[MD_POTENTIAL_ENERGY] - values[COULOMB];
  double waves[MD_POTENTIAL_COLUMNS];
  YOKE_TRY(md_potential(compute, MD_FROM_KSPACE, waves));
  values[LONG_RANGE] = waves[MD_POTENTIAL_ENERGY];
  values[MD_POTENTIAL_ENERGY] += values[LONG_RANGE];
  return YOKE_OK;
}

// By kind of term, and then their sum.
static yoke_status molecular(md_simulation *simulation, const md_words *words, double *values) {
  md_instance *compute = NULL;
  if (!simulation->model.topology.has_molecules) return YOKE_OK;
  YOKE_TRY(after_run(simulation, words, MD_THERMO_PE, &compute));
  if (simulation->rehearsal) return stand_ins(simulation, values);
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    double totals[MD_POTENTIAL_COLUMNS];
    YOKE_TRY(md_potential(compute, MD_FROM_BONDS << kind, totals));
    values[kind] = totals[MD_POTENTIAL_ENERGY];
    values[MD_TERM_KINDS] += values[kind];
  }
  return YOKE_OK;
}

static yoke_status pressure(md_simulation *simulation, const md_words *words, double *values) {
  md_instance *compute = NULL;
  YOKE_TRY(after_run(simulation, words, MD_THERMO_PRESS, &compute));
  return simulation->rehearsal ? stand_ins(simulation, values) : md_scalar_of(compute, values);
}

static yoke_status stress(md_simulation *simulation, const md_words *words, double *values) {
  md_instance *compute = NULL;
  YOKE_TRY(after_run(simulation, words, MD_THERMO_PRESS, &compute));
  if (simulation->rehearsal) return stand_ins(simulation, values);
  const double *tensor = NULL;
  YOKE_TRY(md_table_of(compute, &tensor));
  memcpy(values, tensor, 6 * sizeof *values);
  return YOKE_OK;
}

static yoke_status reservoirs(md_simulation *simulation, const md_words *words, double *values) {
  (void)words;
  if (simulation->rehearsal) return stand_ins(simulation, values);
  return md_instances_sum_shares(simulation, MD_RESERVOIR_SHARE, values);
}

static yoke_status total(md_simulation *simulation, const md_words *words, double *values) {
  double moving[MAX_FAMILY] = {0};
  YOKE_TRY(potential(simulation, words, values));
  YOKE_TRY(motion(simulation, words, moving));
  values[0] += moving[KINETIC];
  return YOKE_OK;
}

static yoke_status conserved(md_simulation *simulation, const md_words *words, double *values) {
  double coupled[MAX_FAMILY] = {0};
  YOKE_TRY(total(simulation, words, values));
  YOKE_TRY(reservoirs(simulation, words, coupled));
  values[0] += coupled[0];
  return YOKE_OK;
}

static yoke_status enthalpy(md_simulation *simulation, const md_words *words, double *values) {
  const md_model *model = &simulation->model;
  double press[MAX_FAMILY] = {0};
  YOKE_TRY(total(simulation, words, values));
  YOKE_TRY(pressure(simulation, words, press));
  values[0] += press[0] * md_box_volume(&model->box) / model->units->pressure_per_density;
  return YOKE_OK;
}

const md_quantity md_quantities[] = {
    {"step", "Step", progress, STEP, MD_COUNT},
    {"elapsed", "Elapsed", progress, ELAPSED, MD_COUNT},
    {"elaplong", "Elaplong", progress, ELAPLONG, MD_COUNT},
    {"dt", "Dt", timestep, 0, MD_TIME},
    {"time", "Time", progress, TIME, MD_TIME},
    {"cpu", "CPU", clocks, CPU, MD_SECONDS},
    {"tpcpu", "T/CPU", clocks, TPCPU, MD_NUMBER},
    {"spcpu", "S/CPU", clocks, SPCPU, MD_NUMBER},
    {"cpuuse", "%CPU", clocks, CPUUSE, MD_NUMBER},
    {"cpuremain", "CPULeft", clocks, CPUREMAIN, MD_SECONDS},
    {"timeremain", "TimeoutLeft", time_left, 0, MD_SECONDS},
    {"part", "Part", absent, 0, MD_COUNT},
    {"atoms", "Atoms", counts, ATOMS, MD_COUNT},
    {"nbuild", "Nbuild", counts, NBUILD, MD_COUNT},
    {"ndanger", "Ndanger", counts, NDANGER, MD_COUNT},
    {"temp", "Temp", motion, TEMPERATURE, MD_TEMPERATURE},
    {"ke", "KinEng", motion, KINETIC, MD_ENERGY},
    {"density", "Density", bulk, DENSITY, MD_DENSITY},
    {"fmax", "Fmax", bulk, FMAX, MD_FORCE},
    {"fnorm", "Fnorm", bulk, FNORM, MD_FORCE},
    {"pe", "PotEng", potential, 0, MD_ENERGY},
    {"epair", "E_pair", pairs, MD_POTENTIAL_ENERGY, MD_ENERGY},
    {"evdwl", "E_vdwl", pairs, VAN_DER_WAALS, MD_ENERGY},
    {"etail", "E_tail", pairs, TAIL, MD_ENERGY},
    {"etotal", "TotEng", total, 0, MD_ENERGY},
    {"econserve", "Econserve", conserved, 0, MD_ENERGY},
    {"enthalpy", "Enthalpy", enthalpy, 0, MD_ENERGY},
    {"press", "Press", pressure, 0, MD_PRESSURE},
    {"pxx", "Pxx", stress, 0, MD_PRESSURE},
    {"pyy", "Pyy", stress, 1, MD_PRESSURE},
    {"pzz", "Pzz", stress, 2, MD_PRESSURE},
    {"pxy", "Pxy", stress, 3, MD_PRESSURE},
    {"pxz", "Pxz", stress, 4, MD_PRESSURE},
    {"pyz", "Pyz", stress, 5, MD_PRESSURE},
    {"vol", "Volume", geometry, VOLUME, MD_VOLUME},
    {"lx", "Lx", geometry, A, MD_LENGTH},
    {"ly", "Ly", geometry, B + 1, MD_LENGTH},
    {"lz", "Lz", geometry, C + 2, MD_LENGTH},
    {"xlo", "Xlo", geometry, LOW, MD_LENGTH},
    {"xhi", "Xhi", geometry, HIGH, MD_LENGTH},
    {"ylo", "Ylo", geometry, LOW + 1, MD_LENGTH},
    {"yhi", "Yhi", geometry, HIGH + 1, MD_LENGTH},
    {"zlo", "Zlo", geometry, LOW + 2, MD_LENGTH},
    {"zhi", "Zhi", geometry, HIGH + 2, MD_LENGTH},
    {"xy", "Xy", geometry, B, MD_LENGTH},
    {"xz", "Xz", geometry, C, MD_LENGTH},
    {"yz", "Yz", geometry, C + 1, MD_LENGTH},
    {"avecx", "Avecx", geometry, A, MD_LENGTH},
    {"avecy", "Avecy", geometry, A + 1, MD_LENGTH},
    {"avecz", "Avecz", geometry, A + 2, MD_LENGTH},
    {"bvecx", "Bvecx", geometry, B, MD_LENGTH},
    {"bvecy", "Bvecy", geometry, B + 1, MD_LENGTH},
    {"bvecz", "Bvecz", geometry, B + 2, MD_LENGTH},
    {"cvecx", "Cvecx", geometry, C, MD_LENGTH},
    {"cvecy", "Cvecy", geometry, C + 1, MD_LENGTH},
    {"cvecz", "Cvecz", geometry, C + 2, MD_LENGTH},
    {"cella", "Cella", geometry, CELL, MD_LENGTH},
    {"cellb", "Cellb", geometry, CELL + 1, MD_LENGTH},
    {"cellc", "Cellc", geometry, CELL + 2, MD_LENGTH},
    {"cellalpha", "CellAlpha", geometry, ANGLE, MD_CELL_ANGLE},
    {"cellbeta", "CellBeta", geometry, ANGLE + 1, MD_CELL_ANGLE},
    {"cellgamma", "CellGamma", geometry, ANGLE + 2, MD_CELL_ANGLE},
    {"xlat", "Xlat", lattice, 0, MD_LENGTH},
    {"ylat", "Ylat", lattice, 1, MD_LENGTH},
    {"zlat", "Zlat", lattice, 2, MD_LENGTH},
    {"ecoul", "E_coul", pairs, COULOMB, MD_ENERGY},
    {"elong", "E_long", pairs, LONG_RANGE, MD_ENERGY},
    {"emol", "E_mol", molecular, MD_TERM_KINDS, MD_ENERGY},
    {"ebond", "E_bond", molecular, MD_BOND, MD_ENERGY},
    {"eangle", "E_angle", molecular, MD_ANGLE, MD_ENERGY},
    {"edihed", "E_dihed", molecular, MD_DIHEDRAL, MD_ENERGY},
    {"eimp", "E_impro", molecular, MD_IMPROPER, MD_ENERGY},
    {"ecouple", "Ecouple", reservoirs, 0, MD_ENERGY},
    {"bonds", "Bonds", counts, TERMS + MD_BOND, MD_COUNT},
    {"angles", "Angles", counts, TERMS + MD_ANGLE, MD_COUNT},
    {"dihedrals", "Diheds", counts, TERMS + MD_DIHEDRAL, MD_COUNT},
    {"impropers", "Impros", counts, TERMS + MD_IMPROPER, MD_COUNT},
    {0},
};
_Static_assert(YOKE_COUNT(md_quantities) <= MD_MAX_QUANTITIES, "formulas need room for all");

yoke_status md_quantity_value(md_simulation *simulation, const md_words *words,
                              const md_quantity *quantity, double *value) {
  double values[MAX_FAMILY] = {0};
  YOKE_TRY(quantity->measure(simulation, words, values));
  *value = values[quantity->part];
  const int64_t atoms = simulation->model.atom_count;
  if (quantity->dimension == MD_ENERGY && md_thermo_is_per_atom(simulation) && atoms > 0)
    *value /= (double)atoms;
  return YOKE_OK;
}
