#include "parameters.h"

#include <string.h>

yoke_status take_parameter(md_instance *self, md_words *words, const char *what, int forms,
                           parameter *taken) {
  *taken = (parameter){.form = UNIFORM};
  const char *word = md_words_peek(words);
  if (word && strchr(word, '_')) return md_take_value(self, words, what, forms, &taken->variable);
  return md_words_real(words, what, &taken->constant);
}

yoke_status take_force(md_instance *self, md_words *words, int forms, bool takes_null,
                       parameter components[3]) {
  static const char *const names[] = {"fx", "fy", "fz"};
  for (int axis = 0; axis < 3; axis++)
    if (!takes_null || !md_words_accept(words, "NULL"))
      YOKE_TRY(take_parameter(self, words, names[axis], forms, &components[axis]));
  return YOKE_OK;
}

yoke_status prepare_parameters(parameter *parameters, int count) {
  for (int k = 0; k < count; k++) {
    if (!parameters[k].variable) continue;
    const md_value_facts *facts = NULL;
    YOKE_TRY(md_value_describe(parameters[k].variable, &facts));
    parameters[k].form = facts->form == MD_PER_ATOM ? FOR_EACH_ATOM : UNIFORM;
  }
  return YOKE_OK;
}

yoke_status parameter_now(const parameter *given, double *number) {
  *number = given->constant;
  return given->variable ? md_value_scalar(given->variable, number) : YOKE_OK;
}

yoke_status parameter_for_atoms(md_instance *self, const parameter *given, double *uniform,
                                yoke_buffer **each) {
  if (given->form == FOR_EACH_ATOM) return md_value_per_atom(given->variable, each);
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_read_atoms(self, &atoms));
  *each = atoms->mass;
  return parameter_now(given, uniform);
}

yoke_status vector_now(const parameter components[3], vector_field *vector) {
  *vector = (vector_field){0};
  for (int axis = 0; axis < 3; axis++) {
    vector->forms[axis] = components[axis].form;
    YOKE_TRY(parameter_now(&components[axis], &vector->uniform[axis]));
  }
  return YOKE_OK;
}

yoke_status field_now(md_instance *self, const parameter components[3], vector_field *field,
                      yoke_buffer *each[3]) {
  *field = (vector_field){0};
  for (int axis = 0; axis < 3; axis++) {
    field->forms[axis] = components[axis].form;
    YOKE_TRY(parameter_for_atoms(self, &components[axis], &field->uniform[axis], &each[axis]));
  }
  return YOKE_OK;
}

yoke_status take_units(md_words *words, bool *in_box_units) {
  int choice = 0;
  YOKE_TRY(md_words_choice(words, "units", MD_CHOICES("lattice", "box"), &choice));
  *in_box_units = choice == 1;
  return YOKE_OK;
}

double length_unit(md_instance *self, bool in_box_units, int axis) {
  return in_box_units ? 1 : md_state_of(self)->lattice[axis];
}
