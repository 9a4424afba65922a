#include "ave_chunk.h"

static void destroy(md_instance *self) {
  ave_chunk *fix = self->state;
  averager_destroy(self);
  chunk_sums_free(&fix->sums);
  free(fix->quantities);
  free(fix->sample);
  free(fix->window);
}

static yoke_status begin_window(md_instance *self) {
  ave_chunk *fix = self->state;
  const schedule *plan = &fix->base.schedule;
  const history *memory = &fix->base.history;
  const int64_t last = md_state_of(self)->step + (plan->repeat - 1) * plan->every;
  if (memory->kind == AVE_ONE || !memory->outputs || !chunks_count(fix->chunks))
    YOKE_TRY(chunks_hold(fix->chunks, self, memory->kind == AVE_ONE ? last : INT64_MAX));
  const int64_t chunks = chunks_count(fix->chunks), size = chunks * (1 + fix->count);
  if (chunks == fix->sums.count) {
    memset(fix->window, 0, size * sizeof *fix->window);
    return YOKE_OK;
  }
  fix->sums.count = chunks;
  YOKE_TRY(renew_numbers(self, &fix->sample, size));
  return renew_numbers(self, &fix->window, size);
}

static yoke_status sum_quantity(md_instance *self, const quantity *summed, double *sums) {
  ave_chunk *fix = self->state;
  switch (summed->kind) {
  case NUMBER_DENSITY: memcpy(sums, fix->sample, fix->sums.count * sizeof *sums); return YOKE_OK;
  case MASS_DENSITY: return chunk_sums_of_mass(self, &fix->sums, sums);
  case TEMPERATURE: return chunk_sums_of_mvv(self, &fix->sums, fix->bias, sums);
  default: return chunk_sums_of(self, &fix->sums, summed->value, sums);
  }
}

// Turns sums over `samples` into what the quantities stand for.
static void normalise(md_instance *self, double *columns, double samples) {
  const ave_chunk *fix = self->state;
  const md_units *units = md_state_of(self)->units;
  const int64_t chunks = fix->sums.count;
  for (int64_t chunk = 0; chunk < chunks; chunk++) {
    const double atoms = columns[chunk];
    if (atoms == 0) continue;
    const double volume = chunks_volume(fix->chunks, chunk) * samples;
    const double freedom = samples * fix->chunk_freedom + fix->atom_freedom * atoms;
    const double divisors[] = {[NUMBER_DENSITY] = volume,
                               [MASS_DENSITY] = volume / units->density_per_mass_share,
                               [TEMPERATURE] = freedom * units->boltzmann / units->energy_per_mvv,
                               [PER_ATOM] = fix->norm == NORM_NONE ? 1 : atoms};
    for (int k = 0; k < fix->count; k++)
      columns[(k + 1) * chunks + chunk] /= divisors[fix->quantities[k].kind];
  }
}

static yoke_status add_sample(md_instance *self) {
  ave_chunk *fix = self->state;
  const int64_t chunks = fix->sums.count;
  YOKE_TRY(chunk_sums_begin(self, &fix->sums, fix->chunks, fix->sample));
  if (chunks_count(fix->chunks) != chunks)
    return md_give_up(self, "the number of chunks has changed within a window");
  for (int k = 0; k < fix->count; k++)
    YOKE_TRY(sum_quantity(self, &fix->quantities[k], fix->sample + (k + 1) * chunks));
  if (fix->norm != NORM_ALL) normalise(self, fix->sample, 1);
  for (int64_t k = 0; k < chunks * (1 + fix->count); k++) fix->window[k] += fix->sample[k];
  return YOKE_OK;
}

static yoke_status average(md_instance *self) {
  ave_chunk *fix = self->state;
  history *memory = &fix->base.history;
  const double samples = (double)fix->base.schedule.repeat;
  const int64_t chunks = fix->sums.count, size = chunks * (1 + fix->count);
  if (fix->norm == NORM_ALL) normalise(self, fix->window, samples);
  for (int64_t k = 0; k < (fix->norm == NORM_ALL ? chunks : size); k++) fix->window[k] /= samples;
  YOKE_TRY(history_add(self, memory, fix->window, size));
  YOKE_TRY(averager_resize(self, chunks));
  double *entry = fix->base.table;
  for (int64_t chunk = 0; chunk < chunks; chunk++) {
    for (int k = 0; k < fix->axes; k++) *entry++ = bins_middle(chunks_bins(fix->chunks), chunk, k);
    for (int k = 0; k <= fix->count; k++)
      *entry++ = memory->sums[k * chunks + chunk] / (double)memory->weight;
  }
  return YOKE_OK;
}

// As in LAMMPS, the total count is summed over the outputs that `ave` joins, and not averaged.
static void write_output(const ave_chunk *fix, int64_t step) {
  const report *file = &fix->base.report;
  double total = 0;
  for (int64_t chunk = 0; chunk < fix->sums.count; chunk++) total += fix->base.history.sums[chunk];
  fprintf(file->stream, "%" PRId64 " %" PRId64, step, fix->sums.count);
  report_exactly(file, total);
  fputc('\n', file->stream);
  for (int64_t chunk = 0; chunk < fix->sums.count; chunk++) {
    const double *row = fix->base.table + chunk * fix->base.archive.width;
    fprintf(file->stream, "  %" PRId64, chunk + 1);
    for (int k = 0; k <= fix->axes; k++) fprintf(file->stream, " %g", row[k]);
    report_values(file, row + fix->axes + 1, fix->count);
  }
}

static yoke_status watch(md_instance *self) {
  ave_chunk *fix = self->state;
  averager *base = &fix->base;
  const int64_t step = md_state_of(self)->step;
  if (!schedule_is_due(&base->schedule, md_state_of(self))) return YOKE_OK;
  if (!base->schedule.taken) YOKE_TRY(begin_window(self));
  YOKE_TRY(add_sample(self));
  if (!schedule_advance(&base->schedule)) return YOKE_OK;

  YOKE_TRY(average(self));
  YOKE_TRY(report_begin(self, &base->report));
  if (base->report.stream) write_output(fix, step);
  YOKE_TRY(md_flush_output(self));
  return archive_add(self, &base->archive, base->table, fix->sums.count, NULL);
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  ave_chunk *fix = self->state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "chunks", YOKE_INT64, fix->sums.count));
  const int64_t size = fix->sums.count * (1 + fix->count);
  if (yoke_checkpoint_restores(checkpoint)) YOKE_TRY(renew_numbers(self, &fix->sample, size));
  YOKE_TRY(keep_numbers(self, checkpoint, "window", &fix->window, size));
  return averager_keep(self, checkpoint);
}

const md_style fix_ave_chunk = {STYLE(MD_FIX, "ave/chunk", ave_chunk),
                                .create = ave_chunk_create,
                                .prepare = ave_chunk_prepare,
                                .destroy = destroy,
                                WATCHES_WITH(watch),
                                .table = averager_table,
                                .keep = keep};
