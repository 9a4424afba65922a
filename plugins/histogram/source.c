#include "source.h"

#include <inttypes.h>

// Enough teams to fill a large GPU several times over, each with enough to do.
enum { WISHED_TEAMS = 4096, LEAST_PER_TEAM = 2048, MOST_PER_TEAM = 1 << 30 };

// A number from 0, or x, y or z. Negative for anything else.
static int64_t index_of(const char *word) {
  if (word[0] >= 'x' && word[0] <= 'z' && !word[1]) return word[0] - 'x';
  char *end;
  const int64_t index = strtoll(word, &end, 10);
  return end > word && !*end ? index : -1;
}

static yoke_status choose_samples(yoke_stage *stage, int64_t width, histogram_source *source) {
  const yoke_value *option = yoke_stage_option(stage, "component");
  const char *word = yoke_value_text(option);
  const int64_t index = index_of(word);
  if (strcmp(word, "all") == 0)
    source->samples = (histogram_samples){.per_row = width, .stride = 1};
  else if (strcmp(word, "length") == 0)
    source->samples = (histogram_samples){.per_row = 1, .stride = width, .vector_size = width};
  else if (index >= 0 && index < width)
    source->samples = (histogram_samples){.per_row = 1, .stride = width, .offset = index};
  else
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s: %s has no component '%s'; write all, length, or an index from 0 "
                           "to %" PRId64,
                           yoke_value_origin(option), source->name, word, width - 1);
  return YOKE_OK;
}

yoke_status histogram_source_find(yoke_stage *stage, histogram_source *source) {
  source->name = yoke_option_text(stage, "buffer");
  YOKE_TRY(yoke_buffer_find(stage, source->name, &source->buffer));
  const yoke_buffer_spec *spec = yoke_buffer_describe(source->buffer);
  const size_t width = yoke_buffer_row_bytes(source->buffer) / yoke_type_size(spec->type);
  YOKE_TRY(choose_samples(stage, (int64_t)width, source));
  source->is_whole =
      spec->type != YOKE_FLOAT && spec->type != YOKE_DOUBLE && source->samples.vector_size <= 1;
  source->is_skipped = spec->replicated && yoke_comm_rank(yoke_stage_comm(stage)) > 0;
  return YOKE_OK;
}

histogram_sweep histogram_source_sweep(const histogram_source *source, int64_t team_overhead) {
  const int64_t rows = source->is_skipped ? 0 : yoke_buffer_rows(source->buffer);
  const int64_t count = rows * source->samples.per_row;
  int64_t per_team = (count / WISHED_TEAMS / LEAST_PER_TEAM + 1) * LEAST_PER_TEAM;
  while (per_team < 4 * team_overhead) per_team *= 2;
  if (per_team > MOST_PER_TEAM) per_team = MOST_PER_TEAM;

  // An empty range reaches a kernel as NULL. A counter is checked even if there are no rows.
  yoke_buffer *counter = source->is_skipped ? NULL : yoke_buffer_counter(source->buffer);
  histogram_sweep sweep = {
      .teams = count ? (count + per_team - 1) / per_team : counter != NULL,
      .values = YOKE_ROWS(source->buffer, YOKE_READ, 0, rows),
      .counter = YOKE_ROWS(counter ? counter : source->buffer, YOKE_READ, 0, counter != NULL),
      .samples = source->samples};
  sweep.samples.rows = rows;
  sweep.samples.per_team = per_team;
  return sweep;
}
