#include "engine/atoms.h"

#include <inttypes.h>
#include <stdio.h>

// Neighbour lists hold 32-bit indices of a rank's atoms and ghosts.
static const int64_t MAX_ATOMS_PER_RANK = 1000000000;

static yoke_status create_column(md_atoms *atoms, const char *name, yoke_type type, int width,
                                 const char *unit, yoke_buffer **buffer) {
  return yoke_buffer_create(
      atoms->stage,
      YOKE_SPEC(yoke_buffer_spec, .name = name, .type = type, .row_shape = {width}, .unit = unit),
      buffer);
}

yoke_status md_atoms_create(md_atoms *atoms, yoke_stage *stage, const md_units *units) {
  *atoms = (md_atoms){.stage = stage};
  YOKE_TRY(create_column(atoms, "position", YOKE_DOUBLE, 3, units->length, &atoms->position));
  YOKE_TRY(create_column(atoms, "velocity", YOKE_DOUBLE, 3, units->velocity, &atoms->velocity));
  YOKE_TRY(create_column(atoms, "force", YOKE_DOUBLE, 3, units->force, &atoms->force));
  YOKE_TRY(create_column(atoms, "id", YOKE_INT64, 0, NULL, &atoms->id));
  YOKE_TRY(create_column(atoms, "type", YOKE_INT32, 0, NULL, &atoms->type));
  YOKE_TRY(create_column(atoms, "image", YOKE_INT32, 3, NULL, &atoms->image));
  YOKE_TRY(create_column(atoms, "groups", YOKE_UINT32, 0, NULL, &atoms->groups));
  yoke_buffer *const carried[] = {atoms->position, atoms->velocity, atoms->id,
                                  atoms->type,     atoms->image,    atoms->groups};
  for (int k = 0; k < YOKE_COUNT(carried); k++) YOKE_TRY(md_atoms_add_array(atoms, carried[k]));
  return YOKE_OK;
}

// On the device, so that an array which the host never looks at needs no host memory.
static yoke_status resize_with_zeros(md_array *array, int64_t count) {
  const int64_t had = yoke_buffer_rows(array->buffer);
  YOKE_TRY(yoke_buffer_resize(array->buffer, count));
  if (count <= had) return YOKE_OK;
  YOKE_TRY(yoke_buffer_reset(array->twin, count - had));
  YOKE_TRY(yoke_buffer_zero(array->twin));
  return yoke_buffer_copy(array->buffer, had, array->twin, 0, count - had);
}

yoke_status md_atoms_add_array(md_atoms *atoms, yoke_buffer *buffer) {
  yoke_buffer_spec spec = *yoke_buffer_describe(buffer);
  if (atoms->array_count == MD_MAX_ARRAYS)
    return yoke_stage_fail(atoms->stage, YOKE_BAD_INPUT, "md carries at most %d per-atom arrays",
                           MD_MAX_ARRAYS);
  if (spec.replicated || spec.storage != YOKE_MIRRORED || yoke_buffer_row_bytes(buffer) % 4)
    return yoke_stage_fail(atoms->stage, YOKE_FAILED,
                           "the per-atom array '%s' must be partitioned and mirrored, with rows of "
                           "a multiple of 4 bytes",
                           spec.name);
  char name[64];
  snprintf(name, sizeof name, "twin %d", atoms->array_count);
  spec.struct_size = sizeof spec;
  spec.name = name;
  spec.rows = 0;
  md_array *array = &atoms->arrays[atoms->array_count];
  YOKE_TRY(yoke_buffer_create(atoms->stage, &spec, &array->twin));
  array->buffer = buffer;
  atoms->array_count++;
  return resize_with_zeros(array, atoms->count);
}

yoke_status md_atoms_resize(md_atoms *atoms, int64_t count) {
  if (count > MAX_ATOMS_PER_RANK)
    return yoke_stage_fail(atoms->stage, YOKE_BAD_INPUT,
                           "%" PRId64 " atoms on one rank, which holds at most %" PRId64
                           "; use more ranks",
                           count, MAX_ATOMS_PER_RANK);
  for (int k = 0; k < atoms->array_count; k++)
    YOKE_TRY(resize_with_zeros(&atoms->arrays[k], count));
  atoms->count = count;
  YOKE_TRY(yoke_buffer_reset(atoms->force, count));
  return yoke_buffer_zero(atoms->force);
}

yoke_status md_atoms_on_host(md_atoms *atoms, yoke_access access, md_host_atoms *host) {
  const int64_t count = atoms->count;
  *host = (md_host_atoms){
      .count = count,
      .position = yoke_buffer_host_rows(atoms->position, access, 0, count),
      .velocity = yoke_buffer_host_rows(atoms->velocity, access, 0, count),
      .id = yoke_buffer_host_rows(atoms->id, access, 0, count),
      .type = yoke_buffer_host_rows(atoms->type, access, 0, count),
      .image = yoke_buffer_host_rows(atoms->image, access, 0, count),
      .groups = yoke_buffer_host_rows(atoms->groups, access, 0, count),
  };
  const bool whole =
      host->position && host->velocity && host->id && host->type && host->image && host->groups;
  return whole ? YOKE_OK : YOKE_FAILED;
}
