// The style and coefficient commands of the four kinds.
#include "bonded/state.h"
#include "script/syntax.h"
#include "styles/field.h"
#include "system/system.h"

#include <math.h>

static void free_style(md_term_style *style) {
  if (!style) return;
  MD_FOR_PARTS (part, style) md_instance_destroy(part->instance);
  free(style->command);
  free(style->grants);
  free(style);
}

yoke_status md_bonded_create(md_simulation *simulation) {
  simulation->bonded = yoke_stage_allocate(simulation->stage, 1, sizeof *simulation->bonded);
  return simulation->bonded ? YOKE_OK : YOKE_FAILED;
}

void md_bonded_destroy(md_simulation *simulation) {
  md_bonded *bonded = simulation->bonded;
  if (!bonded) return;
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) free_style(bonded->styles[kind]);
  md_instance_destroy(bonded->helper);
  free(bonded);
  simulation->bonded = NULL;
}

// Members that an older plugin lacks stay zero.
static bool adopt_form(md_part *part, const md_bonded_form *form) {
  if (!form || form->struct_size > sizeof part->form) return false;
  memcpy(&part->form, form, form->struct_size);
  form = &part->form;
  while (form->parameters && form->parameters[part->parameter_count].name) part->parameter_count++;
  if (!form->derive) part->form.coefficient_count = part->parameter_count;
  return (!form->name || form->file) && part->parameter_count <= MD_MAX_BONDED_PARAMETERS &&
         form->coefficient_count <= MD_MAX_BONDED_COEFFICIENTS;
}

static yoke_status take_part(md_simulation *simulation, md_term_style *style, md_words *words) {
  const md_style *offered = NULL;
  if (md_words_left(words)) md_syntax_drop_suffix(words->words[words->next]);
  YOKE_TRY(md_take_style(simulation, words, MD_BOND_STYLE + style->kind, &offered));
  MD_FOR_PARTS (part, style)
    if (part->instance->style == offered)
      return md_refuse(words, "a hybrid may have '%s' only once", offered->name);
  if (style->part_count == MD_MAX_BONDED_PARTS)
    return md_refuse(words, "a hybrid may have %d sub-styles", MD_MAX_BONDED_PARTS);
  md_part *part = &style->parts[style->part_count++];
  if (!adopt_form(part, offered->bonded))
    return md_refuse(words, "the plugin of '%s' gives it no form that this version of yoke can use",
                     offered->name);
  style->name = style->is_hybrid ? "hybrid" : offered->name;
  return md_instance_create(simulation, offered, offered->name, "all", words, &part->instance);
}

static yoke_status take_style(md_simulation *simulation, md_term_style *style, md_words *words) {
  style->command = md_join_words(words);
  if (!style->command) return YOKE_FAILED;
  if (md_words_left(words)) md_syntax_drop_suffix(words->words[words->next]);
  style->is_hybrid = md_words_accept(words, "hybrid");
  do YOKE_TRY(take_part(simulation, style, words));
  while (style->is_hybrid && md_words_left(words));
  return YOKE_OK;
}

// Each command starts with its kind's name.
static yoke_status find_kind(const md_simulation *simulation, const md_words *words, int *kind) {
  for (*kind = 0; md_term_name(*kind)[0] != words->words[0][0];) ++*kind;
  const md_topology *topology = &simulation->model.topology;
  if (topology->terms[*kind].allowed) return YOKE_OK;
  return md_refuse(words, "atom_style %s has no %ss; choose one that has, such as full",
                   topology->atom_style, md_term_name(*kind));
}

static yoke_status style_command(md_simulation *simulation, md_words *words) {
  md_bonded *bonded = simulation->bonded;
  md_term_style *style = NULL;
  int kind = 0;
  YOKE_TRY(find_kind(simulation, words, &kind));
  if (!md_words_accept(words, "none")) {
    style = yoke_stage_allocate(simulation->stage, 1, sizeof *style);
    if (!style) return YOKE_FAILED;
    style->kind = kind;
    const yoke_status status = take_style(simulation, style, words);
    if (status != YOKE_OK) free_style(style);
    YOKE_TRY(status);
  }
  free_style(bonded->styles[kind]);
  bonded->styles[kind] = style;
  bonded->is_current = false;
  return YOKE_OK;
}

static yoke_status choose_part(const md_term_style *style, md_words *words, const md_part **part) {
  const char *names[MD_MAX_BONDED_PARTS + 2] = {0};
  for (int k = 0; k < style->part_count; k++) names[k] = style->parts[k].instance->style->name;
  names[style->part_count] = "none";
  if (md_words_left(words)) md_syntax_drop_suffix(words->words[words->next]);
  int index = 0;
  YOKE_TRY(md_words_choice(words, "sub-style", names, &index));
  *part = index < style->part_count ? &style->parts[index] : NULL;
  return YOKE_OK;
}

static yoke_status take_parameters(const md_part *part, md_words *words, double *values) {
  words->services = part->instance->services;
  for (int k = 0; k < part->parameter_count && !part->form.takes_own_words; k++) {
    const md_bonded_parameter *parameter = &part->form.parameters[k];
    YOKE_TRY(md_words_real(words, parameter->name, &values[k]));
    const bool is_whole = parameter->word == MD_WHOLE_NUMBER || parameter->word == MD_WHOLE_DEGREES;
    if (is_whole && values[k] != rint(values[k]))
      return md_refuse(words, "%s must be a whole number", parameter->name);
  }
  return part->form.check ? part->form.check(part->instance, words, values) : YOKE_OK;
}

static yoke_status make_room(yoke_stage *stage, md_term_style *style, int types) {
  if (style->grant_count >= types) return YOKE_OK;
  md_grant *grants = yoke_stage_allocate(stage, types, sizeof *grants);
  if (!grants) return YOKE_FAILED;
  for (int k = 0; k < style->grant_count; k++) grants[k] = style->grants[k];
  free(style->grants);
  style->grants = grants;
  style->grant_count = types;
  return YOKE_OK;
}

yoke_status md_take_bonded_coefficients(md_simulation *simulation, int kind, md_words *words) {
  md_term_style *style = simulation->bonded->styles[kind];
  const int types = simulation->model.topology.terms[kind].types;
  if (!style) return md_refuse(words, "%s_style must come first", md_term_name(kind));
  if (!types) return md_refuse(words, "the system has no %s types", md_term_name(kind));
  int64_t first = 0, last = 0;
  md_grant grant = {.given = true, .part = style->parts};
  YOKE_TRY(md_words_range(words, "the type", types, &first, &last));
  if (style->is_hybrid) YOKE_TRY(choose_part(style, words, &grant.part));
  if (grant.part) YOKE_TRY(take_parameters(grant.part, words, grant.parameters));
  YOKE_TRY(make_room(simulation->stage, style, types));
  for (int64_t type = first; type <= last; type++) style->grants[type - 1] = grant;
  simulation->bonded->is_current = false;
  return YOKE_OK;
}

static yoke_status coeff_command(md_simulation *simulation, md_words *words) {
  int kind = 0;
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(find_kind(simulation, words, &kind));
  return md_take_bonded_coefficients(simulation, kind, words);
}

const md_command md_bonded_commands[] = {{"angle_coeff", coeff_command},
                                         {"angle_style", style_command},
                                         {"bond_coeff", coeff_command},
                                         {"bond_style", style_command},
                                         {"dihedral_coeff", coeff_command},
                                         {"dihedral_style", style_command},
                                         {"improper_coeff", coeff_command},
                                         {"improper_style", style_command},
                                         {0}};
