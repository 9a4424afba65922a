// The values that styles take from their words.
#include "script/list.h"
#include "script/syntax.h"
#include "values/attribute.h"
#include "values/device.h"
#include "values/reference.h"

// An attribute, or else a reference if it has a sigil, or else a constant.
struct md_value {
  const struct md_services *services;
  md_instance *owner;
  char name[MD_REFERENCE_BYTES];
  const md_attribute *attribute;
  md_reference reference;
  int forms;
  md_value_facts facts;
  md_numbers vector;
  void **vector_memory;
  yoke_buffer *dense;
};

static yoke_status create(md_instance *self, int forms, md_value **value) {
  void **extra = NULL;
  *value = md_values_hold(self, sizeof **value, &extra);
  if (!*value) return YOKE_FAILED;
  **value =
      (md_value){.services = self->services, .owner = self, .forms = forms, .vector_memory = extra};
  return YOKE_OK;
}

static bool looks_like(const char *word, int forms) {
  if (!word) return false;
  if (md_is_reference(word)) return forms & (MD_SCALAR | MD_VECTOR | MD_PER_ATOM);
  return md_attribute_named(word) ? forms & MD_ATTRIBUTE
                                  : forms & MD_CONSTANT && md_syntax_is_number(word);
}

static yoke_status take(md_instance *self, md_words *words, const char *what, int forms,
                        md_value **taken, int64_t *more) {
  const char *word = md_words_peek(words);
  if (!word) return md_refuse(words, "%s is missing", what);
  if (!looks_like(word, forms) && (!(forms & MD_CONSTANT) || md_is_reference(word)))
    return md_refuse(words, "%s must be %s%s, not '%s'", what,
                     forms & MD_ATTRIBUTE ? "an attribute such as vx, or " : "",
                     forms == MD_CONSTANT ? "a number" : "c_ID, f_ID or v_name", word);
  YOKE_TRY(create(self, forms, taken));
  md_value *value = *taken;
  snprintf(value->name, sizeof value->name, "%s", word);
  if (md_is_reference(word)) {
    YOKE_TRY(md_reference_take(md_simulation_of(self), words, forms, &value->reference, more));
    md_reference_spell(&value->reference, value->name);
    return YOKE_OK;
  }
  value->attribute = forms & MD_ATTRIBUTE ? md_attribute_named(word) : NULL;
  if (!value->attribute) return md_words_real(words, what, &value->facts.constant);
  words->next++;
  return md_attribute_require(md_simulation_of(self), words, value->attribute);
}

yoke_status md_take_value(md_instance *self, md_words *words, const char *what, int forms,
                          md_value **value) {
  return take(self, words, what, forms, value, NULL);
}

static yoke_status add(yoke_stage *stage, void **list, int *count, md_value *value) {
  md_value **grown = md_list_grow(stage, *list, *count, sizeof(md_value *));
  if (!grown) return YOKE_FAILED;
  *list = grown;
  grown[(*count)++] = value;
  return YOKE_OK;
}

yoke_status md_take_values(md_instance *self, md_words *words, int forms, md_value *const **values,
                           int *count) {
  void **list = NULL;
  if (!md_values_hold(self, 0, &list)) return YOKE_FAILED;
  *count = 0;
  do {
    md_value *value = NULL;
    int64_t more = 0;
    YOKE_TRY(take(self, words, "a value", forms, &value, &more));
    YOKE_TRY(add(self->stage, list, count, value));
    for (md_reference reference = value->reference; more > 0; more--) {
      md_reference_next(&reference);
      YOKE_TRY(create(self, forms, &value));
      value->reference = reference;
      md_reference_spell(&reference, value->name);
      YOKE_TRY(add(self->stage, list, count, value));
    }
  } while (looks_like(md_words_peek(words), forms));
  *values = *list;
  return YOKE_OK;
}

const char *md_value_name(const md_value *value) { return value->name; }

yoke_status md_value_describe(md_value *value, const md_value_facts **facts) {
  md_simulation *simulation = md_simulation_of(value->owner);
  const md_words *origin = value->owner->origin;
  if (facts) *facts = &value->facts;
  if (value->reference.sigil) {
    YOKE_TRY(
        md_reference_describe(simulation, origin, &value->reference, value->forms, &value->facts));
  } else {
    const md_attribute *attribute = value->attribute;
    value->facts.form = attribute ? MD_PER_ATOM : MD_CONSTANT;
    value->facts.unit = attribute ? md_attribute_unit(attribute, simulation->model.units) : "1";
  }
  return value->facts.form == MD_PER_ATOM ? md_values_prepare(simulation, origin) : YOKE_OK;
}

yoke_status md_value_scalar(md_value *value, double *scalar) {
  const md_words *origin = value->owner->origin;
  *scalar = value->facts.constant;
  if (value->attribute) return md_refuse(origin, "%s differs from atom to atom", value->name);
  if (!value->reference.sigil) return YOKE_OK;
  return md_reference_scalar(md_simulation_of(value->owner), origin, &value->reference, true,
                             scalar);
}

yoke_status md_value_vector(md_value *value, const double **elements, int64_t *rows) {
  const md_words *origin = value->owner->origin;
  if (!value->reference.sigil) return md_refuse(origin, "%s is no vector", value->name);
  const yoke_status status = md_reference_vector(md_simulation_of(value->owner), origin,
                                                 &value->reference, &value->vector);
  *elements = *value->vector_memory = value->vector.at;
  *rows = value->facts.rows = value->vector.count;
  return status;
}

yoke_status md_value_per_atom(md_value *value, yoke_buffer **values) {
  md_simulation *simulation = md_simulation_of(value->owner);
  const md_words *origin = value->owner->origin;
  if (!value->facts.form) YOKE_TRY(md_value_describe(value, NULL));
  if (!value->dense) YOKE_TRY(md_make_buffer(value->owner, "value", YOKE_DOUBLE, 0, &value->dense));

  md_atom_column from = {0};
  double scalar = 0;
  if (value->attribute)
    YOKE_TRY(md_attribute_column(simulation, origin, value->attribute, value->dense, &from));
  else if (value->facts.form == MD_PER_ATOM)
    YOKE_TRY(md_reference_per_atom(simulation, origin, &value->reference, &from));
  else
    YOKE_TRY(md_value_scalar(value, &scalar));
  *values = from.width == 1 ? from.buffer : value->dense;
  if (from.width == 1) return YOKE_OK;

  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_values_atoms(simulation, origin, &atoms));
  yoke_program *program = md_values_of(simulation)->program;
  YOKE_TRY(yoke_buffer_reset(value->dense, atoms->count));
  if (!from.buffer)
    return YOKE_LAUNCH(program, "fill", YOKE_GRID(atoms->count), YOKE_VALUE(double, scalar),
                       YOKE_OUT(value->dense));
  return YOKE_LAUNCH(program, "copy_column", YOKE_GRID(atoms->count),
                     YOKE_VALUE(int32_t, from.width), YOKE_VALUE(int32_t, from.column),
                     YOKE_IN(from.buffer), YOKE_OUT(value->dense));
}

yoke_status md_substitute(md_instance *self, const char *text, const char **result) {
  md_simulation *simulation = md_simulation_of(self);
  md_words place = *self->origin;
  char *substituted = NULL;
  const bool used_stand_in = simulation->script->used_stand_in;
  const yoke_status status = md_syntax_substitute(simulation, &place, text, &substituted);
  if (status == YOKE_OK) simulation->script->used_stand_in = used_stand_in; // it is only printed
  free(md_values_of(simulation)->substituted);
  *result = md_values_of(simulation)->substituted = substituted;
  return status;
}
