// pair_style formula CUTOFF "ENERGY" [PARAMETER[:MIXING] | NAME=DEFINITION]...
#include "styles.h"

#include <stdio.h>

enum { MOST_DEFINITIONS = 64 };

static const char CUTOFF[] = "cutoff"; // the parameter that follows the user's

typedef struct formula {
  md_pair_form form;
  md_pair_parameter parameters[MD_MAX_PAIR_PARAMETERS + 1];
  yoke_definition definitions[MOST_DEFINITIONS + 1];
  int parameter_count, definition_count; // their names are copies
  yoke_formula *energy;
  char *source;
} formula;

static yoke_status take_mixing(const md_words *words, char *rule, md_mixed_as *mixed_as) {
  static const struct {
    const char *name;
    md_mixed_as mixed_as;
  } rules[] = {{"energy", MD_MIXED_ENERGY},
               {"distance", MD_MIXED_DISTANCE},
               {"geometric", MD_MIXED_GEOMETRIC},
               {"arithmetic", MD_MIXED_ARITHMETIC},
               {0}};
  md_words part = *words;
  part.words = (char *[]){words->words[0], rule};
  part.count = 2;
  part.next = 1;
  int index = 0;
  YOKE_TRY(md_words_entry(&part, "mixing rule", rules, sizeof *rules, &index));
  *mixed_as = rules[index].mixed_as;
  return YOKE_OK;
}

static yoke_status take_name(formula *style, md_words *words) {
  const char *word = NULL;
  YOKE_TRY(md_words_text(words, "the parameter", &word));
  const size_t length = strcspn(word, "=:");
  const bool defines = word[length] == '=';
  const int most = defines ? MOST_DEFINITIONS : MD_MAX_PAIR_PARAMETERS;
  if ((defines ? style->definition_count : style->parameter_count) == most)
    return md_refuse(words, "a formula may have %d %s", most,
                     defines ? "definitions" : "parameters");
  char *name = strdup(word);
  if (!name) return yoke_stage_fail(words->stage, YOKE_FAILED, "out of host memory");
  name[length] = '\0';
  if (defines) {
    style->definitions[style->definition_count++] =
        (yoke_definition){name, name + length + 1, NULL};
    return YOKE_OK;
  }
  md_pair_parameter *parameter = &style->parameters[style->parameter_count++];
  parameter->name = name;
  return word[length] ? take_mixing(words, name + length + 1, &parameter->mixed_as) : YOKE_OK;
}

static yoke_status translate(md_instance *self, const md_words *words, const char *text,
                             const yoke_translation **translation) {
  formula *style = self->state;
  const char *names[MD_MAX_PAIR_PARAMETERS + 2] = {0};
  for (int k = 0; k < style->parameter_count; k++) names[k] = style->parameters[k].name;
  names[style->parameter_count] = CUTOFF;
  const yoke_status status = yoke_formula_translate_radial(
      self->stage,
      YOKE_SPEC(yoke_translation_spec, .prefix = self->id, .text = text,
                .variables = MD_CHOICES("r"), .parameters = names,
                .definitions = style->definitions),
      &style->energy, translation);
  if (status == YOKE_BAD_INPUT) return md_refuse(words, "%s", yoke_stage_error(self->stage));
  YOKE_TRY(status);

  const yoke_translation *made = *translation;
  for (int k = 0; k < style->parameter_count; k++)
    if (k == made->parameter_count || made->parameters[k] != k)
      return md_refuse(words, "the formula does not use the parameter '%s'", names[k]);
  if (made->prepared_count <= MD_MAX_PAIR_COEFFICIENTS) return YOKE_OK;
  return md_refuse(words,
                   "the formula needs %d numbers for each pair of types, and may have %d; write it "
                   "as a table",
                   made->prepared_count, MD_MAX_PAIR_COEFFICIENTS);
}

// `name` is md's, not the user's.
static yoke_status write_source(formula *style, yoke_stage *stage, const char *name,
                                const yoke_translation *translation) {
  const int length = asprintf(&style->source,
                              "typedef md_real %1$s_real;\n%2$s\n"
                              "YOKE_FUNCTION md_real %1$s_force(md_pair_input pair) {\n"
                              "  md_real slope;\n"
                              "  %1$s_slopes(&pair.r2, pair.coefficients, NULL, &slope);\n"
                              "  return -slope;\n"
                              "}\n"
                              "YOKE_FUNCTION md_real %1$s_energy(md_pair_input pair) {\n"
                              "  return %1$s_value(&pair.r2, pair.coefficients, NULL);\n"
                              "}\n",
                              name, translation->source);
  if (length >= 0) return YOKE_OK;
  style->source = NULL;
  return yoke_stage_fail(stage, YOKE_FAILED, "out of host memory");
}

static void derive(const md_instance *self, const md_pair_values *pair, double *coefficients) {
  const formula *style = self->state;
  double parameters[MD_MAX_PAIR_PARAMETERS + 1];
  memcpy(parameters, pair->parameters, sizeof pair->parameters);
  parameters[style->parameter_count] = pair->cutoff;
  yoke_formula_prepare(style->energy, parameters, coefficients);
}

static yoke_status create(md_instance *self, md_words *words) {
  formula *style = self->state;
  const char *text = NULL;
  const yoke_translation *translation = NULL;
  YOKE_TRY(md_words_text(words, "the formula of the energy", &text));
  while (md_words_left(words)) YOKE_TRY(take_name(style, words));
  YOKE_TRY(translate(self, words, text, &translation));
  YOKE_TRY(write_source(style, self->stage, self->id, translation));
  style->form = (md_pair_form){.struct_size = sizeof style->form,
                               .name = self->id,
                               .source = style->source,
                               .parameters = style->parameters,
                               .coefficient_count = translation->prepared_count,
                               .derive = derive,
                               .refuses_tail = true};
  return YOKE_OK;
}

static void destroy(md_instance *self) {
  formula *style = self->state;
  for (int k = 0; k < style->parameter_count; k++) free((char *)style->parameters[k].name);
  for (int k = 0; k < style->definition_count; k++) free((char *)style->definitions[k].name);
  if (style->energy) yoke_formula_destroy(style->energy);
  free(style->source);
}

static const md_pair_form *specialise(const md_instance *self) {
  return &((const formula *)self->state)->form;
}

static const md_pair_form unspecialised = {.struct_size = sizeof unspecialised,
                                           .specialise = specialise};

const md_style pair_formula = {PAIR_STYLE("formula"), .state_size = sizeof(formula),
                               .create = create, .destroy = destroy, .pair = &unspecialised};
