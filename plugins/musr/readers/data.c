// Looks up the histograms and columns that a RUN block names.
#include "readers/data.h"

#include <stdio.h>
#include <string.h>
#include <yoke/spelling.h>

enum { POST_PILEUP_OFFSET = 20 };

static int number_in_file(const char *format, int number) {
  if (strcasecmp(format, "ROOT-PPC") == 0 && number < POST_PILEUP_OFFSET)
    return number + POST_PILEUP_OFFSET;
  if (strcasecmp(format, "ROOT-NPP") == 0 && number > POST_PILEUP_OFFSET)
    return number - POST_PILEUP_OFFSET;
  return number;
}

// "1-8, 21-28"
static void list_numbers(const musr_data *data, char *list, size_t size) {
  const musr_histogram *all = data->histograms;
  for (int first = 0, last = 0; first < data->histogram_count; first = ++last) {
    while (last + 1 < data->histogram_count && all[last + 1].number == all[last].number + 1) last++;
    const size_t used = strlen(list);
    const char *comma = first ? ", " : "";
    if (last == first)
      snprintf(list + used, size - used, "%s%d", comma, all[first].number);
    else
      snprintf(list + used, size - used, "%s%d-%d", comma, all[first].number, all[last].number);
  }
}

yoke_status musr_data_histogram(yoke_stage *stage, const musr_data *data, const musr_source *source,
                                int number, const musr_histogram **histogram) {
  if (data->histogram_count == 0)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s:%d: %s holds x-y data, not histograms; use fittype 8", source->input,
                           source->line, data->path);
  number = number_in_file(source->format, number);
  for (int k = 0; k < data->histogram_count; k++) {
    *histogram = &data->histograms[k];
    if ((*histogram)->number == number) return YOKE_OK;
  }
  char list[256] = "";
  list_numbers(data, list, sizeof list);
  return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s:%d: %s has no histogram %d, only %s",
                         source->input, source->line, data->path, number, list);
}

static const musr_column *match(const musr_data *data, const char *word,
                                int (*compare)(const char *, const char *)) {
  for (int k = 0; k < data->column_count; k++)
    if (compare(data->columns[k].name, word) == 0) return &data->columns[k];
  for (int k = 0; k < data->column_count; k++)
    if (data->columns[k].label && compare(data->columns[k].label, word) == 0)
      return &data->columns[k];
  return NULL;
}

yoke_status musr_data_column(yoke_stage *stage, const musr_data *data, const musr_source *source,
                             const char *word, const musr_column **column) {
  if (data->column_count == 0)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s:%d: %s holds histograms, not x-y data; use fittype 0, 2 or 4",
                           source->input, source->line, data->path);
  char *end;
  const long number = strtol(word, &end, 10);
  if (end > word && !*end) {
    if (number < 1 || number > data->column_count)
      return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                             "%s:%d: %s has no column %s, only 1 to %d (errors do not count)",
                             source->input, source->line, data->path, word, data->column_count);
    *column = &data->columns[number - 1];
    return YOKE_OK;
  }
  *column = match(data, word, strcmp);
  if (!*column) *column = match(data, word, strcasecmp);
  if (*column) return YOKE_OK;
  const char *nearest = NULL;
  for (int k = 0; k < data->column_count; k++)
    nearest = yoke_spelling_nearer(word, nearest, data->columns[k].name);
  return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s:%d: %s has no column '%s'; did you mean '%s'?",
                         source->input, source->line, data->path, word, nearest);
}
