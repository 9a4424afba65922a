// The options `profile` and `scan`, which name the fit's parameters.
#include "job/reader.h"

#include <math.h>

enum { DEFAULT_SCAN_POINTS = 21, MAX_SCAN_POINTS = 100000 };

// "n" also stands for every set's own "SET.n".
static bool is_named(const fit_parameter *parameter, const char *name) {
  const char *dot = strrchr(parameter->name, '.');
  return strcmp(parameter->name, name) == 0 || (dot && strcmp(dot + 1, name) == 0);
}

static yoke_status refuse_unknown(const fit_reader *reader, fit_text name) {
  const char *nearest = NULL;
  for (int k = 0; k < reader->problem->parameter_count; k++)
    nearest = yoke_spelling_nearer(name.text, nearest, reader->problem->parameters[k].name);
  return FIT_REFUSE(reader->stage, name.origin,
                    "there is no parameter '%.80s'; the nearest is '%s'", name.text, nearest);
}

static yoke_status read_profile(fit_reader *reader, const yoke_value *value) {
  fit_problem *problem = reader->problem;
  fit_text name = {"", ""};
  YOKE_TRY(fit_value_text(reader->stage, value, "profile", &name));
  int found = 0, unfixed = 0;
  for (int k = 0; k < problem->parameter_count; k++) {
    if (strcmp(name.text, "all") != 0 && !is_named(&problem->parameters[k], name.text)) continue;
    problem->profiled[k] = !problem->parameters[k].fixed;
    unfixed += problem->profiled[k];
    found++;
  }
  if (!found) return refuse_unknown(reader, name);
  if (unfixed) return YOKE_OK;
  return FIT_REFUSE(reader->stage, name.origin, "'%s' is fixed, so it has no profile", name.text);
}

yoke_status fit_read_profiles(fit_reader *reader) {
  const yoke_value *names = yoke_stage_option(reader->stage, "profile");
  if (!names || (!yoke_value_text(names) && !yoke_value_count(names))) return YOKE_OK;
  FIT_ALLOCATE(reader->stage, reader->problem->profiled, reader->problem->parameter_count);
  if (yoke_value_text(names)) return read_profile(reader, names);
  for (int i = 0; i < yoke_value_count(names); i++)
    YOKE_TRY(read_profile(reader, yoke_value_item(names, i)));
  return YOKE_OK;
}

static yoke_status read_end(yoke_stage *stage, const yoke_value *map, const char *key,
                            const fit_parameter *parameter, double *end) {
  const yoke_value *value = fit_value_find(map, key);
  *end = NAN;
  if (!value && !parameter->fixed) return YOKE_OK;
  if (!value)
    return FIT_REFUSE(stage, yoke_value_origin(map), "'%s' is fixed, so its scan needs `%s`",
                      parameter->name, key);
  YOKE_TRY(fit_value_number(stage, value, key, end));
  if (isfinite(*end) && *end >= parameter->lower && *end <= parameter->upper) return YOKE_OK;
  return FIT_REFUSE(stage, yoke_value_origin(value),
                    "the scan of '%s' must stay finite and within its bounds [%.15g, %.15g]",
                    parameter->name, parameter->lower, parameter->upper);
}

static yoke_status read_scan(const fit_reader *reader, const char *name, const yoke_value *map,
                             fit_scan_request *scan) {
  static const char *const keys[] = {"from", "to", "points", "slice", NULL};
  yoke_stage *stage = reader->stage;
  const fit_parameter *parameters = reader->problem->parameters;
  while (strcmp(parameters[scan->parameter].name, name) != 0)
    if (++scan->parameter == reader->problem->parameter_count)
      return refuse_unknown(reader, (fit_text){name, yoke_value_origin(map)});
  YOKE_TRY(fit_value_check_map(stage, map, "a scan", keys));
  YOKE_TRY(read_end(stage, map, "from", &parameters[scan->parameter], &scan->from));
  YOKE_TRY(read_end(stage, map, "to", &parameters[scan->parameter], &scan->to));
  const yoke_value *points = fit_value_find(map, "points");
  const int64_t count = points ? yoke_value_integer(points) : DEFAULT_SCAN_POINTS;
  if (count < 2 || count > MAX_SCAN_POINTS)
    return FIT_REFUSE(stage, yoke_value_origin(map), "'points' must be an integer from 2 to %d",
                      MAX_SCAN_POINTS);
  scan->points = (int)count;
  return fit_value_flag(stage, fit_value_find(map, "slice"), "slice", &scan->slice);
}

yoke_status fit_read_scans(fit_reader *reader) {
  fit_problem *problem = reader->problem;
  const yoke_value *map = yoke_stage_option(reader->stage, "scan");
  problem->scan_count = fit_value_count(map);
  FIT_ALLOCATE(reader->stage, problem->scans, problem->scan_count);
  for (int i = 0; i < problem->scan_count; i++)
    YOKE_TRY(
        read_scan(reader, yoke_value_key(map, i), yoke_value_item(map, i), &problem->scans[i]));
  return YOKE_OK;
}
