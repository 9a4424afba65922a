#include "values/attribute.h"

#include "molecules/molecules.h"
#include "values/device.h"

#include <inttypes.h>

#define VECTOR(prefix, suffix, kind)                                                               \
  {prefix "x" suffix, kind, 0}, {prefix "y" suffix, kind, 1}, { prefix "z" suffix, kind, 2 }

const md_attribute md_attributes[] = {{"id", MD_ATTRIBUTE_ID, 0},
                                      {"type", MD_ATTRIBUTE_TYPE, 0},
                                      {"mol", MD_ATTRIBUTE_MOLECULE, 0},
                                      {"q", MD_ATTRIBUTE_CHARGE, 0},
                                      {"mass", MD_ATTRIBUTE_MASS, 0},
                                      {"proc", MD_ATTRIBUTE_RANK, 0},
                                      {"procp1", MD_ATTRIBUTE_RANK, 1},
                                      VECTOR("", "", MD_ATTRIBUTE_POSITION),
                                      VECTOR("", "s", MD_ATTRIBUTE_SCALED),
                                      VECTOR("", "u", MD_ATTRIBUTE_UNWRAPPED),
                                      VECTOR("", "su", MD_ATTRIBUTE_SCALED_UNWRAPPED),
                                      VECTOR("i", "", MD_ATTRIBUTE_IMAGE),
                                      VECTOR("v", "", MD_ATTRIBUTE_VELOCITY),
                                      VECTOR("f", "", MD_ATTRIBUTE_FORCE),
                                      {0}};

const md_attribute *md_attribute_named(const char *name) {
  const md_attribute *attribute = md_attributes;
  while (attribute->name && strcmp(attribute->name, name) != 0) attribute++;
  return attribute->name ? attribute : NULL;
}

yoke_status md_attribute_require(const md_simulation *simulation, const md_words *words,
                                 const md_attribute *attribute) {
  if (attribute->kind == MD_ATTRIBUTE_CHARGE) return md_require_charges(simulation, words);
  return attribute->kind == MD_ATTRIBUTE_MOLECULE ? md_require_molecules(simulation, words)
                                                  : YOKE_OK;
}

bool md_attribute_is_integer(const md_attribute *attribute) {
  const md_attribute_kind kind = attribute->kind;
  return kind == MD_ATTRIBUTE_ID || kind == MD_ATTRIBUTE_TYPE || kind == MD_ATTRIBUTE_RANK ||
         kind == MD_ATTRIBUTE_IMAGE || kind == MD_ATTRIBUTE_MOLECULE;
}

const char *md_attribute_unit(const md_attribute *attribute, const md_units *units) {
  switch (attribute->kind) {
  case MD_ATTRIBUTE_MASS: return units->mass;
  case MD_ATTRIBUTE_POSITION:
  case MD_ATTRIBUTE_UNWRAPPED: return units->length;
  case MD_ATTRIBUTE_VELOCITY: return units->velocity;
  case MD_ATTRIBUTE_FORCE: return units->force;
  default: return "1";
  }
}

yoke_status md_attribute_column(md_simulation *simulation, const md_words *words,
                                const md_attribute *attribute, yoke_buffer *room,
                                md_atom_column *column) {
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_values_atoms(simulation, words, &atoms));
  const md_attribute_kind kind = attribute->kind;
  yoke_buffer *vectors = kind == MD_ATTRIBUTE_POSITION   ? atoms->position
                         : kind == MD_ATTRIBUTE_VELOCITY ? atoms->velocity
                         : kind == MD_ATTRIBUTE_FORCE    ? atoms->force
                                                         : NULL;
  *column = vectors ? (md_atom_column){vectors, 3, attribute->axis} : (md_atom_column){room, 1, 0};
  if (kind == MD_ATTRIBUTE_CHARGE) column->buffer = atoms->charge;
  if (column->buffer != room) return YOKE_OK;

  yoke_program *program = md_values_of(simulation)->program;
  YOKE_TRY(yoke_buffer_reset(room, atoms->count));
  if (kind == MD_ATTRIBUTE_RANK)
    return YOKE_LAUNCH(program, "fill", YOKE_GRID(atoms->count),
                       YOKE_VALUE(double, yoke_comm_rank(simulation->comm) + attribute->axis),
                       YOKE_OUT(room));
  yoke_buffer *ids = kind == MD_ATTRIBUTE_MOLECULE ? atoms->molecule : atoms->id;
  return YOKE_LAUNCH(program, "find_attribute", YOKE_GRID(atoms->count), YOKE_VALUE(int32_t, kind),
                     YOKE_VALUE(int32_t, attribute->axis),
                     YOKE_VALUE(md_prism, md_prism_of(&simulation->model.box)), YOKE_IN(ids),
                     YOKE_IN(atoms->type), YOKE_IN(atoms->mass), YOKE_IN(atoms->position),
                     YOKE_IN(atoms->image), YOKE_OUT(room));
}

yoke_status md_pick_atom(md_simulation *simulation, const md_words *words, md_atom_column from,
                         int64_t id, double *value) {
  const md_values *values = md_values_of(simulation);
  const md_atom_buffers *atoms = NULL;
  double sums[2];
  YOKE_TRY(md_values_atoms(simulation, words, &atoms));
  YOKE_TRY(MD_LAUNCH_TOTAL(values->pick, values->program, "pick_atom", YOKE_VALUE(int64_t, id),
                           YOKE_VALUE(int32_t, from.width), YOKE_VALUE(int32_t, from.column),
                           YOKE_IN(atoms->id), YOKE_IN(from.buffer)));
  YOKE_TRY(md_total_read(values->pick, sums));
  *value = sums[0];
  return sums[1] > 0 ? YOKE_OK : md_refuse(words, "there is no atom with the id %" PRId64, id);
}
