// The commands that define, modify and remove fixes and computes.
#include "instances/state.h"
#include "system/system.h"

static yoke_status define(md_simulation *simulation, md_words *words, md_kind kind) {
  // An unknown style is the graver fault, and shows in any state.
  md_words at_style = *words;
  at_style.next += 2;
  if (!simulation->model.types && (at_style.next >= at_style.count ||
                                   md_style_named(simulation, kind, md_words_peek(&at_style))))
    return md_system_require_box(simulation, words);
  return md_roster_define(simulation, kind, words, NULL);
}

static yoke_status take_instance(md_simulation *simulation, md_words *words, md_kind kind,
                                 md_instance **instance) {
  const char *id = NULL;
  YOKE_TRY(md_words_text(words, "the ID", &id));
  *instance = md_instance_named(simulation, kind, id);
  return *instance ? YOKE_OK : md_refuse(words, "there is no %s '%s'", md_kind_name(kind), id);
}

static yoke_status undefine(md_simulation *simulation, md_words *words, md_kind kind) {
  md_instance *instance = NULL;
  YOKE_TRY(take_instance(simulation, words, kind, &instance));
  md_roster_remove(instance);
  return YOKE_OK;
}

static yoke_status take_keyword(md_instance *instance, md_words *words) {
  const md_style *style = instance->style;
  if (style->share == MD_POTENTIAL_SHARE && md_words_accept(words, "energy"))
    return md_words_flag(words, "energy", &instance->counts_energy);
  if (style->virial && md_words_accept(words, "virial"))
    return md_words_flag(words, "virial", &instance->counts_virial);
  const int before = words->next;
  if (style->modify) YOKE_TRY(style->modify(instance, words));
  if (words->next > before) return YOKE_OK;
  words->unknown_name = true;
  return md_refuse(words, "%s %s does not support '%s'", md_kind_name(style->kind), style->name,
                   md_words_peek(words));
}

static yoke_status modify(md_simulation *simulation, md_words *words, md_kind kind) {
  md_instance *instance = NULL;
  YOKE_TRY(take_instance(simulation, words, kind, &instance));
  if (!md_words_left(words)) return md_refuse(words, "a keyword is missing");
  words->services = &md_service_table;
  while (md_words_left(words)) YOKE_TRY(take_keyword(instance, words));
  return YOKE_OK;
}

static yoke_status fix(md_simulation *s, md_words *w) { return define(s, w, MD_FIX); }
static yoke_status unfix(md_simulation *s, md_words *w) { return undefine(s, w, MD_FIX); }
static yoke_status fix_modify(md_simulation *s, md_words *w) { return modify(s, w, MD_FIX); }
static yoke_status compute(md_simulation *s, md_words *w) { return define(s, w, MD_COMPUTE); }
static yoke_status uncompute(md_simulation *s, md_words *w) { return undefine(s, w, MD_COMPUTE); }
static yoke_status compute_modify(md_simulation *s, md_words *w) {
  return modify(s, w, MD_COMPUTE);
}

const md_command md_instance_commands[] = {
    {"compute", compute},
    {"compute_modify", compute_modify},
    {"fix", fix},
    {"fix_modify", fix_modify},
    {"uncompute", uncompute},
    {"unfix", unfix},
    {0},
};
