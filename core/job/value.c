#include "job/value.h"

#include "base/services.h"

#include <errno.h>
#include <math.h>
#include <strings.h>

yoke_value *yoke_value_create(yoke_arena *arena, yoke_value_kind kind, const char *origin) {
  yoke_value *value = yoke_arena_allocate(arena, 1, sizeof *value);
  if (value) *value = (yoke_value){.services = &yoke_core_services, .kind = kind, .origin = origin};
  return value;
}

yoke_value *yoke_value_create_scalar(yoke_arena *arena, const char *text, const char *origin) {
  yoke_value *value = yoke_value_create(arena, YOKE_SCALAR, origin);
  if (value) value->text = text;
  return value;
}

yoke_status yoke_value_append(yoke_value *parent, yoke_arena *arena, yoke_entry entry) {
  if (parent->count == parent->capacity) {
    const int capacity = 2 * parent->capacity + 4;
    yoke_entry *entries = yoke_arena_allocate(arena, capacity, sizeof *entries);
    if (!entries) return YOKE_FAILED;
    for (int i = 0; i < parent->count; i++) entries[i] = parent->entries[i];
    parent->entries = entries;
    parent->capacity = capacity;
  }
  parent->entries[parent->count++] = entry;
  return YOKE_OK;
}

const yoke_value *yoke_value_find(const yoke_value *map, const char *key) {
  for (int i = 0; i < map->count; i++)
    if (strcmp(map->entries[i].key->text, key) == 0) return map->entries[i].value;
  return NULL;
}

bool yoke_value_to_flag(const yoke_value *value, bool *flag) {
  static const char *const words[] = {"false", "true", "no", "yes", "off", "on"};
  for (int i = 0; value->text && i < YOKE_COUNT(words); i++) {
    if (strcasecmp(value->text, words[i]) != 0) continue;
    *flag = i % 2;
    return true;
  }
  return false;
}

bool yoke_value_to_real(const yoke_value *value, double *real) {
  if (!value->text) return false;
  char *end;
  const double number = strtod(value->text, &end);
  if (end == value->text || *end || !isfinite(number)) return false;
  *real = number;
  return true;
}

bool yoke_value_to_integer(const yoke_value *value, int64_t *integer) {
  if (!value->text) return false;
  char *end;
  errno = 0;
  const int64_t whole = strtoll(value->text, &end, 10);
  if (end != value->text && !*end && !errno) {
    *integer = whole;
    return true;
  }
  // Counts are often written as 1e6. Beyond 2^53 the digits typed might not be the number meant.
  double real;
  if (!yoke_value_to_real(value, &real) || real != trunc(real) || fabs(real) > 0x1p53) return false;
  *integer = (int64_t)real;
  return true;
}

bool yoke_value_flag(const yoke_value *value) {
  bool flag;
  return yoke_value_to_flag(value, &flag) && flag;
}

int64_t yoke_value_integer(const yoke_value *value) {
  int64_t integer;
  return yoke_value_to_integer(value, &integer) ? integer : 0;
}

double yoke_value_real(const yoke_value *value) {
  double real;
  return yoke_value_to_real(value, &real) ? real : NAN;
}

const char *yoke_value_text(const yoke_value *value) { return value->text; }

int yoke_value_count(const yoke_value *value) { return value->count; }

const yoke_value *yoke_value_item(const yoke_value *value, int index) {
  return index >= 0 && index < value->count ? value->entries[index].value : NULL;
}

const char *yoke_value_key(const yoke_value *value, int index) {
  if (value->kind != YOKE_MAP || !yoke_value_item(value, index)) return NULL;
  return value->entries[index].key->text;
}

const char *yoke_value_origin(const yoke_value *value) { return value->origin; }

bool yoke_values_equal(const yoke_value *one, const yoke_value *other) {
  if (!one || !other) return one == other;
  double own, others;
  if (yoke_value_to_real(one, &own) && yoke_value_to_real(other, &others)) return own == others;
  if (one->kind != other->kind || one->count != other->count) return false;
  for (int k = 0; k < one->count; k++)
    if (!yoke_values_equal(one->entries[k].key, other->entries[k].key) ||
        !yoke_values_equal(one->entries[k].value, other->entries[k].value))
      return false;
  return one->kind != YOKE_SCALAR || strcmp(one->text, other->text) == 0;
}
