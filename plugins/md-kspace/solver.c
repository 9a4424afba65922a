// The solvers' words, their demands on the system, and the splitting.
#include "solver.h"

#include <math.h>
#include <stdio.h>

enum { USUAL_ORDER = 5, HIGHEST_ORDER = 7, MOST_ALONG_AN_AXIS = 4096 };
static const double NEUTRAL = 1e-5;

yoke_status solver_create(md_instance *self, md_words *words) {
  solver *own = self->state;
  own->order = USUAL_ORDER;
  YOKE_TRY(md_words_positive(words, "the accuracy", &own->relative_accuracy));
  if (own->relative_accuracy > 1)
    return md_refuse(words, "the accuracy is a relative error such as 1e-4, so at most 1");
  YOKE_TRY(md_make_total(self, YOKE_SUM, KSPACE_MOMENTS, &own->moment_sums));
  YOKE_TRY(md_make_total(self, YOKE_MAXIMUM, 1, &own->largest));
  return md_make_buffer(self, "moments", YOKE_DOUBLE, KSPACE_MOMENTS, &own->moments);
}

static yoke_status take_sizes(md_words *words, const char *what, int least, int32_t sizes[3]) {
  for (int axis = 0; axis < 3; axis++) {
    int64_t size = 0;
    YOKE_TRY(md_words_integer(words, what, 0, MOST_ALONG_AN_AXIS, &size));
    sizes[axis] = (int32_t)size;
  }
  const bool is_given = sizes[0] || sizes[1] || sizes[2];
  if (!is_given || (sizes[0] >= least && sizes[1] >= least && sizes[2] >= least)) return YOKE_OK;
  return md_refuse(words, "%s must be at least %d along each axis, or 0 along all", what, least);
}

static yoke_status take_slab(solver *own, md_words *words) {
  if (md_words_accept(words, "nozforce") || md_words_accept(words, "ew2d") ||
      md_words_accept(words, "auto"))
    return md_refuse(words, "slab %s is not supported; give a factor such as 3",
                     words->words[words->next - 1]);
  YOKE_TRY(md_words_real(words, "the slab's factor", &own->slab_factor));
  return own->slab_factor > 1 ? YOKE_OK : md_refuse(words, "the slab's factor must be above 1");
}

static yoke_status take_size_of(md_words *words, const char *what, double *value) {
  YOKE_TRY(md_words_real(words, what, value));
  return *value >= 0 ? YOKE_OK : md_refuse(words, "%s must not be negative", what);
}

yoke_status solver_modify(md_instance *self, md_words *words) {
  enum { MESH, ORDER, GEWALD, KMAX, SLAB, FORCE, DIFF, COMPUTE, MINORDER };
  const char *const *keywords = MD_CHOICES("mesh", "order", "gewald", "kmax/ewald", "slab", "force",
                                           "diff", "compute", "minorder",
                                           // These tune only LAMMPS' speed.
                                           "collective", "fftbench", "overlap");
  solver *own = self->state;
  int keyword = 0;
  int64_t order = own->order;
  bool flag = true;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  switch (keyword) {
  case MESH: return take_sizes(words, "the mesh", 2, own->given_mesh);
  case KMAX: return take_sizes(words, "kmax", 1, own->given_turns);
  case GEWALD: return take_size_of(words, "gewald", &own->given_g);
  case SLAB: return take_slab(own, words);
  case FORCE: return md_words_real(words, "the accuracy", &own->absolute_accuracy);
  case DIFF: return md_words_choice(words, "kind of differentiation", MD_CHOICES("ik"), &keyword);
  case ORDER:
  case MINORDER:
    YOKE_TRY(md_words_integer(words, "the order", 2, HIGHEST_ORDER, &order));
    if (keyword == ORDER) own->order = (int)order;
    return YOKE_OK;
  default:
    YOKE_TRY(md_words_flag(words, keywords[keyword], &flag));
    if (keyword == COMPUTE) own->rests = !flag;
    return YOKE_OK;
  }
}

static yoke_status check_system(md_instance *self, const md_state *state) {
  const solver *own = self->state;
  const md_box *box = state->box;
  if (!state->topology->has_charges)
    return md_refuse(self->origin, "it needs charges; use atom_style charge or full");
  if (box->planar) return md_refuse(self->origin, "it needs dimension 3");
  const md_face z_face = own->slab_factor ? MD_FIXED : MD_PERIODIC;
  if (!md_box_is_periodic(box, 0) || !md_box_is_periodic(box, 1) || box->faces[2][0] != z_face ||
      box->faces[2][1] != z_face)
    return md_refuse(self->origin,
                     "it needs boundary p p p, or else p p f with kspace_modify slab");
  if (own->slab_factor && (box->xz != 0 || box->yz != 0))
    return md_refuse(self->origin, "a slab's box may have no tilt but xy");
  return YOKE_OK;
}

static yoke_status check_charges(md_instance *self) {
  solver *own = self->state;
  if (own->squared_charges == 0 && own->given_g == 0)
    return md_refuse(self->origin, "no atom has a charge, so the accuracy cannot choose the "
                                   "splitting; set charges, or kspace_modify gewald");
  if (fabs(own->net_charge) <= NEUTRAL || own->has_warned) return YOKE_OK;
  char line[160];
  snprintf(line, sizeof line,
           "the system is not charge neutral: its net charge is %.8g, which kspace_style offsets "
           "with a uniform background",
           own->net_charge);
  md_print_warning(self, line);
  own->has_warned = true;
  return YOKE_OK;
}

double solver_error_scale(const solver *own) {
  const double volume = own->cell.volume / fmax(own->slab_factor, 1);
  return own->cell.coulomb * own->squared_charges / sqrt(own->atoms * volume);
}

double solver_pair_error(const solver *own, double g_ewald) {
  return 2 * solver_error_scale(own) / sqrt(own->cutoff) * exp(-pow(g_ewald * own->cutoff, 2));
}

static double choose_splitting(const solver *own) {
  const double room = own->accuracy / solver_pair_error(own, 0);
  // With so few charges any splitting would do; this is LAMMPS' choice.
  if (room >= 1) return fmax(1.35 - 0.15 * log(own->accuracy), 1) / own->cutoff;
  return sqrt(-log(room)) / own->cutoff;
}

yoke_status solver_prepare(md_instance *self) {
  solver *own = self->state;
  const md_state *state = md_state_of(self);
  YOKE_TRY(check_system(self, state));
  // Relative to the force between two unit charges at unit distance.
  own->accuracy = own->absolute_accuracy > 0 ? own->absolute_accuracy
                                             : own->relative_accuracy * state->units->coulomb;
  own->atoms = fmax((double)state->atom_count, 1);
  YOKE_TRY(md_long_range_cutoff(self, &own->cutoff));
  YOKE_TRY(md_build(self, "md-kspace/corrections.c", NULL, &own->corrections));
  if (self->rehearsal) {
    md_set_g_ewald(self, 1);
    return YOKE_OK;
  }
  YOKE_TRY(solver_sum_charges(self));
  YOKE_TRY(check_charges(self));
  solver_follow_box(self);
  own->g_ewald = own->given_g > 0 ? own->given_g : choose_splitting(own);
  return YOKE_OK;
}

yoke_status solver_keep(md_instance *self, yoke_checkpoint *checkpoint) {
  solver *own = self->state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "g_ewald", YOKE_DOUBLE, own->g_ewald));
  YOKE_TRY(YOKE_KEEP(checkpoint, "atoms", YOKE_DOUBLE, own->atoms));
  YOKE_TRY(YOKE_KEEP(checkpoint, "squared_charges", YOKE_DOUBLE, own->squared_charges));
  YOKE_TRY(YOKE_KEEP(checkpoint, "largest_charge", YOKE_DOUBLE, own->largest_charge));
  YOKE_TRY(YOKE_KEEP(checkpoint, "has_warned", YOKE_BYTE, own->has_warned));
  md_set_g_ewald(self, own->g_ewald);
  double *moments = yoke_buffer_host(own->moments, YOKE_READ_WRITE);
  if (!moments) return YOKE_FAILED;
  return yoke_checkpoint_values(checkpoint, "moments", YOKE_DOUBLE, moments, KSPACE_MOMENTS);
}

bool solver_follow_box(md_instance *self) {
  solver *own = self->state;
  const md_state *state = md_state_of(self);
  const md_box *box = state->box;
  const double x = md_box_length(box, 0), y = md_box_length(box, 1);
  const double z = md_box_length(box, 2) * fmax(own->slab_factor, 1);
  const kspace_cell cell = {
      .to_fractions = {{box->low[0], box->low[1], box->low[2]},
                       {1 / x, 1 / y, 1 / z, -box->xy / (x * y),
                        (box->xy * box->yz - y * box->xz) / (x * y * z), -box->yz / (y * z)}},
      .volume = x * y * z,
      .height = z,
      .g_ewald = own->g_ewald,
      .coulomb = state->units->coulomb / state->topology->dielectric};
  bool changed = cell.g_ewald != own->cell.g_ewald;
  for (int k = 0; k < 6; k++)
    changed |= cell.to_fractions.matrix[k] != own->cell.to_fractions.matrix[k];
  own->cell = cell;
  return changed;
}

double solver_edge(const kspace_cell *cell, int axis) {
  const double *m = cell->to_fractions.matrix;
  const double z = (axis == 2) / m[MD_ZZ], y = ((axis == 1) - m[MD_YZ] * z) / m[MD_YY];
  const double x = ((axis == 0) - m[MD_XY] * y - m[MD_XZ] * z) / m[MD_XX];
  return sqrt(x * x + y * y + z * z);
}

void solver_report(md_instance *self, const char *size, double wave_error) {
  const solver *own = self->state;
  const double error = hypot(wave_error, solver_pair_error(own, own->g_ewald));
  char text[512];
  snprintf(text, sizeof text,
           "kspace_style %s\n  G vector (1/distance) = %.8g\n  %s\n"
           "  estimated absolute RMS force accuracy = %.8g\n"
           "  estimated relative force accuracy = %.8g",
           self->style->name, own->g_ewald, size, error, error / md_state_of(self)->units->coulomb);
  md_print(self, text);
}
