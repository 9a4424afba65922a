#include "backend/signature.h"

_Static_assert((int)YOKE_MAX_ARGUMENTS == (int)YOKE_MAX_PARAMETERS,
               "the dialect has the same limit");

static const char *const holdings[] = {[YOKE_HOLDS_32_BITS] = "32-bit integer",
                                       [YOKE_HOLDS_64_BITS] = "64-bit integer",
                                       [YOKE_HOLDS_FLOAT] = "float",
                                       [YOKE_HOLDS_DOUBLE] = "double"};

static uint32_t holding_of(yoke_type type) {
  switch (type) {
  case YOKE_INT32:
  case YOKE_UINT32: return YOKE_HOLDS_32_BITS;
  case YOKE_INT64:
  case YOKE_UINT64: return YOKE_HOLDS_64_BITS;
  case YOKE_FLOAT: return YOKE_HOLDS_FLOAT;
  case YOKE_DOUBLE: return YOKE_HOLDS_DOUBLE;
  default: return YOKE_HOLDS_OTHER;
  }
}

static bool is_real(uint32_t holds) { return holds >= YOKE_HOLDS_FLOAT; }

// Kernels move any rows as words, and read words as what they have put there.
static bool fits(uint32_t holds, const yoke_slot *slot) {
  if (!holds || !slot->holds || holds == slot->holds) return true;
  return !slot->value_bytes && !(is_real(holds) && is_real(slot->holds));
}

static yoke_status check_argument(yoke_error *error, const char *kernel, int position,
                                  const yoke_slot *slot, const yoke_parameter *given) {
  if (!slot->value_bytes && given->value)
    return yoke_fail(
        error, YOKE_FAILED,
        "argument %d of kernel '%s' is a value, but '%s' is a pointer and needs a buffer", position,
        kernel, slot->name);
  if (slot->value_bytes && !given->value)
    return yoke_fail(error, YOKE_FAILED,
                     "argument %d of kernel '%s' is a buffer, but '%s' needs a YOKE_VALUE",
                     position, kernel, slot->name);
  if (given->value && given->bytes != slot->value_bytes)
    return yoke_fail(error, YOKE_FAILED,
                     "argument %d of kernel '%s' has %zu bytes, but '%s' has %u: give YOKE_VALUE "
                     "the parameter's type",
                     position, kernel, given->bytes, slot->name, slot->value_bytes);
  const uint32_t holds = holding_of(given->type);
  if (!fits(holds, slot))
    return yoke_fail(
        error, YOKE_FAILED,
        "argument %d of kernel '%s' is of type %s, but '%s' of type %s: make them agree", position,
        kernel, holdings[holds], slot->name, holdings[slot->holds]);
  return YOKE_OK;
}

yoke_status yoke_signature_bind(yoke_error *error, const char *kernel,
                                const yoke_signature *signature, const yoke_launch *launch,
                                const void *arguments[YOKE_MAX_ARGUMENTS]) {
  if (launch->parameter_count != signature->slot_count)
    return yoke_fail(error, YOKE_FAILED, "kernel '%s' takes %d arguments, but was given %d", kernel,
                     signature->slot_count, launch->parameter_count);
  for (int i = 0; i < launch->parameter_count; i++) {
    const yoke_parameter *given = &launch->parameters[i];
    YOKE_TRY(check_argument(error, kernel, i + 1, &signature->slots[i], given));
    arguments[i] = given->value ? given->value : &given->address;
  }
  return YOKE_OK;
}

yoke_status yoke_table_check(yoke_error *error, const char *name, size_t room, size_t bytes) {
  if (!room) return yoke_fail(error, YOKE_FAILED, "there is no YOKE_TABLE '%s'", name);
  if (bytes > room)
    return yoke_fail(error, YOKE_FAILED, "table '%s' holds %zu bytes, but was given %zu", name,
                     room, bytes);
  return YOKE_OK;
}
