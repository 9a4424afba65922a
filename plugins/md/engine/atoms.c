#include "engine/atoms.h"

#include <inttypes.h>
#include <stdio.h>

// Neighbour lists hold 32-bit indices of a rank's atoms and ghosts.
static const int64_t MAX_ATOMS_PER_RANK = 1000000000;

enum { OWN_ARRAYS = 6 }; // those of md_host_atoms, which come before other plugins'

static yoke_status create_column(md_atoms *atoms, const char *name, yoke_type type, int width,
                                 const char *unit, yoke_buffer **buffer) {
  return yoke_buffer_create(
      atoms->stage,
      YOKE_SPEC(yoke_buffer_spec, .name = name, .type = type, .row_shape = {width}, .unit = unit),
      buffer);
}

yoke_status md_atoms_create(md_atoms *atoms, yoke_stage *stage, const md_units *units) {
  *atoms = (md_atoms){
      .stage = stage, .units = units, .reordered = {.stage = stage, .purpose = "reordered rows"}};
  YOKE_TRY(create_column(atoms, "position", YOKE_DOUBLE, 3, units->length, &atoms->position));
  YOKE_TRY(create_column(atoms, "velocity", YOKE_DOUBLE, 3, units->velocity, &atoms->velocity));
  YOKE_TRY(create_column(atoms, "force", YOKE_DOUBLE, 3, units->force, &atoms->force));
  YOKE_TRY(create_column(atoms, "id", YOKE_INT64, 0, NULL, &atoms->id));
  YOKE_TRY(create_column(atoms, "type", YOKE_INT32, 0, NULL, &atoms->type));
  YOKE_TRY(create_column(atoms, "image", YOKE_INT32, 3, NULL, &atoms->image));
  YOKE_TRY(create_column(atoms, "groups", YOKE_UINT32, 0, NULL, &atoms->groups));
  YOKE_TRY(create_column(atoms, "charge", YOKE_DOUBLE, 0, NULL, &atoms->public_charge));
  YOKE_TRY(create_column(atoms, "molecule", YOKE_INT64, 0, NULL, &atoms->public_molecule));
  yoke_buffer *const carried[OWN_ARRAYS + 1] = {
      atoms->position, atoms->velocity, atoms->id, atoms->type, atoms->image, atoms->groups, NULL};
  for (yoke_buffer *const *array = carried; *array; array++)
    YOKE_TRY(md_atoms_add_array(atoms, *array));
  return YOKE_OK;
}

// On the device, so that an array which the host never looks at needs no host memory.
static yoke_status resize_with_zeros(md_atoms *atoms, yoke_buffer *array, int64_t count) {
  const int64_t had = yoke_buffer_rows(array);
  yoke_buffer *zeros = NULL;
  YOKE_TRY(md_scratch_like(&atoms->reordered, array, &zeros));
  YOKE_TRY(yoke_buffer_resize(array, count));
  if (count <= had) return YOKE_OK;
  YOKE_TRY(yoke_buffer_reset(zeros, count - had));
  YOKE_TRY(yoke_buffer_zero(zeros));
  return yoke_buffer_copy(array, had, zeros, 0, count - had);
}

// For the arrays that the host fills next, which would otherwise have to download the zeros.
static yoke_status resize_on_host(yoke_buffer *array, int64_t count) {
  const int64_t had = yoke_buffer_rows(array);
  YOKE_TRY(yoke_buffer_resize(array, count));
  if (count <= had) return YOKE_OK;
  void *added = yoke_buffer_host_rows(array, YOKE_WRITE, had, count - had);
  if (!added) return YOKE_FAILED;
  memset(added, 0, (count - had) * yoke_buffer_row_bytes(array));
  return YOKE_OK;
}

yoke_status md_atoms_add_array(md_atoms *atoms, yoke_buffer *buffer) {
  const yoke_buffer_spec *spec = yoke_buffer_describe(buffer);
  if (atoms->array_count == MD_MAX_ARRAYS)
    return yoke_stage_fail(atoms->stage, YOKE_BAD_INPUT, "md carries at most %d per-atom arrays",
                           MD_MAX_ARRAYS);
  if (spec->replicated || spec->storage != YOKE_MIRRORED)
    return yoke_stage_fail(atoms->stage, YOKE_FAILED,
                           "the per-atom array '%s' must be partitioned and mirrored", spec->name);
  YOKE_TRY(yoke_buffer_reset(buffer, 0));
  YOKE_TRY(resize_with_zeros(atoms, buffer, atoms->count));
  atoms->arrays[atoms->array_count++] = buffer;
  return YOKE_OK;
}

void md_atoms_remove_array(md_atoms *atoms, const yoke_buffer *buffer) {
  for (int k = OWN_ARRAYS; k < atoms->array_count; k++)
    if (atoms->arrays[k] == buffer) atoms->arrays[k] = atoms->arrays[--atoms->array_count];
}

static yoke_status carry(md_atoms *atoms, bool wanted, yoke_buffer *column, yoke_buffer **array) {
  if (wanted == (*array != NULL)) return YOKE_OK;
  *array = wanted ? column : NULL;
  if (wanted) return md_atoms_add_array(atoms, column);
  md_atoms_remove_array(atoms, column);
  return yoke_buffer_reset(column, 0);
}

static yoke_status copy_row_starts(int64_t count, yoke_buffer *from, yoke_buffer *to) {
  const size_t had = yoke_buffer_row_bytes(from), has = yoke_buffer_row_bytes(to);
  const char *source = yoke_buffer_host_rows(from, YOKE_READ, 0, count);
  char *target = yoke_buffer_host_rows(to, YOKE_READ_WRITE, 0, count);
  if (!source || !target) return YOKE_FAILED;
  for (int64_t row = 0; row < count; row++)
    memcpy(target + row * has, source + row * had, had < has ? had : has);
  return YOKE_OK;
}

static yoke_status set_width(md_atoms *atoms, const char *kind, int width, yoke_buffer **array) {
  yoke_buffer *old = *array;
  if ((old ? yoke_buffer_row_bytes(old) : 0) == width * sizeof(int64_t)) return YOKE_OK;
  *array = NULL;
  atoms->listed = false;
  md_atoms_remove_array(atoms, old);
  if (width) {
    char name[64];
    snprintf(name, sizeof name, "%s rows of %d", kind, width);
    YOKE_TRY(create_column(atoms, name, YOKE_INT64, width, NULL, array));
    YOKE_TRY(md_atoms_add_array(atoms, *array));
    if (old) YOKE_TRY(copy_row_starts(atoms->count, old, *array));
  }
  if (old) yoke_buffer_destroy(old);
  return YOKE_OK;
}

yoke_status md_atoms_equip(md_atoms *atoms, const md_topology *topology) {
  YOKE_TRY(carry(atoms, topology->has_charges, atoms->public_charge, &atoms->charge));
  YOKE_TRY(carry(atoms, topology->has_molecules, atoms->public_molecule, &atoms->molecule));
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    YOKE_TRY(set_width(atoms, md_term_name(kind),
                       topology->terms[kind].per_atom * md_term_words(kind), &atoms->terms[kind]));
  return set_width(atoms, "partner", topology->partners_per_atom, &atoms->partners);
}

yoke_status md_atoms_check_count(const md_atoms *atoms, int64_t count) {
  if (count <= MAX_ATOMS_PER_RANK) return YOKE_OK;
  return yoke_stage_fail(atoms->stage, YOKE_BAD_INPUT,
                         "%" PRId64 " atoms and ghosts on one rank, which holds at most %" PRId64
                         "; use more ranks",
                         count, MAX_ATOMS_PER_RANK);
}

yoke_status md_atoms_resize(md_atoms *atoms, int64_t count) {
  YOKE_TRY(md_atoms_check_count(atoms, count));
  atoms->listed = false;
  for (int k = 0; k < atoms->array_count; k++)
    YOKE_TRY(k < OWN_ARRAYS ? resize_on_host(atoms->arrays[k], count)
                            : resize_with_zeros(atoms, atoms->arrays[k], count));
  atoms->count = count;
  YOKE_TRY(yoke_buffer_reset(atoms->force, count));
  return yoke_buffer_zero(atoms->force);
}

yoke_status md_atoms_on_host(md_atoms *atoms, yoke_access access, md_host_atoms *host) {
  if (access != YOKE_READ) atoms->listed = false;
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
  if (atoms->charge && !(host->charge = yoke_buffer_host_rows(atoms->charge, access, 0, count)))
    return YOKE_FAILED;
  if (atoms->molecule &&
      !(host->molecule = yoke_buffer_host_rows(atoms->molecule, access, 0, count)))
    return YOKE_FAILED;
  const bool whole =
      host->position && host->velocity && host->id && host->type && host->image && host->groups;
  return whole ? YOKE_OK : YOKE_FAILED;
}
