// compute rdf: a row for each bin, with its middle and then g(r) and the coordination number for
// each pair of types.
#include "shell.h"

#include <math.h>
#include <string.h>

// A window takes 32 kB of a team's shared memory.
enum { MOST_COUNTERS = 1 << 24, WINDOW = 8192, STRETCH = 512 };

typedef struct rdf {
  rdf_plan plan;
  int32_t counter_count;
  type_pair *pairs;
  int64_t *counts;
  double *table;
  yoke_program *program;
  yoke_buffer *device_pairs, *counters, *groups;
} rdf;

static bool is_keyword(const char *word) { return !word || !strcmp(word, "cutoff"); }

static yoke_status take_pairs(md_instance *self, md_words *words) {
  rdf *compute = self->state;
  compute->pairs = yoke_stage_allocate(self->stage, words->count, sizeof *compute->pairs);
  if (!compute->pairs) return YOKE_FAILED;
  while (!is_keyword(md_words_peek(words))) {
    type_pair *pair = &compute->pairs[compute->plan.pairs++];
    YOKE_TRY(take_type_range(self, words, &pair->centres));
    if (is_keyword(md_words_peek(words))) return md_refuse(words, "the types must come in pairs");
    YOKE_TRY(take_type_range(self, words, &pair->partners));
  }
  const type_range all = {1, md_state_of(self)->types};
  if (!compute->plan.pairs) compute->pairs[compute->plan.pairs++] = (type_pair){all, all};
  return YOKE_OK;
}

static yoke_status make_storage(md_instance *self) {
  rdf *compute = self->state;
  const md_results *results = &self->results;
  compute->counts = yoke_stage_allocate(self->stage, compute->counter_count, sizeof(int64_t));
  compute->table =
      yoke_stage_allocate(self->stage, results->rows * results->columns, sizeof(double));
  if (!compute->counts || !compute->table) return YOKE_FAILED;
  YOKE_TRY(md_make_buffer(self, "counters", YOKE_INT64, 0, &compute->counters));
  YOKE_TRY(md_make_buffer(self, "pairs", YOKE_BYTE, 0, &compute->device_pairs));
  return md_upload(self, compute->device_pairs, compute->pairs,
                   compute->plan.pairs * sizeof *compute->pairs);
}

static yoke_status create(md_instance *self, md_words *words) {
  rdf *compute = self->state;
  rdf_plan *plan = &compute->plan;
  int64_t bins = 0;
  YOKE_TRY(md_words_integer(words, "the number of bins", 1, MOST_COUNTERS, &bins));
  YOKE_TRY(take_pairs(self, words));
  if (md_words_accept(words, "cutoff")) {
    YOKE_TRY(md_words_real(words, "the cutoff", &self->reach));
    if (self->reach < 0) return md_refuse(words, "the cutoff must not be negative");
  }
  if (bins * plan->pairs > MOST_COUNTERS)
    return md_refuse(words, "all pairs together may have %d bins", MOST_COUNTERS);
  plan->bins = (int32_t)bins;
  compute->counter_count = plan->pairs * (RDF_FIRST_BIN + plan->bins);
  plan->window = compute->counter_count < WINDOW ? compute->counter_count : WINDOW;
  plan->stretch = STRETCH;
  self->results = (md_results){.has_table = true, .rows = bins, .columns = 1 + 2 * plan->pairs};
  self->axis_unit = md_state_of(self)->units->length;
  return make_storage(self);
}

static yoke_status prepare(md_instance *self) {
  rdf *compute = self->state;
  return md_build(self, "md-compute/counts.c", NULL, &compute->program);
}

static void destroy(md_instance *self) {
  const rdf *compute = self->state;
  free(compute->pairs);
  free(compute->counts);
  free(compute->table);
}

static yoke_status count_on_device(md_instance *self) {
  rdf *compute = self->state;
  rdf_plan *plan = &compute->plan;
  const md_list_arguments *lists = NULL;
  yoke_buffer *groups = NULL;
  YOKE_TRY(md_read_lists(self, &lists));
  YOKE_TRY(find_cutoff(self, &plan->cutoff));
  YOKE_TRY(groups_with_ghosts(self, self->group, &compute->groups, &groups));
  YOKE_TRY(yoke_buffer_reset(compute->counters, compute->counter_count));
  YOKE_TRY(yoke_buffer_zero(compute->counters));
  plan->atoms = lists->atoms;
  const yoke_grid *grid =
      YOKE_SPEC(yoke_grid, .dimensions = 2, .shared_bytes = plan->window * sizeof(int32_t),
                .size = {(plan->atoms + STRETCH - 1) / STRETCH,
                         (compute->counter_count + WINDOW - 1) / WINDOW});
  return YOKE_LAUNCH(compute->program, "count_distances", grid, LISTS(lists),
                     YOKE_VALUE(uint32_t, self->group), YOKE_IN(groups),
                     YOKE_VALUE(rdf_plan, *plan), YOKE_IN(compute->device_pairs),
                     YOKE_INOUT(compute->counters));
}

static double volume_within(const md_box *box, double radius) {
  return (box->planar ? 1 : 4.0 / 3 * radius) * M_PI * radius * radius;
}

// An ideal gas has g = 1 however few its atoms, since none counts as its own partner.
static void normalise(md_instance *self, int64_t pair) {
  const rdf *compute = self->state;
  const md_box *box = md_state_of(self)->box;
  const int64_t *counts = compute->counts + pair * (RDF_FIRST_BIN + compute->plan.bins);
  const double centres = (double)counts[RDF_CENTRES];
  const double couples = centres * (double)counts[RDF_PARTNERS] - (double)counts[RDF_BOTH];
  const double width = compute->plan.cutoff / compute->plan.bins;
  double within = 0, *row = compute->table;
  for (int bin = 0; bin < compute->plan.bins; bin++, row += self->results.columns) {
    const double shell = volume_within(box, (bin + 1) * width) - volume_within(box, bin * width);
    const double found = (double)counts[RDF_FIRST_BIN + bin];
    within += found;
    row[0] = (bin + 0.5) * width;
    row[1 + 2 * pair] = couples > 0 ? found * md_box_volume(box) / (shell * couples) : 0;
    row[2 + 2 * pair] = couples > 0 ? within / centres : 0;
  }
}

static yoke_status table(md_instance *self, const double **values) {
  const rdf *compute = self->state;
  YOKE_TRY(count_on_device(self));
  const int64_t *own = yoke_buffer_host(compute->counters, YOKE_READ);
  if (!own) return YOKE_FAILED;
  memcpy(compute->counts, own, compute->counter_count * sizeof *own);
  YOKE_TRY(yoke_comm_reduce(yoke_stage_comm(self->stage), YOKE_SUM, YOKE_INT64, compute->counts,
                            compute->counter_count));
  for (int pair = 0; pair < compute->plan.pairs; pair++) normalise(self, pair);
  *values = compute->table;
  return YOKE_OK;
}

const md_style compute_rdf = {COMPUTE_STYLE("rdf", rdf), .create = create, .prepare = prepare,
                              .destroy = destroy, .table = table};
