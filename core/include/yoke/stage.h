// A stage is one use of a plugin in a job: its options, messages, children and interfaces.
#ifndef YOKE_STAGE_H
#define YOKE_STAGE_H

#include <yoke/base.h>

typedef enum yoke_precision {
  YOKE_PRECISION_DEFAULT, // the user did not say
  YOKE_PRECISION_MIXED,
  YOKE_PRECISION_DOUBLE
} yoke_precision;

YOKE_API const char *yoke_stage_name(const yoke_stage *stage);
YOKE_API yoke_comm *yoke_stage_comm(yoke_stage *stage);
YOKE_API yoke_precision yoke_stage_precision(const yoke_stage *stage);
// The back end that runs the kernels: "cuda", "hip", "cpu" or "check".
YOKE_API const char *yoke_stage_device(const yoke_stage *stage);

// True under `yoke check`: `create` should build all its programs, and nothing will run.
YOKE_API bool yoke_stage_only_checks(const yoke_stage *stage);

// True under --reproducible. A plugin that asks in `create` either gives the same bits on any
// number of ranks, or says where it does not. Of other stages, yoke says that they are not covered.
YOKE_API bool yoke_stage_reproducible(yoke_stage *stage);

// Records why the stage fails; use yoke_stage_fail. The job prints one message, whichever ranks
// fail. A later message replaces an earlier one, so it can add context to yoke_stage_error.
YOKE_API void yoke_stage_vfail(yoke_stage *stage, const char *format, va_list values);
// The latest message; it holds until the next failure.
YOKE_API const char *yoke_stage_error(const yoke_stage *stage);

// Prints a line on stderr from the stage's first rank; use yoke_stage_say.
YOKE_API void yoke_stage_vsay(yoke_stage *stage, const char *format, va_list values);

// Feeds the progress line, which appears on long runs only. Cheap enough to call at every step.
// `done` equal to `total` ends the line; `unit` ("steps") must outlive it.
YOKE_API void yoke_stage_progress(yoke_stage *stage, int64_t done, int64_t total, const char *unit);

// A stage for a piece of work that this rank does alone, with the options of `stage`. `name` starts
// its messages. It has no place in the output and no progress line. Closing it, which must be done
// before `stage` ends, frees all that it owns.
YOKE_API yoke_status yoke_stage_open_solo(yoke_stage *stage, const char *name, yoke_stage **solo);
YOKE_API void yoke_stage_close_solo(yoke_stage *solo);

// An option, checked against the schema, or NULL where it is unset and has no default.
// A name that the schema lacks counts as unset, and fails `yoke plugins --test`.
YOKE_API const yoke_value *yoke_stage_option(yoke_stage *stage, const char *name);
// For `create`. An option that the user has left out takes the value that the earlier stage `other`
// has for it, if any. One that the user has given stays, with a note where the two differ.
YOKE_API yoke_status yoke_stage_adopt_option(yoke_stage *stage, const char *name,
                                             const char *other);
// A path from within a list or a map option, resolved as that option would be if it were a path.
// It lasts as long as the stage. NULL on failure (YOKE_FAILED).
YOKE_API const char *yoke_stage_path(yoke_stage *stage, const char *option, const char *path);
// What a value that is not of that type gives: false, 0 and NaN.
YOKE_API bool yoke_value_flag(const yoke_value *value);
YOKE_API int64_t yoke_value_integer(const yoke_value *value);
YOKE_API double yoke_value_real(const yoke_value *value);
// The text of any scalar; NULL for a list or a map.
YOKE_API const char *yoke_value_text(const yoke_value *value);
// The entries of a list or a map, and the keys of a map, in the user's order. `index` is below the
// count.
YOKE_API int yoke_value_count(const yoke_value *value);
YOKE_API const yoke_value *yoke_value_item(const yoke_value *value, int index);
YOKE_API const char *yoke_value_key(const yoke_value *value, int index);
// Where the user wrote it, to start a message with: "job.yaml:7".
YOKE_API const char *yoke_value_origin(const yoke_value *value);

// The values of options of these types. One that is unset gives false, 0 or NULL.
YOKE_API bool yoke_option_flag(yoke_stage *stage, const char *name);
YOKE_API int64_t yoke_option_integer(yoke_stage *stage, const char *name);
YOKE_API double yoke_option_real(yoke_stage *stage, const char *name);
YOKE_API const char *yoke_option_text(yoke_stage *stage, const char *name);

// For parents: the first step after `step` at which a child is due, or INT64_MAX.
YOKE_API int64_t yoke_stage_next_due(const yoke_stage *stage, int64_t step);
// Collective. Runs the children whose `every` divides `step`, except one that last ran at `step`.
YOKE_API yoke_status yoke_stage_run_children(yoke_stage *stage, int64_t step);
// For a buffer that is costly to fill: whether a child that is due at `step`, or a stage under
// that, has found it.
YOKE_API bool yoke_stage_child_reads(const yoke_stage *stage, const char *name, int64_t step);
// Whether the stage stands under another's `each`.
YOKE_API bool yoke_stage_is_child(const yoke_stage *stage);
// NULL for a stage of the job's list.
YOKE_API const char *yoke_stage_parent_name(const yoke_stage *stage);
// For children: the parent's step.
YOKE_API int64_t yoke_stage_step(const yoke_stage *stage);

// When a stage that is not among the writer's descendants gets to read a buffer.
typedef enum yoke_reading {
  YOKE_READ_MEANWHILE, // between the writer's runs, since both stand under one stage
  YOKE_READ_AFTERWARDS // once the writer has finished
} yoke_reading;

// For a stage whose buffers hold a batch at a time, once all stages are created: the name of one
// that has found its buffer `name` and reads it then, or NULL.
YOKE_API const char *yoke_stage_reader(const yoke_stage *stage, const char *name,
                                       yoke_reading when);

// Offers a table of functions to other stages, from `create`. The table is not copied.
YOKE_API yoke_status yoke_stage_offer(yoke_stage *stage, const char *name, int version,
                                      const void *table);
// The table that the nearest ancestor, or else the latest earlier stage, offers with at least this
// version. NULL, with a message about bad input recorded, where there is none.
YOKE_API const void *yoke_stage_interface(yoke_stage *stage, const char *name, int version);
// Collective. The tables that the descriptors of the job's plugins, and of all others on the plugin
// path, list under `offers` with this name and at least this version. The list ends with NULL and
// lasts as long as the stage. Files that do not load are passed over; ranks that differ are
// refused.
YOKE_API yoke_status yoke_stage_collect_offers(yoke_stage *stage, const char *name, int version,
                                               const void *const **tables);
// To end a message about something that no plugin offers: for each file that was passed over, a
// line break and why. It is empty if all loaded.
YOKE_API const char *yoke_stage_passed_over(const yoke_stage *stage);

// Zeroed host memory that the stage owns, for a plugin's state and whatever lasts as long, and a
// text in such memory; use yoke_stage_format. Both give NULL on failure (YOKE_FAILED).
YOKE_API void *yoke_stage_reserve(yoke_stage *stage, size_t count, size_t size);
YOKE_API const char *yoke_stage_vformat(yoke_stage *stage, const char *format, va_list values);

static inline YOKE_PRINTF(2, 3) const
    char *yoke_stage_format(yoke_stage *stage, const char *format, ...) {
  va_list values;
  va_start(values, format);
  const char *text = yoke_stage_vformat(stage, format, values);
  va_end(values);
  return text;
}

static inline YOKE_PRINTF(2, 3) void yoke_stage_set_error(yoke_stage *stage, const char *format,
                                                          ...) {
  va_list values;
  va_start(values, format);
  yoke_stage_vfail(stage, format, values);
  va_end(values);
}

// return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s:%d: ...", file, line);
// A macro, so that static analysers see the status that it yields.
#define yoke_stage_fail(stage, status, ...) (yoke_stage_set_error(stage, __VA_ARGS__), (status))

static inline YOKE_PRINTF(2, 3) void yoke_stage_say(yoke_stage *stage, const char *format, ...) {
  va_list values;
  va_start(values, format);
  yoke_stage_vsay(stage, format, values);
  va_end(values);
}

// Zeroed host memory for the caller to free(), or NULL with the message recorded.
static inline void *yoke_stage_allocate(yoke_stage *stage, size_t count, size_t size) {
  void *memory = calloc(count ? count : 1, size);
  if (!memory)
    yoke_stage_set_error(stage, "out of host memory for %zu items of %zu bytes", count, size);
  return memory;
}

#endif
