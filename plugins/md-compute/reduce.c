// computes reduce and reduce/region: one number from each column of per-atom values.
#include "sources.h"

#include <math.h>

// LAMMPS' minimum of no atoms, and minus its maximum.
static const double NO_EXTREME = 1e20;

typedef struct mode {
  const char *name;
  enum { SUM, MEAN, EXTREME } kind;
  reduction_term term;
} mode;

static const mode MODES[] = {{"sum", SUM, {0}},
                             {"sumsq", SUM, {.squares = true}},
                             {"sumabs", SUM, {.absolute = true}},
                             {"ave", MEAN, {0}},
                             {"avesq", MEAN, {.squares = true}},
                             {"aveabs", MEAN, {.absolute = true}},
                             {"min", EXTREME, {.negates = true}},
                             {"max", EXTREME, {0}},
                             {"minabs", EXTREME, {.absolute = true, .negates = true}},
                             {"maxabs", EXTREME, {.absolute = true}},
                             {0}};

typedef struct reduce {
  const mode *mode;
  md_zone *zone;
  md_value *const *inputs;
  int count;
  int *judges; // for each input 0, or the one (from 1) whose extreme picks the atom
  double *results;
  yoke_program *program;
  md_total *total;
} reduce;

static yoke_status take_replacement(reduce *compute, md_words *words) {
  int64_t replaced = 0, judge = 0;
  if (compute->mode->kind != EXTREME || compute->mode->term.absolute)
    return md_refuse(words, "replace needs the mode min or max");
  YOKE_TRY(md_words_integer(words, "the replaced input", 1, compute->count, &replaced));
  YOKE_TRY(md_words_integer(words, "the deciding input", 1, compute->count, &judge));
  if (replaced == judge) return md_refuse(words, "replace needs two different inputs");
  if (compute->judges[replaced - 1] || compute->judges[judge - 1])
    return md_refuse(words, "one of these inputs has been replaced already");
  compute->judges[replaced - 1] = (int)judge;
  return YOKE_OK;
}

static yoke_status take_keyword(reduce *compute, md_words *words) {
  int index = 0;
  YOKE_TRY(md_words_choice(words, "input or keyword", MD_CHOICES("replace", "inputs"), &index));
  if (index == 0) return take_replacement(compute, words);
  return md_words_choice(words, "kind of inputs", MD_CHOICES("peratom"), &index);
}

static yoke_status create(md_instance *self, md_words *words) {
  reduce *compute = self->state;
  int index = 0;
  YOKE_TRY(md_words_entry(words, "mode", MODES, sizeof *MODES, &index));
  compute->mode = &MODES[index];
  YOKE_TRY(
      md_take_values(self, words, MD_PER_ATOM | MD_ATTRIBUTE, &compute->inputs, &compute->count));
  compute->judges = yoke_stage_allocate(self->stage, compute->count, sizeof *compute->judges);
  compute->results = yoke_stage_allocate(self->stage, compute->count, sizeof *compute->results);
  if (!compute->judges || !compute->results) return YOKE_FAILED;
  while (md_words_left(words)) YOKE_TRY(take_keyword(compute, words));

  const bool extensive = compute->mode->kind == SUM, single = compute->count == 1;
  self->results = (md_results){.has_scalar = single,
                               .has_table = !single,
                               .rows = single ? 0 : compute->count,
                               .extensive_scalar = extensive,
                               .extensive_table = extensive};
  return compute->mode->kind == EXTREME ? md_make_total(self, YOKE_MAXIMUM, 1, &compute->total)
                                        : md_make_total(self, YOKE_SUM, 2, &compute->total);
}

static yoke_status create_in_region(md_instance *self, md_words *words) {
  reduce *compute = self->state;
  YOKE_TRY(md_take_zone(self, words, &compute->zone));
  return create(self, words);
}

static yoke_status prepare(md_instance *self) {
  reduce *compute = self->state;
  YOKE_TRY(describe_columns(compute->inputs, compute->count, &self->results.unit));
  if (compute->mode->term.squares) self->results.unit = NULL;
  YOKE_TRY(md_prepare_zone(self, compute->zone));
  return md_build(self, "md-compute/columns.c", NULL, &compute->program);
}

static void destroy(md_instance *self) {
  const reduce *compute = self->state;
  free(compute->judges);
  free(compute->results);
}

// The values of an input, and who takes part.
typedef struct column {
  yoke_buffer *values, *groups;
} column;

// The input comes first, since it may use a region of its own.
static yoke_status read_column(md_instance *self, int input, column *read) {
  const reduce *compute = self->state;
  YOKE_TRY(md_value_per_atom(compute->inputs[input], &read->values));
  return md_groups_in(self, compute->zone, &read->groups);
}

#define TERMS_OF(self, compute, of)                                                                \
  GROUP_OF(self, of), YOKE_VALUE(reduction_term, (compute)->mode->term), YOKE_IN((of)->values)

static yoke_status add_up(md_instance *self, const column *of, double *result) {
  const reduce *compute = self->state;
  double sums[2];
  YOKE_TRY(
      MD_LAUNCH_TOTAL(compute->total, compute->program, "sum_terms", TERMS_OF(self, compute, of)));
  YOKE_TRY(md_total_read(compute->total, sums));
  *result = compute->mode->kind == MEAN && sums[1] > 0 ? sums[0] / sums[1] : sums[0];
  return YOKE_OK;
}

// Of the atoms that share the greatest term the lowest id wins, whichever ranks they are on.
static yoke_status pick(md_instance *self, const column *judge, double greatest, int input,
                        double *result) {
  const reduce *compute = self->state;
  const md_atom_buffers *atoms = NULL;
  yoke_buffer *values = NULL;
  double minus_id = 0;
  YOKE_TRY(md_read_atoms(self, &atoms));
  YOKE_TRY(MD_LAUNCH_TOTAL(compute->total, compute->program, "first_with_term",
                           TERMS_OF(self, compute, judge), YOKE_VALUE(double, greatest),
                           YOKE_IN(atoms->id)));
  YOKE_TRY(md_total_read(compute->total, &minus_id));
  YOKE_TRY(md_value_per_atom(compute->inputs[input], &values));
  YOKE_TRY(MD_LAUNCH_TOTAL(compute->total, compute->program, "value_of_atom", YOKE_IN(values),
                           YOKE_VALUE(double, -minus_id), YOKE_IN(atoms->id)));
  return md_total_read(compute->total, result);
}

static yoke_status reduce_input(md_instance *self, int input, double *result) {
  const reduce *compute = self->state;
  const int judge = compute->judges[input];
  column of;
  YOKE_TRY(read_column(self, judge ? judge - 1 : input, &of));
  if (compute->mode->kind != EXTREME) return add_up(self, &of, result);

  double greatest = 0;
  YOKE_TRY(MD_LAUNCH_TOTAL(compute->total, compute->program, "greatest_term",
                           TERMS_OF(self, compute, &of)));
  YOKE_TRY(md_total_read(compute->total, &greatest));
  if (judge && greatest > -INFINITY) return pick(self, &of, greatest, input, result);
  const reduction_term term = compute->mode->term;
  if (greatest == -INFINITY) greatest = term.absolute && !term.negates ? 0 : -NO_EXTREME;
  *result = term.negates ? -greatest : greatest;
  return YOKE_OK;
}

static yoke_status scalar(md_instance *self, double *value) { return reduce_input(self, 0, value); }

static yoke_status table(md_instance *self, const double **values) {
  const reduce *compute = self->state;
  for (int k = 0; k < compute->count; k++) YOKE_TRY(reduce_input(self, k, &compute->results[k]));
  *values = compute->results;
  return YOKE_OK;
}

#define REDUCE_STYLE(name)                                                                         \
  COMPUTE_STYLE(name, reduce), .prepare = prepare, .destroy = destroy, .scalar = scalar,           \
                               .table = table

const md_style compute_reduce = {REDUCE_STYLE("reduce"), .create = create};
const md_style compute_reduce_region = {REDUCE_STYLE("reduce/region"), .create = create_in_region};
