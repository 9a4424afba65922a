// Finds the fits of a series in the options, and their parameters in the files.
#include "series/state.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>
#include <zlib.h>

static yoke_status add_member(musr_series *series, const char *path, int run) {
  if (!path) return YOKE_FAILED;
  if (series->member_count == MUSR_MAX_MEMBERS)
    return yoke_stage_fail(series->stage, YOKE_BAD_INPUT,
                           "a series has at most %d fits; split it into several", MUSR_MAX_MEMBERS);
  const size_t size = strlen(path) + sizeof ":2147483647";
  char *label = yoke_stage_allocate(series->stage, size, 1);
  if (!label) return YOKE_FAILED;
  snprintf(label, size, run == MUSR_OWN_RUN ? "%s" : "%s:%d", path, run);
  series->members[series->member_count++] = (musr_member){.path = path, .run = run, .label = label};
  return YOKE_OK;
}

// An option that is one text, or a list.
static int count_texts(const yoke_value *value) {
  return yoke_value_text(value) ? 1 : yoke_value_count(value);
}

static const yoke_value *text_at(const yoke_value *value, int index) {
  return yoke_value_text(value) ? value : yoke_value_item(value, index);
}

static bool read_number(const char **text, long *number) {
  char *end = NULL;
  if (!isdigit((unsigned char)**text)) return false;
  *number = strtol(*text, &end, 10);
  *text = end;
  return *number <= INT32_MAX;
}

// "3110" or "3115-3120", which may also count down.
static yoke_status add_runs(musr_series *series, const char *path, const yoke_value *item) {
  const char *text = yoke_value_text(item), *at = text ? text : "";
  long first = 0, last = 0;
  bool valid = read_number(&at, &first);
  last = first;
  if (valid && *at == '-') valid = (at++, read_number(&at, &last));
  if (!valid || *at)
    return yoke_stage_fail(series->stage, YOKE_BAD_INPUT,
                           "%s: '%s' is no run number or range; write runs: [3110, 3115-3120]",
                           yoke_value_origin(item), text ? text : "a list");
  const long step = last < first ? -1 : 1;
  for (long run = first; run != last + step; run += step)
    YOKE_TRY(add_member(series, path, (int)run));
  return YOKE_OK;
}

int musr_name_index(const musr_series *series, const char *name) {
  int index = 0;
  while (index < series->name_count && strcmp(series->names[index], name) != 0) index++;
  return index;
}

static yoke_status add_names(musr_series *series, const musr_input *input) {
  for (int k = 0; k < input->parameter_count; k++) {
    const char *name = input->parameters[k].name;
    if (musr_name_index(series, name) < series->name_count) continue;
    if (series->name_count == MUSR_MAX_PARAMETERS)
      return yoke_stage_fail(series->stage, YOKE_BAD_INPUT,
                             "%s: a series has at most %d different parameters", input->path,
                             MUSR_MAX_PARAMETERS);
    char *copy = series->names[series->name_count++] = strdup(name);
    if (!copy) return yoke_stage_fail(series->stage, YOKE_FAILED, "out of host memory");
  }
  return YOKE_OK;
}

static yoke_status list_runs(musr_series *series, const char *path, const yoke_value *runs) {
  musr_input *input = NULL;
  YOKE_TRY(musr_input_read(series->stage, path, &input));
  yoke_status status = musr_check_template(series->stage, input);
  if (status == YOKE_OK) status = add_names(series, input);
  musr_input_free(input);
  YOKE_TRY(status);
  for (int i = 0; i < count_texts(runs); i++) YOKE_TRY(add_runs(series, path, text_at(runs, i)));
  return YOKE_OK;
}

// A file that cannot be read stays in the series, and is reported when its turn comes.
static yoke_status add_file(musr_series *series, const char *path) {
  musr_input *input = NULL;
  YOKE_TRY(add_member(series, path, MUSR_OWN_RUN));
  if (musr_input_read(series->stage, path, &input) != YOKE_OK) return YOKE_OK;
  series->members[series->member_count - 1].digest =
      (uint32_t)crc32_z(0, (const Bytef *)input->text, input->size);
  const yoke_status status = add_names(series, input);
  musr_input_free(input);
  return status;
}

static yoke_status list_files(musr_series *series, const yoke_value *inputs) {
  for (int i = 0; i < count_texts(inputs); i++) {
    const char *path = yoke_value_text(text_at(inputs, i));
    if (!path)
      return yoke_stage_fail(series->stage, YOKE_BAD_INPUT, "%s: `inputs` is a list of files",
                             yoke_value_origin(inputs));
    YOKE_TRY(add_file(series, yoke_stage_path(series->stage, "inputs", path)));
  }
  return YOKE_OK;
}

static bool has_stem(const musr_series *series, const char *path, size_t stem) {
  for (int member = 0; member < series->member_count; member++) {
    const char *other = series->members[member].path;
    if (strncmp(other, path, stem) == 0 && strcasecmp(other + stem, ".msr") == 0) return true;
  }
  return false;
}

// STEM.fit.msr, or a template's STEM.RUN.fit.msr, where STEM.msr is a member.
static bool is_result(const musr_series *series, const char *path) {
  static const char ending[] = ".fit.msr";
  if (strlen(path) < sizeof ending) return false;
  const size_t stem = strlen(path) - strlen(ending);
  if (strcmp(path + stem, ending) != 0) return false;
  size_t dot = stem - 1;
  while (dot > 0 && isdigit((unsigned char)path[dot])) dot--;
  return has_stem(series, path, stem) ||
         (path[dot] == '.' && dot + 1 < stem && has_stem(series, path, dot));
}

// The second time, *.msr also matches the first time's results, which would count each run twice.
static void drop_earlier_results(musr_series *series) {
  bool dropped[MUSR_MAX_MEMBERS] = {0};
  const int count = series->member_count;
  for (int member = 0; member < count; member++)
    dropped[member] = is_result(series, series->members[member].path);
  series->member_count = 0;
  for (int member = 0; member < count; member++)
    if (dropped[member])
      free(series->members[member].label);
    else
      series->members[series->member_count++] = series->members[member];
  if (series->member_count < count)
    yoke_stage_say(series->stage, "left out %d of the files: they are the results of others",
                   count - series->member_count);
}

yoke_status musr_list_members(musr_series *series) {
  yoke_stage *stage = series->stage;
  const yoke_value *input = yoke_stage_option(stage, "input");
  const yoke_value *inputs = yoke_stage_option(stage, "inputs");
  const yoke_value *runs = yoke_stage_option(stage, "runs");
  if (runs && (inputs || !input))
    return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s: `runs` needs one template, as `input`",
                           yoke_value_origin(runs));
  if (input && !runs) YOKE_TRY(add_file(series, yoke_value_text(input)));
  YOKE_TRY(runs ? list_runs(series, yoke_value_text(input), runs) : list_files(series, inputs));
  if (!runs && musr_mode_of(stage) == MUSR_FIT) drop_earlier_results(series);
  if (series->member_count) return YOKE_OK;
  return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s: the series is empty",
                         yoke_value_origin(runs ? runs : inputs));
}
