// What a user wrote: scalars, lists and maps that remember where they came from.
#ifndef YOKE_JOB_VALUE_H
#define YOKE_JOB_VALUE_H

#include "base/arena.h"

typedef enum yoke_value_kind { YOKE_SCALAR, YOKE_LIST, YOKE_MAP } yoke_value_kind;

typedef struct yoke_entry {
  const yoke_value *key; // NULL in a list
  const yoke_value *value;
} yoke_entry;

// A value never changes once it is built, so several parents may share it.
struct yoke_value {
  const yoke_services *services;
  yoke_value_kind kind;
  const char *origin;
  const char *text; // NULL unless it is a scalar
  bool is_null;     // nothing, `~` or `null`, without quotes
  yoke_entry *entries;
  int count, capacity;
};

// Neither copies its strings. NULL where memory runs out.
yoke_value *yoke_value_create(yoke_arena *arena, yoke_value_kind kind, const char *origin);
yoke_value *yoke_value_create_scalar(yoke_arena *arena, const char *text, const char *origin);
yoke_status yoke_value_append(yoke_value *parent, yoke_arena *arena, yoke_entry entry);

// NULL where the map lacks the key.
const yoke_value *yoke_value_find(const yoke_value *map, const char *key);

// Numbers count by their values, so 2 equals 2.0.
bool yoke_values_equal(const yoke_value *one, const yoke_value *other);

// False, and nothing stored, where the value is not of that type.
bool yoke_value_to_flag(const yoke_value *value, bool *flag);
bool yoke_value_to_integer(const yoke_value *value, int64_t *integer);
bool yoke_value_to_real(const yoke_value *value, double *real);

#endif
