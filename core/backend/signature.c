#include "backend/signature.h"

_Static_assert((int)YOKE_MAX_ARGUMENTS == (int)YOKE_MAX_PARAMETERS,
               "the dialect has the same limit");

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
