#include "system/arguments.h"

#include "instances/instances.h"
#include "script/script.h"
#include "script/variables.h"
#include "values/values.h"

#include <math.h>
#include <string.h>

yoke_status md_take_vector(md_words *words, const char *what, double vector[3]) {
  for (int axis = 0; axis < 3; axis++) YOKE_TRY(md_words_real(words, what, &vector[axis]));
  return YOKE_OK;
}

yoke_status md_take_positive(md_words *words, const char *what, double *value) {
  YOKE_TRY(md_words_real(words, what, value));
  return *value > 0 ? YOKE_OK : md_refuse(words, "%s must be positive, not %g", what, *value);
}

yoke_status md_take_fraction(md_words *words, double *fraction) {
  YOKE_TRY(md_words_real(words, "the fraction", fraction));
  if (*fraction < 0 || *fraction > 1)
    return md_refuse(words, "the fraction must be from 0 to 1, not %g", *fraction);
  return YOKE_OK;
}

yoke_status md_take_axis(md_words *words, int *axis) {
  static const char *const axes[] = {"x", "y", "z", NULL};
  return md_words_choice(words, "axis", axes, axis);
}

yoke_status md_take_type(const md_simulation *simulation, md_words *words, int32_t *type) {
  int64_t number;
  YOKE_TRY(md_words_integer(words, "the atom type", 1, simulation->model.types, &number));
  *type = (int32_t)number;
  return YOKE_OK;
}

static yoke_status take_ends(md_words *words, const char *what, double unit, double ends[2]) {
  for (int end = 0; end < 2; end++) {
    YOKE_TRY(md_words_real(words, what, &ends[end]));
    ends[end] *= unit;
  }
  return YOKE_OK;
}

yoke_status md_take_slope(md_words *words, const char *what, const double unit[3], int direction,
                          md_slope *slope) {
  YOKE_TRY(take_ends(words, what, unit[direction], slope->values));
  YOKE_TRY(md_take_axis(words, &slope->axis));
  YOKE_TRY(take_ends(words, "a coordinate", unit[slope->axis], slope->places));
  if (slope->places[0] == slope->places[1])
    return md_refuse(words, "the two coordinates of a ramp must differ");
  return YOKE_OK;
}

double md_slope_at(const md_slope *slope, const double position[3]) {
  const double *values = slope->values, *places = slope->places;
  const double share = (position[slope->axis] - places[0]) / (places[1] - places[0]);
  return values[0] + fmin(fmax(share, 0), 1) * (values[1] - values[0]);
}

bool md_variable_follows(const md_words *words) {
  const char *word = md_words_peek(words);
  return word && strncmp(word, "v_", 2) == 0;
}

static yoke_status take_number_or_variable(md_simulation *simulation, md_words *words,
                                           const char *what, double *value) {
  if (!md_variable_follows(words)) return md_words_real(words, what, value);
  const char *word;
  YOKE_TRY(md_words_text(words, what, &word));
  return md_variable_value(simulation, words, word + 2, value);
}

static yoke_status evaluate_for_atoms(md_simulation *simulation, const md_words *words,
                                      const char *name, md_atom_values *values) {
  yoke_buffer *buffer = NULL;
  YOKE_TRY(md_variable_per_atom(simulation, words, name, &buffer));
  if (simulation->rehearsal) return YOKE_OK;
  const int64_t count = simulation->atoms->count;
  const double *found = yoke_buffer_host_rows(buffer, YOKE_READ, 0, count);
  int32_t finite = found != NULL;
  for (int64_t row = 0; row < count && finite; row++) finite = isfinite(found[row]);
  YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_MINIMUM, YOKE_INT32, &finite, 1));
  if (!found) return YOKE_FAILED;
  if (!finite) return md_refuse(words, "the variable '%s' is not finite for every atom", name);
  values->each = yoke_stage_allocate(simulation->stage, count, sizeof *found);
  if (values->each) memcpy(values->each, found, count * sizeof *found);
  return values->each ? YOKE_OK : YOKE_FAILED;
}

static bool atom_variable_follows(const md_simulation *simulation, const md_words *words) {
  const md_variable *variable =
      md_variable_follows(words) ? md_variable_find(simulation, md_words_peek(words) + 2) : NULL;
  return variable && variable->style == MD_VARIABLE_ATOM;
}

yoke_status md_take_atom_values(md_simulation *simulation, md_words *words, const char *what,
                                md_atom_values *values) {
  *values = (md_atom_values){0};
  md_instances_forget(simulation); // the command in hand may have changed the atoms
  if (atom_variable_follows(simulation, words))
    return evaluate_for_atoms(simulation, words, words->words[words->next++] + 2, values);
  return take_number_or_variable(simulation, words, what, &values->common);
}

yoke_status md_take_atom_variable(md_simulation *simulation, md_words *words,
                                  md_atom_values *values) {
  const char *name;
  md_variable *variable;
  *values = (md_atom_values){0};
  YOKE_TRY(md_words_text(words, "the variable", &name));
  YOKE_TRY(md_variable_require(simulation, words, name, &variable));
  if (variable->style == MD_VARIABLE_ATOM)
    return evaluate_for_atoms(simulation, words, name, values);
  return md_refuse(words, "the variable '%s' must have the style atom", name);
}

bool md_in_lattice_units(const md_words *words) {
  for (int k = words->count - 2; k > 1; k--)
    if (strcmp(words->words[k], "units") == 0) return strcmp(words->words[k + 1], "box") != 0;
  return true;
}

const double *md_unit_lengths(const md_system *system, const md_words *words) {
  static const double box_units[3] = {1, 1, 1};
  return md_in_lattice_units(words) ? md_system_lattice_spacings(system) : box_units;
}

yoke_status md_take_units(md_words *words) {
  static const char *const units[] = {"lattice", "box", NULL};
  int index;
  return md_words_choice(words, "units", units, &index);
}
