// fix ave/correlate: a row for each delay, with that delay, the number of products, and then their
// mean for each pair of inputs.
#include "averager.h"

enum { DELAY, PRODUCTS, FIRST_PAIR };

// Which of the pairs (i, j) it has, where i is the earlier sample.
typedef struct pairing {
  const char *name;
  bool below, diagonal, above;
} pairing;

static const pairing PAIRINGS[] = {{"auto", .diagonal = true},
                                   {"upper", .above = true},
                                   {"lower", .below = true},
                                   {"auto/upper", .diagonal = true, .above = true},
                                   {"auto/lower", .below = true, .diagonal = true},
                                   {"full", true, true, true},
                                   {0}};

typedef struct ave_correlate {
  averager base;
  inputs inputs;
  const pairing *pairing;
  double prefactor;
  int pair_count;
  struct pair {
    int earlier, later;
  } * pairs;
  double *samples;     // a ring of Nrepeat rows
  int64_t newest, run; // its latest row, and how many rows up to that are in step
  int64_t sampled_at;
  double *sums; // laid out as the table
} ave_correlate;

static yoke_status take_keyword(md_instance *self, md_words *words) {
  enum { TYPE, PREFACTOR, OWN };
  ave_correlate *fix = self->state;
  int keyword = 0, type = 0;
  YOKE_TRY(averager_take_keyword(self, words,
                                 MD_CHOICES("type", "prefactor", "ave", "start", REPORT_KEYWORDS),
                                 OWN, &keyword));
  if (fix->base.history.kind == AVE_WINDOW) return md_refuse(words, "ave must be one or running");
  if (keyword == PREFACTOR) return md_words_real(words, "the prefactor", &fix->prefactor);
  if (keyword != TYPE) return YOKE_OK;
  YOKE_TRY(md_words_entry(words, "type", PAIRINGS, sizeof *PAIRINGS, &type));
  fix->pairing = &PAIRINGS[type];
  return YOKE_OK;
}

static yoke_status list_pairs(md_instance *self) {
  ave_correlate *fix = self->state;
  const pairing *has = fix->pairing;
  const int64_t count = fix->inputs.count;
  const int64_t pairs = has->diagonal * count + (has->below + has->above) * count * (count - 1) / 2;
  YOKE_TRY(archive_create(self, &fix->base.archive, FIRST_PAIR + pairs, 0));
  fix->pairs = yoke_stage_allocate(self->stage, pairs, sizeof *fix->pairs);
  if (!fix->pairs) return YOKE_FAILED;
  for (int i = 0; i < count; i++)
    for (int j = 0; j < count; j++)
      if (j < i ? has->below : j > i ? has->above : has->diagonal)
        fix->pairs[fix->pair_count++] = (struct pair){i, j};
  return YOKE_OK;
}

// As in LAMMPS, the titles of the two lower triangles lack the last pair of each row.
static bool has_title(const pairing *has, struct pair pair) {
  return !has->below || has->above || pair.later < pair.earlier - !has->diagonal;
}

static yoke_status write_titles(md_instance *self) {
  ave_correlate *fix = self->state;
  report *file = &fix->base.report;
  md_value *const *values = fix->inputs.values;
  YOKE_TRY(report_open(self, file));
  if (report_needs_title(file, 0))
    fprintf(file->stream, "# Time-correlated data for fix %s\n", self->id);
  if (report_needs_title(file, 1)) fputs("# Timestep Number-of-time-windows\n", file->stream);
  if (report_needs_title(file, 2)) {
    fputs("# Index TimeDelta Ncount", file->stream);
    for (const struct pair *pair = fix->pairs; pair < fix->pairs + fix->pair_count; pair++)
      if (has_title(fix->pairing, *pair))
        fprintf(file->stream, " %s*%s", md_value_name(values[pair->earlier]),
                md_value_name(values[pair->later]));
    fputc('\n', file->stream);
  }
  return report_end_titles(self, file);
}

static yoke_status make_tables(md_instance *self) {
  ave_correlate *fix = self->state;
  averager *base = &fix->base;
  const int64_t rows = base->schedule.repeat;
  const int width = base->archive.width;
  self->results =
      (md_results){.has_table = true, .columns = width, .every = base->schedule.frequency};
  YOKE_TRY(averager_resize(self, rows));
  for (int64_t row = 0; row < rows; row++)
    base->table[row * width + DELAY] = (double)(row * base->schedule.every);
  base->archive.has_axis = true;
  base->archive.signal = fix->pair_count ? FIRST_PAIR : PRODUCTS;
  archive_label(&base->archive, DELAY, "TimeDelta", NULL);
  archive_label(&base->archive, PRODUCTS, "Ncount", NULL);
  YOKE_TRY(renew_numbers(self, &fix->sums, rows * width));
  return renew_numbers(self, &fix->samples, rows * fix->inputs.count);
}

static yoke_status create(md_instance *self, md_words *words) {
  ave_correlate *fix = self->state;
  *fix = (ave_correlate){.pairing = PAIRINGS, .prefactor = 1, .sampled_at = -1};
  const int shared = lies_ahead(words, "ave", "running") ? INT32_MAX : 1;
  YOKE_TRY(schedule_take(words, shared, &fix->base.schedule));
  YOKE_TRY(md_take_values(self, words, MD_SCALAR, &fix->inputs.values, &fix->inputs.count));
  while (md_words_left(words)) YOKE_TRY(take_keyword(self, words));
  YOKE_TRY(list_pairs(self));
  YOKE_TRY(make_tables(self));
  return write_titles(self);
}

static yoke_status prepare(md_instance *self) {
  ave_correlate *fix = self->state;
  YOKE_TRY(inputs_describe(self, &fix->inputs, fix->base.schedule.every, NULL));
  const char *factor = fix->inputs.unit;
  char name[COLUMN_NAME_BYTES], unit[COLUMN_NAME_BYTES] = "1";
  if (factor && strcmp(factor, "1") != 0 && fix->prefactor == 1)
    snprintf(unit, sizeof unit, "(%s)^2", factor);
  for (int k = 0; k < fix->pair_count; k++) {
    snprintf(name, sizeof name, "%s*%s", md_value_name(fix->inputs.values[fix->pairs[k].earlier]),
             md_value_name(fix->inputs.values[fix->pairs[k].later]));
    archive_label(&fix->base.archive, FIRST_PAIR + k, name, unit);
  }
  return YOKE_OK;
}

static void destroy(md_instance *self) {
  const ave_correlate *fix = self->state;
  averager_destroy(self);
  free(fix->pairs);
  free(fix->samples);
  free(fix->sums);
}

// Of the newest sample with itself and all earlier ones.
static void add_products(ave_correlate *fix) {
  const int64_t ring = fix->base.schedule.repeat, count = fix->inputs.count;
  const double *later = fix->samples + fix->newest * count;
  for (int64_t delay = 0; delay < fix->run; delay++) {
    const double *earlier = fix->samples + (fix->newest - delay + ring) % ring * count;
    double *sums = fix->sums + delay * fix->base.archive.width;
    sums[PRODUCTS]++;
    for (int k = 0; k < fix->pair_count; k++)
      sums[FIRST_PAIR + k] += earlier[fix->pairs[k].earlier] * later[fix->pairs[k].later];
  }
}

static void average(ave_correlate *fix) {
  const int width = fix->base.archive.width;
  const int64_t rows = fix->base.schedule.repeat;
  for (int64_t row = 0; row < rows; row++) {
    const double *sums = fix->sums + row * width;
    double *means = fix->base.table + row * width;
    means[PRODUCTS] = sums[PRODUCTS];
    for (int k = FIRST_PAIR; k < width; k++)
      means[k] = sums[PRODUCTS] > 0 ? fix->prefactor * sums[k] / sums[PRODUCTS] : 0;
  }
  if (fix->base.history.kind == AVE_RUNNING) return;
  // The next window starts with the sample that ends this one.
  memset(fix->sums, 0, rows * width * sizeof *fix->sums);
  fix->run = 1;
  add_products(fix);
}

static void write_output(const ave_correlate *fix, int64_t step) {
  const averager *base = &fix->base;
  FILE *stream = base->report.stream;
  fprintf(stream, "%" PRId64 " %" PRId64 "\n", step, base->schedule.repeat);
  for (int64_t row = 0; row < base->schedule.repeat; row++) {
    const double *means = base->table + row * base->archive.width;
    fprintf(stream, "%" PRId64 " %.0f %.0f", row + 1, means[DELAY], means[PRODUCTS]);
    for (int k = 0; k < fix->pair_count; k++)
      fprintf(stream, means[PRODUCTS] > 0 ? " %g" : " %.1f", means[FIRST_PAIR + k]);
    fputc('\n', stream);
  }
}

static yoke_status watch(md_instance *self) {
  ave_correlate *fix = self->state;
  averager *base = &fix->base;
  const schedule *plan = &base->schedule;
  const int64_t step = md_state_of(self)->step;
  if (md_state_of(self)->resuming) return YOKE_OK;
  if (step % plan->every || step < plan->start || step == fix->sampled_at) return YOKE_OK;
  if (step != fix->sampled_at + plan->every) fix->run = 0;
  fix->sampled_at = step;
  fix->newest = (fix->newest + 1) % plan->repeat;
  fix->run += fix->run < plan->repeat;
  YOKE_TRY(inputs_read_scalars(&fix->inputs, fix->samples + fix->newest * fix->inputs.count));
  add_products(fix);
  if (step % plan->frequency) return YOKE_OK;

  average(fix);
  YOKE_TRY(report_begin(self, &base->report));
  if (base->report.stream) write_output(fix, step);
  YOKE_TRY(md_flush_output(self));
  return archive_add(self, &base->archive, base->table, plan->repeat, NULL);
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  ave_correlate *fix = self->state;
  const int64_t rows = fix->base.schedule.repeat;
  YOKE_TRY(YOKE_KEEP(checkpoint, "newest", YOKE_INT64, fix->newest));
  YOKE_TRY(YOKE_KEEP(checkpoint, "run", YOKE_INT64, fix->run));
  YOKE_TRY(YOKE_KEEP(checkpoint, "sampled_at", YOKE_INT64, fix->sampled_at));
  YOKE_TRY(keep_numbers(self, checkpoint, "samples", &fix->samples, rows * fix->inputs.count));
  YOKE_TRY(keep_numbers(self, checkpoint, "sums", &fix->sums, rows * fix->base.archive.width));
  return averager_keep(self, checkpoint);
}

const md_style fix_ave_correlate = {STYLE(MD_FIX, "ave/correlate", ave_correlate),
                                    .create = create,
                                    .prepare = prepare,
                                    .destroy = destroy,
                                    WATCHES_WITH(watch),
                                    .table = averager_table,
                                    .keep = keep};
