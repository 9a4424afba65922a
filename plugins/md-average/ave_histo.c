// fix ave/histo: a row for each bin, with its middle, its count and its share of all counts.
#include "averager.h"
#include "tally.h"

#include <math.h>

enum { MIDDLE, COUNT, SHARE, COLUMNS };
// What is known beside the bins. In a window's counts, these follow them.
enum { MISSED, TOTAL, LEAST, GREATEST, FACTS };
// LAMMPS' least of no values, and minus its greatest.
static const double NO_EXTREME = 1e20;

typedef struct ave_histo {
  averager base;
  inputs inputs;
  histogram_plan plan;
  double width;
  double *counts;      // of the window in hand
  double facts[FACTS]; // of the latest output

  bool of_atoms, of_vectors;
  yoke_program *program;
  tally tally;
  md_total *extremes;
} ave_histo;

static yoke_status take_keyword(md_instance *self, md_words *words) {
  enum { MODE, KIND, BEYOND, OWN };
  ave_histo *fix = self->state;
  int keyword = 0, choice = 0;
  YOKE_TRY(averager_take_keyword(
      self, words, MD_CHOICES("mode", "kind", "beyond", "ave", "start", REPORT_KEYWORDS), OWN,
      &keyword));
  switch (keyword) {
  case MODE: return md_words_choice(words, "mode", MD_CHOICES("scalar", "vector"), &choice);
  case KIND: return md_words_choice(words, "kind", MD_CHOICES("global", "peratom"), &choice);
  case BEYOND:
    return md_words_choice(words, "beyond", MD_CHOICES("ignore", "end", "extra"),
                           &fix->plan.beyond);
  default: return YOKE_OK;
  }
}

static yoke_status take_inputs(md_instance *self, md_words *words) {
  ave_histo *fix = self->state;
  fix->of_vectors = lies_ahead(words, "mode", "vector");
  int forms = fix->of_vectors ? MD_VECTOR : MD_SCALAR;
  if (lies_ahead(words, "kind", "peratom")) forms = 0;
  if (!lies_ahead(words, "kind", "global")) forms |= MD_PER_ATOM | MD_ATTRIBUTE;
  return md_take_values(self, words, forms, &fix->inputs.values, &fix->inputs.count);
}

static yoke_status make_bins(md_instance *self, int64_t inner_bins) {
  ave_histo *fix = self->state;
  histogram_plan *plan = &fix->plan;
  const bool extra = plan->beyond == BEYOND_EXTRA;
  plan->bins = (int32_t)inner_bins + 2 * extra;
  fix->width = (plan->high - plan->low) / (double)inner_bins;
  plan->bins_per_unit = 1 / fix->width;
  if (!(fix->width > 0) || !isfinite(fix->width * plan->bins_per_unit))
    return md_refuse(self->origin, "the upper bound must lie above the lower one");
  self->results =
      (md_results){.has_table = true, .columns = COLUMNS, .every = fix->base.schedule.frequency};
  YOKE_TRY(averager_resize(self, plan->bins));
  double(*table)[COLUMNS] = (double(*)[COLUMNS])fix->base.table;
  for (int k = 0; k < plan->bins; k++)
    table[k][MIDDLE] = plan->low + (k - extra + 0.5) * fix->width;
  if (extra) {
    table[0][MIDDLE] = plan->low;
    table[plan->bins - 1][MIDDLE] = plan->high;
  }
  return renew_numbers(self, &fix->counts, plan->bins + FACTS);
}

static yoke_status write_titles(md_instance *self, report *file) {
  YOKE_TRY(report_open(self, file));
  if (report_needs_title(file, 0))
    fprintf(file->stream, "# Histogrammed data for fix %s\n", self->id);
  if (report_needs_title(file, 1))
    fputs("# TimeStep Number-of-bins Total-counts Missing-counts Min-value Max-value\n",
          file->stream);
  if (report_needs_title(file, 2)) fputs("# Bin Coord Count Count/Total\n", file->stream);
  return report_end_titles(self, file);
}

static yoke_status create(md_instance *self, md_words *words) {
  ave_histo *fix = self->state;
  int64_t bins = 0;
  YOKE_TRY(schedule_take(words, 0, &fix->base.schedule));
  YOKE_TRY(md_words_real(words, "the lower bound", &fix->plan.low));
  YOKE_TRY(md_words_real(words, "the upper bound", &fix->plan.high));
  YOKE_TRY(md_words_integer(words, "the number of bins", 1, MOST_ENTRIES, &bins));
  YOKE_TRY(take_inputs(self, words));
  while (md_words_left(words)) YOKE_TRY(take_keyword(self, words));
  YOKE_TRY(make_bins(self, bins));
  YOKE_TRY(md_make_total(self, YOKE_MAXIMUM, 2, &fix->extremes));
  YOKE_TRY(archive_create(self, &fix->base.archive, COLUMNS, FACTS));
  fix->base.archive.has_axis = true;
  fix->base.archive.signal = COUNT;
  return write_titles(self, &fix->base.report);
}

static yoke_status prepare(md_instance *self) {
  static const char *const names[COLUMNS + FACTS] = {
      "Coord", "Count", "Count/Total", "Missing-counts", "Total-counts", "Min-value", "Max-value"};
  ave_histo *fix = self->state;
  YOKE_TRY(inputs_describe(self, &fix->inputs, fix->base.schedule.every, NULL));
  for (int k = 0; k < COLUMNS + FACTS; k++)
    archive_label(&fix->base.archive, k, names[k],
                  k == MIDDLE || k >= COLUMNS + LEAST ? fix->inputs.unit : NULL);
  for (int k = 0; k < fix->inputs.count; k++) {
    const md_value_facts *facts = NULL;
    YOKE_TRY(md_value_describe(fix->inputs.values[k], &facts));
    if (k > 0 && fix->of_atoms != (facts->form == MD_PER_ATOM))
      return md_refuse(self->origin, "its values must be all global or all per-atom; see 'kind'");
    fix->of_atoms = facts->form == MD_PER_ATOM;
  }
  return fix->of_atoms ? md_build(self, "md-average/histogram.c", NULL, &fix->program) : YOKE_OK;
}

static void destroy(md_instance *self) {
  ave_histo *fix = self->state;
  averager_destroy(self);
  tally_free(&fix->tally);
  free(fix->counts);
}

static void widen(double facts[FACTS], double least, double greatest) {
  facts[LEAST] = fmin(facts[LEAST], least);
  facts[GREATEST] = fmax(facts[GREATEST], greatest);
}

static void forget_extremes(double facts[FACTS]) {
  facts[LEAST] = NO_EXTREME;
  facts[GREATEST] = -NO_EXTREME;
}

static yoke_status count_globals(const ave_histo *fix, md_value *value) {
  double scalar = 0;
  const double *elements = &scalar;
  int64_t count = 1;
  YOKE_TRY(fix->of_vectors ? md_value_vector(value, &elements, &count)
                           : md_value_scalar(value, &scalar));
  for (int64_t k = 0; k < count; k++) {
    fix->counts[histogram_bin(&fix->plan, elements[k])]++;
    widen(fix->counts + fix->plan.bins, elements[k], elements[k]);
  }
  return YOKE_OK;
}

static yoke_status count_atoms(md_instance *self, md_value *value) {
  ave_histo *fix = self->state;
  const md_atom_buffers *atoms = NULL;
  yoke_buffer *values = NULL;
  double extremes[2];
  YOKE_TRY(md_value_per_atom(value, &values));
  YOKE_TRY(md_read_atoms(self, &atoms));
  YOKE_TRY(tally_begin(self, &fix->tally, fix->plan.bins + 1));
  YOKE_TRY(MD_LAUNCH_TOTAL(fix->extremes, fix->program, "count_values",
                           GROUP_OF(self, atoms->groups), YOKE_IN(values),
                           YOKE_VALUE(histogram_plan, fix->plan), INTO(&fix->tally)));
  YOKE_TRY(md_total_read(fix->extremes, extremes));
  YOKE_TRY(tally_read(self, &fix->tally));
  for (int k = 0; k <= fix->plan.bins; k++) fix->counts[k] += (double)fix->tally.totals[k];
  widen(fix->counts + fix->plan.bins, -extremes[0], extremes[1]);
  return YOKE_OK;
}

// Outputs are summed, and not averaged.
static yoke_status sum_up(md_instance *self) {
  ave_histo *fix = self->state;
  history *memory = &fix->base.history;
  const int bins = fix->plan.bins;
  double *own = fix->counts + bins;
  for (int k = 0; k < bins; k++) own[TOTAL] += fix->counts[k];
  if (memory->kind != AVE_RUNNING || !memory->outputs) forget_extremes(fix->facts);
  YOKE_TRY(history_add(self, memory, fix->counts, bins + FACTS));
  widen(fix->facts, own[LEAST], own[GREATEST]);
  for (int64_t k = 0; memory->past && k < memory->weight; k++) {
    const double *earlier = memory->past + k * memory->size + bins;
    widen(fix->facts, earlier[LEAST], earlier[GREATEST]);
  }
  fix->facts[MISSED] = memory->sums[bins + MISSED];
  const double total = fix->facts[TOTAL] = memory->sums[bins + TOTAL];
  for (int64_t k = 0; k < bins; k++) {
    fix->base.table[k * COLUMNS + COUNT] = memory->sums[k];
    fix->base.table[k * COLUMNS + SHARE] = total > 0 ? memory->sums[k] / total : 0;
  }
  return YOKE_OK;
}

static void write_output(const ave_histo *fix, int64_t step) {
  const report *file = &fix->base.report;
  fprintf(file->stream, "%" PRId64 " %d %.0f %.0f", step, fix->plan.bins, fix->facts[TOTAL],
          fix->facts[MISSED]);
  // In LAMMPS' files the extremes of `ave running` start from 0.
  const double also = fix->base.history.kind == AVE_RUNNING ? 0 : NAN;
  report_exactly(file, fmin(fix->facts[LEAST], also));
  report_exactly(file, fmax(fix->facts[GREATEST], also));
  fputc('\n', file->stream);
  for (int64_t k = 0; k < fix->plan.bins; k++) {
    fprintf(file->stream, "%" PRId64, k + 1);
    report_values(file, fix->base.table + k * COLUMNS, COLUMNS);
  }
}

static yoke_status watch(md_instance *self) {
  ave_histo *fix = self->state;
  averager *base = &fix->base;
  const int64_t step = md_state_of(self)->step;
  if (!schedule_is_due(&base->schedule, md_state_of(self))) return YOKE_OK;
  if (!base->schedule.taken) {
    memset(fix->counts, 0, (fix->plan.bins + FACTS) * sizeof *fix->counts);
    forget_extremes(fix->counts + fix->plan.bins);
  }
  for (int k = 0; k < fix->inputs.count; k++) {
    md_value *value = fix->inputs.values[k];
    YOKE_TRY(fix->of_atoms ? count_atoms(self, value) : count_globals(fix, value));
  }
  if (!schedule_advance(&base->schedule)) return YOKE_OK;

  YOKE_TRY(sum_up(self));
  YOKE_TRY(report_begin(self, &base->report));
  if (base->report.stream) write_output(fix, step);
  YOKE_TRY(md_flush_output(self));
  return archive_add(self, &base->archive, base->table, fix->plan.bins, fix->facts);
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  ave_histo *fix = self->state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "facts", YOKE_DOUBLE, fix->facts));
  YOKE_TRY(keep_numbers(self, checkpoint, "counts", &fix->counts, fix->plan.bins + FACTS));
  return averager_keep(self, checkpoint);
}

const md_style fix_ave_histo = {STYLE(MD_FIX, "ave/histo", ave_histo),
                                .create = create,
                                .prepare = prepare,
                                .destroy = destroy,
                                WATCHES_WITH(watch),
                                .table = averager_table,
                                .keep = keep};
