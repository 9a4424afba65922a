#include "output/column.h"

#include <stdio.h>

md_dump_column md_column_named(const char *name) {
  const bool is_element = !strcmp(name, "element");
  md_dump_column column = {.attribute = md_attribute_named(is_element ? "type" : name)};
  column.kind = is_element                                  ? MD_TEXT
                : md_attribute_is_integer(column.attribute) ? MD_INTEGER
                                                            : MD_REAL;
  snprintf(column.name, sizeof column.name, "%s", name);
  return column;
}

static yoke_status take_reference(md_simulation *simulation, md_words *words,
                                  md_dump_column *column, int64_t *more) {
  *column = (md_dump_column){.kind = MD_REAL};
  YOKE_TRY(md_reference_take(simulation, words, MD_PER_ATOM, &column->reference, more));
  md_reference_spell(&column->reference, column->name);
  if (column->reference.sigil == 'v') return YOKE_OK; // it may be defined later
  return md_reference_describe(simulation, words, &column->reference, MD_PER_ATOM,
                               &(md_value_facts){0});
}

yoke_status md_column_take(md_simulation *simulation, md_words *words, md_dump_column *column,
                           int64_t *more) {
  const char *word = md_words_peek(words);
  if (md_is_reference(word)) return take_reference(simulation, words, column, more);
  if (word && word[0] && strchr("id", word[0]) && word[1] == '_')
    return md_refuse(words, "the attribute '%s' is not supported: atoms have no custom properties",
                     word);
  if (!md_words_accept(words, "element"))
    YOKE_TRY(md_words_entry(words, "attribute", md_attributes, sizeof *md_attributes, &(int){0}));
  *column = md_column_named(words->words[words->next - 1]);
  return md_attribute_require(simulation, words, column->attribute);
}

void md_column_next(md_dump_column *column) {
  md_reference_next(&column->reference);
  md_reference_spell(&column->reference, column->name);
}

yoke_status md_column_fetch(const md_dump_column *column, md_simulation *simulation,
                            const md_words *words, md_snapshot *snapshot) {
  md_atom_column from;
  YOKE_TRY(md_reference_per_atom(simulation, words, &column->reference, &from));
  const double *rows = yoke_buffer_host_rows(from.buffer, YOKE_READ, 0, snapshot->count);
  if (!rows) return YOKE_FAILED;
  for (int64_t k = 0; k < snapshot->count; k++)
    snapshot->extras[k * snapshot->width + column->extra] = rows[k * from.width + from.column];
  return YOKE_OK;
}

double md_column_value(const md_dump_column *column, const md_model *model,
                       const md_snapshot *snapshot, const md_atom_record *atom) {
  if (!column->attribute) return snapshot->extras[atom->row * snapshot->width + column->extra];
  const md_attribute_kind kind = column->attribute->kind;
  const int axis = column->attribute->axis;
  double vector[3];
  switch (kind) {
  case MD_ATTRIBUTE_ID: return (double)atom->id;
  case MD_ATTRIBUTE_MOLECULE: return (double)atom->molecule;
  case MD_ATTRIBUTE_CHARGE: return atom->charge;
  case MD_ATTRIBUTE_TYPE: return atom->type;
  case MD_ATTRIBUTE_MASS: return model->masses[atom->type - 1];
  case MD_ATTRIBUTE_RANK: return atom->rank + axis;
  case MD_ATTRIBUTE_POSITION: return atom->position[axis];
  case MD_ATTRIBUTE_IMAGE: return atom->image[axis];
  case MD_ATTRIBUTE_VELOCITY: return atom->velocity[axis];
  case MD_ATTRIBUTE_FORCE: return atom->force[axis];
  case MD_ATTRIBUTE_UNWRAPPED:
    md_box_unwrap(&model->box, atom->position, atom->image, vector);
    return vector[axis];
  case MD_ATTRIBUTE_SCALED:
  case MD_ATTRIBUTE_SCALED_UNWRAPPED: break;
  }
  md_box_to_fractions(&model->box, atom->position, vector);
  return kind == MD_ATTRIBUTE_SCALED ? vector[axis] : vector[axis] + atom->image[axis];
}
