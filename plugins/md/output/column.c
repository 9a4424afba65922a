#include "output/column.h"

#define VECTOR(prefix, suffix, quantity, kind)                                                     \
  {prefix "x" suffix, quantity, kind, 0}, {prefix "y" suffix, quantity, kind, 1}, {                \
    prefix "z" suffix, quantity, kind, 2                                                           \
  }

static const md_column columns[] = {{"id", MD_QUANTITY_ID, MD_INTEGER, 0},
                                    {"type", MD_QUANTITY_TYPE, MD_INTEGER, 0},
                                    {"element", MD_QUANTITY_ELEMENT, MD_TEXT, 0},
                                    {"mass", MD_QUANTITY_MASS, MD_REAL, 0},
                                    {"proc", MD_QUANTITY_RANK, MD_INTEGER, 0},
                                    {"procp1", MD_QUANTITY_RANK, MD_INTEGER, 1},
                                    VECTOR("", "", MD_QUANTITY_POSITION, MD_REAL),
                                    VECTOR("", "s", MD_QUANTITY_SCALED, MD_REAL),
                                    VECTOR("", "u", MD_QUANTITY_UNWRAPPED, MD_REAL),
                                    VECTOR("", "su", MD_QUANTITY_SCALED_UNWRAPPED, MD_REAL),
                                    VECTOR("i", "", MD_QUANTITY_IMAGE, MD_INTEGER),
                                    VECTOR("v", "", MD_QUANTITY_VELOCITY, MD_REAL),
                                    VECTOR("f", "", MD_QUANTITY_FORCE, MD_REAL),
                                    {0}};

const md_column *md_column_find(const char *name) {
  const md_column *column = columns;
  while (column->name && strcmp(column->name, name) != 0) column++;
  return column->name ? column : NULL;
}

yoke_status md_column_take(md_words *words, const md_column **column) {
  const char *word = md_words_peek(words);
  if (word && word[0] && strchr("cfvid", word[0]) && word[1] == '_')
    return md_refuse(words,
                     "the attribute '%s' is not supported: there are no per-atom computes, fixes, "
                     "variables or properties",
                     word);
  int index = 0;
  YOKE_TRY(md_words_entry(words, "attribute", columns, sizeof *columns, &index));
  *column = &columns[index];
  return YOKE_OK;
}

double md_column_value(const md_column *column, const md_model *model, const md_atom_record *atom) {
  const int axis = column->axis;
  double vector[3];
  switch (column->quantity) {
  case MD_QUANTITY_ID: return (double)atom->id;
  case MD_QUANTITY_TYPE:
  case MD_QUANTITY_ELEMENT: return atom->type;
  case MD_QUANTITY_MASS: return model->masses[atom->type - 1];
  case MD_QUANTITY_RANK: return atom->rank + axis;
  case MD_QUANTITY_POSITION: return atom->position[axis];
  case MD_QUANTITY_IMAGE: return atom->image[axis];
  case MD_QUANTITY_VELOCITY: return atom->velocity[axis];
  case MD_QUANTITY_FORCE: return atom->force[axis];
  case MD_QUANTITY_UNWRAPPED:
    md_box_unwrap(&model->box, atom->position, atom->image, vector);
    return vector[axis];
  case MD_QUANTITY_SCALED:
  case MD_QUANTITY_SCALED_UNWRAPPED: break;
  }
  md_box_to_fractions(&model->box, atom->position, vector);
  return column->quantity == MD_QUANTITY_SCALED ? vector[axis] : vector[axis] + atom->image[axis];
}
