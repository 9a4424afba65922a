// fix wall/lj93, wall/lj126 and wall/harmonic: flat walls with a potential.
#include "faces.h"

#include <inttypes.h>

typedef struct wall {
  int kind;
  faces walls;
  parameter epsilon[FACES], sigma[FACES];
  double cutoff[FACES];

  yoke_program *program;
  yoke_buffer *breach;
  md_total *total;
  double forces[FACES];
} wall;

static yoke_status take_potential(md_instance *self, md_words *words, int face) {
  wall *fix = self->state;
  YOKE_TRY(take_parameter(self, words, "epsilon", ONE_NUMBER, &fix->epsilon[face]));
  YOKE_TRY(take_parameter(self, words, "sigma", ONE_NUMBER, &fix->sigma[face]));
  return md_words_positive(words, "the cutoff", &fix->cutoff[face]);
}

static yoke_status take_keyword(md_words *words, faces *walls) {
  enum { UNITS, PBC, FLD };
  int keyword = 0;
  YOKE_TRY(md_words_choice(words, "face or keyword", MD_CHOICES("units", "pbc", "fld"), &keyword));
  if (keyword == UNITS) return take_units(words, &walls->in_box_units);
  if (keyword == PBC) return md_words_flag(words, "pbc", &walls->may_be_periodic);
  return md_words_accept(words, "no") ? YOKE_OK : md_refuse(words, "only 'fld no' is supported");
}

static yoke_status create(md_instance *self, md_words *words, int kind) {
  wall *fix = self->state;
  fix->kind = kind;
  while (md_words_left(words)) {
    int face = 0;
    YOKE_TRY(take_face(self, words, &fix->walls, &face));
    YOKE_TRY(face < 0 ? take_keyword(words, &fix->walls) : take_potential(self, words, face));
  }
  YOKE_TRY(settle_faces(self, words, &fix->walls));
  const md_units *units = md_state_of(self)->units;
  self->results = (md_results){.has_scalar = true,
                               .has_table = true,
                               .rows = fix->walls.count,
                               .extensive_scalar = true,
                               .extensive_table = true,
                               .unit = units->energy};
  self->table_unit = units->force;
  const int64_t none[BREACH_COLUMNS] = {INT64_MAX, INT64_MAX};
  YOKE_TRY(md_make_buffer(self, "breach", YOKE_INT64, 0, &fix->breach));
  YOKE_TRY(md_upload(self, fix->breach, none, sizeof none));
  return md_make_total(self, YOKE_SUM, WALL_SUMS, &fix->total);
}

static yoke_status create_lj93(md_instance *self, md_words *words) {
  return create(self, words, WALL_LJ93);
}

static yoke_status create_lj126(md_instance *self, md_words *words) {
  return create(self, words, WALL_LJ126);
}

static yoke_status create_harmonic(md_instance *self, md_words *words) {
  return create(self, words, WALL_HARMONIC);
}

static yoke_status prepare(md_instance *self) {
  wall *fix = self->state;
  YOKE_TRY(prepare_parameters(fix->walls.places, FACES));
  YOKE_TRY(prepare_parameters(fix->epsilon, FACES));
  YOKE_TRY(prepare_parameters(fix->sigma, FACES));
  const yoke_constant constants[] = {YOKE_INT_CONSTANT("WALL_KIND", fix->kind), {0}};
  return md_build(self, "md-fix/walls.c", constants, &fix->program);
}

static yoke_status coefficient_now(md_instance *self, const parameter *given, double *number) {
  YOKE_TRY(parameter_now(given, number));
  if (!given->variable || *number >= 0) return YOKE_OK;
  return md_give_up(self, "%s is %g at step %" PRId64 ", but must not be negative",
                    md_value_name(given->variable), *number, md_state_of(self)->step);
}

static yoke_status add_forces(md_instance *self) {
  const wall *fix = self->state;
  wall_places places;
  wall_potentials potentials;
  YOKE_TRY(places_now(&fix->walls, &places));
  for (int face = 0; face < FACES; face++) {
    YOKE_TRY(coefficient_now(self, &fix->epsilon[face], &potentials.epsilon[face]));
    YOKE_TRY(coefficient_now(self, &fix->sigma[face], &potentials.sigma[face]));
    potentials.cutoff[face] = fix->cutoff[face];
  }
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(self, &atoms));
  return MD_LAUNCH_TOTAL(
      fix->total, fix->program, "add_wall_forces", MEMBERS(self->group, atoms->groups),
      YOKE_VALUE(wall_places, places), YOKE_VALUE(wall_potentials, potentials),
      YOKE_VALUE(int64_t, md_state_of(self)->step), YOKE_IN(atoms->id), YOKE_IN(atoms->position),
      YOKE_INOUT(atoms->force), YOKE_INOUT(fix->breach));
}

static yoke_status report_breach(md_instance *self) {
  const int64_t *own = yoke_buffer_host(((const wall *)self->state)->breach, YOKE_READ);
  if (!own) return YOKE_FAILED;
  yoke_comm *comm = yoke_stage_comm(self->stage);
  int64_t step = own[BREACH_STEP];
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_MINIMUM, YOKE_INT64, &step, 1));
  if (step == INT64_MAX) return YOKE_OK;
  int64_t culprit = own[BREACH_STEP] == step ? own[BREACH_CULPRIT] : INT64_MAX;
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_MINIMUM, YOKE_INT64, &culprit, 1));
  return md_give_up(self,
                    "atom %" PRId64 " is on or behind the wall %s at step %" PRId64
                    "; move the wall, make it stiffer, or shorten the timestep",
                    culprit / FACES, FACE_NAMES[culprit % FACES], step);
}

static yoke_status energy(md_instance *self, double *value) {
  double sums[WALL_SUMS];
  YOKE_TRY(md_total_read(((const wall *)self->state)->total, sums));
  *value = sums[WALL_ENERGY];
  return YOKE_OK;
}

static yoke_status forces_on_walls(md_instance *self, const double **values) {
  wall *fix = self->state;
  double sums[WALL_SUMS];
  YOKE_TRY(md_total_read(fix->total, sums));
  for (int k = 0; k < fix->walls.count; k++) fix->forces[k] = sums[fix->walls.order[k]];
  *values = fix->forces;
  return YOKE_OK;
}

static yoke_status virial(md_instance *self, double components[6]) {
  double sums[WALL_SUMS];
  YOKE_TRY(md_total_read(((const wall *)self->state)->total, sums));
  for (int c = 0; c < 6; c++) components[c] = c < 3 ? sums[WALL_VIRIAL + c] : 0;
  return YOKE_OK;
}

#define WALL_STYLE(name)                                                                           \
  FIX_STYLE(name, wall), .prepare = prepare, .heed = report_breach,                                \
                         .at = {[MD_AFTER_FORCES] = add_forces}, .acts_in_minimisation = true,     \
                         .scalar = energy, .table = forces_on_walls, .share = MD_POTENTIAL_SHARE,  \
                         .virial = virial

const md_style fix_wall_lj93 = {WALL_STYLE("wall/lj93"), .create = create_lj93};
const md_style fix_wall_lj126 = {WALL_STYLE("wall/lj126"), .create = create_lj126};
const md_style fix_wall_harmonic = {WALL_STYLE("wall/harmonic"), .create = create_harmonic};
