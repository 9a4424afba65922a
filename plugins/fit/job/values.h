// Reads what is nested in options, which the schema does not check. Errors name the line.
#ifndef FIT_JOB_VALUES_H
#define FIT_JOB_VALUES_H

#include <yoke/yoke.h>

#define FIT_REFUSE(stage, origin, format, ...)                                                     \
  yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s: " format, origin, ##__VA_ARGS__)

// A number or a formula as the user wrote it, and where. Both are NULL where it was left out.
typedef struct fit_text {
  const char *text, *origin;
} fit_text;

// These take NULL for a value that was left out, and leave their result as it is then.
// `what` names the value in messages.
int fit_value_count(const yoke_value *value);
const yoke_value *fit_value_find(const yoke_value *map, const char *key);
yoke_status fit_value_text(yoke_stage *stage, const yoke_value *value, const char *what,
                           fit_text *text);
yoke_status fit_value_flag(yoke_stage *stage, const yoke_value *value, const char *what,
                           bool *flag);
// `keys` ends with NULL; NULL allows any.
yoke_status fit_value_check_map(yoke_stage *stage, const yoke_value *value, const char *what,
                                const char *const *keys);
// A number, or a formula of numbers, `pi` and `inf`. It is never NaN.
yoke_status fit_text_number(yoke_stage *stage, fit_text text, const char *what, double *number);
yoke_status fit_value_number(yoke_stage *stage, const yoke_value *value, const char *what,
                             double *number);

// The length of the name, as formulas spell names, that `text` starts with.
size_t fit_name_length(const char *text);
bool fit_is_name(const char *text);
// In a list that ends with NULL: the index of `name` or -1, and the entry most like it.
int fit_name_index(const char *const *names, const char *name);
const char *fit_name_nearest(const char *const *names, const char *name);

// Points `array` to `count` zeroed items that the stage owns, or returns from the caller.
#define FIT_ALLOCATE(stage, array, count)                                                          \
  do {                                                                                             \
    (array) = yoke_stage_reserve(stage, count, sizeof(__typeof__(*(array))));                      \
    if (!(array)) return YOKE_FAILED;                                                              \
  } while (0)

#endif
