// Fixes thermal/conductivity and viscosity, after Müller-Plathe, J. Chem. Phys. 106, 6082 and
// Phys. Rev. E 59, 4894: atoms of the first and the middle slab collide from afar, elastically.
#include "fix.h"

#include <math.h>
#include <string.h>

enum { MOST_SWAPS = 256 };

typedef struct exchange {
  int64_t every, slabs, swaps;
  slab_search rule;
  double carried; // energy or momentum, since the fix was defined
  yoke_program *program;
  md_total *best, *partners;
} exchange;

static yoke_status take_axis(md_words *words, const char *what, int32_t *axis) {
  return md_words_choice(words, what, MD_CHOICES("x", "y", "z"), axis);
}

static yoke_status take_keyword(md_words *words, exchange *fix) {
  int keyword = 0;
  YOKE_TRY(md_words_choice(words, "keyword",
                           fix->rule.component == ALL_COMPONENTS ? MD_CHOICES("swap")
                                                                 : MD_CHOICES("swap", "vtarget"),
                           &keyword));
  if (keyword == 0) return md_words_integer(words, "swap", 1, MOST_SWAPS, &fix->swaps);
  fix->rule.speed = 0;
  return md_words_accept(words, "INF") ? YOKE_OK
                                       : md_words_positive(words, "vtarget", &fix->rule.speed);
}

static yoke_status create(md_instance *self, md_words *words) {
  exchange *fix = self->state;
  *fix = (exchange){.swaps = 1, .rule.component = ALL_COMPONENTS};
  YOKE_TRY(md_words_integer(words, "the interval", 1, INT64_MAX, &fix->every));
  if (!strcmp(self->style->name, "viscosity"))
    YOKE_TRY(take_axis(words, "vdim", &fix->rule.component));
  YOKE_TRY(take_axis(words, "direction", &fix->rule.axis));
  YOKE_TRY(md_words_integer(words, "Nbin", 4, INT32_MAX, &fix->slabs));
  if (fix->slabs % 2) return md_refuse(words, "Nbin must be even");
  while (md_words_left(words)) YOKE_TRY(take_keyword(words, fix));
  self->results = (md_results){.has_scalar = true};
  YOKE_TRY(md_make_total(self, YOKE_MAXIMUM, sizeof(slab_pair) / sizeof(double), &fix->best));
  return md_make_total(self, YOKE_SUM, SLABS * PARTNER_COLUMNS, &fix->partners);
}

static yoke_status prepare(md_instance *self) {
  return md_build(self, "md-fix/exchange.c", NULL, &((exchange *)self->state)->program);
}

// The best pair after `search->previous`: one pass finds the merits, and a second who has them.
static yoke_status find_pair(md_instance *self, slab_search *search) {
  const exchange *fix = self->state;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_read_atoms(self, &atoms));
  for (int pass = 0; pass < 2; pass++) {
    YOKE_TRY(MD_LAUNCH_TOTAL(fix->best, fix->program, "find_best",
                             MEMBERS(self->group, atoms->groups), YOKE_VALUE(slab_search, *search),
                             MASSES(atoms), YOKE_IN(atoms->id), YOKE_IN(atoms->position),
                             YOKE_IN(atoms->velocity)));
    YOKE_TRY(md_total_read(fix->best, (double *)&search->best));
  }
  return YOKE_OK;
}

static yoke_status collide(md_instance *self, const slab_pair *pair) {
  exchange *fix = self->state;
  const md_atom_buffers *atoms = NULL;
  double partners[SLABS * PARTNER_COLUMNS];
  YOKE_TRY(md_change_atoms(self, &atoms));
  YOKE_TRY(MD_LAUNCH_TOTAL(fix->partners, fix->program, "read_pair", YOKE_VALUE(slab_pair, *pair),
                           MASSES(atoms), YOKE_IN(atoms->id), YOKE_IN(atoms->velocity)));
  YOKE_TRY(md_total_read(fix->partners, partners));
  const double *first = partners, *middle = partners + PARTNER_COLUMNS;
  const double mass = middle[PARTNER_MASS],
               share = first[PARTNER_MASS] / (first[PARTNER_MASS] + mass);
  const bool of_heat = fix->rule.component == ALL_COMPONENTS;
  vector_field centre = {0};
  for (int axis = 0; axis < 3; axis++) {
    if (!of_heat && axis != fix->rule.component) continue;
    const double half_change = share * (first[axis] - middle[axis]);
    centre.forms[axis] = UNIFORM;
    centre.uniform[axis] = middle[axis] + half_change;
    const double momentum = 2 * mass * half_change;
    fix->carried += of_heat
                        ? md_state_of(self)->units->energy_per_mvv * momentum * centre.uniform[axis]
                        : -momentum;
  }
  return YOKE_LAUNCH(fix->program, "rebound", YOKE_GRID(atoms->count), YOKE_VALUE(slab_pair, *pair),
                     YOKE_VALUE(vector_field, centre), YOKE_IN(atoms->id),
                     YOKE_INOUT(atoms->velocity));
}

static yoke_status swap(md_instance *self) {
  const exchange *fix = self->state;
  const md_state *state = md_state_of(self);
  if (state->step % fix->every) return YOKE_OK;
  slab_search search = fix->rule;
  search.low = state->box->low[search.axis];
  search.length = md_box_length(state->box, search.axis);
  search.width = search.length / (double)fix->slabs;
  search.periodic = md_box_is_periodic(state->box, search.axis);
  search.previous = (slab_pair){.merit = {INFINITY, INFINITY}};
  // All are chosen before any collides, which changes its merit.
  slab_pair pairs[MOST_SWAPS];
  int count = 0;
  while (count < fix->swaps) {
    YOKE_TRY(find_pair(self, &search));
    if (search.best.id[0] < 1 || search.best.id[1] < 1) break;
    pairs[count++] = search.previous = search.best;
  }
  for (int k = 0; k < count; k++) YOKE_TRY(collide(self, &pairs[k]));
  return YOKE_OK;
}

static yoke_status carried(md_instance *self, double *value) {
  *value = ((const exchange *)self->state)->carried;
  return YOKE_OK;
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  exchange *fix = self->state;
  return YOKE_KEEP(checkpoint, "carried", YOKE_DOUBLE, fix->carried);
}

#define EXCHANGE_STYLE(name)                                                                       \
  FIX_STYLE(name, exchange), .create = create, .prepare = prepare, .at[MD_END_STEP] = swap,        \
                             .scalar = carried, .keep = keep

const md_style fix_thermal_conductivity = {EXCHANGE_STYLE("thermal/conductivity")};
const md_style fix_viscosity = {EXCHANGE_STYLE("viscosity")};
