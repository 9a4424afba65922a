// Under --reproducible, names what a run uses that may depend on the number of ranks.
#include "script/state.h"
#include "styles/field.h"

// Blanks surround each name. The tests in tests/md/balance hold them to it.
static const char *const COVERED[] = {
    [MD_FIX] =
        " addforce ave/time aveforce balance enforce2d gravity langevin momentum nph npt nve "
        "nve/limit nvt press/berendsen print setforce temp/berendsen temp/rescale viscous "
        "wall/harmonic wall/lj126 wall/lj93 wall/reflect ",
    [MD_COMPUTE] = " com coord/atom displace/atom ke ke/atom msd pe pe/atom pressure property/atom "
                   "rdf reduce stress/atom temp temp/com temp/partial vacf ",
    [MD_PAIR] = " eam eam/alloy eam/fs sw tersoff "};

static void note(md_simulation *simulation, const md_words *words, const char *kind,
                 const char *name) {
  char padded[128], *noted = simulation->script->not_reproducible;
  const size_t length = strlen(noted);
  snprintf(padded, sizeof padded, "|%s%s|", kind, name);
  if (strstr(noted, padded)) return;
  snprintf(noted + length, sizeof simulation->script->not_reproducible - length, "%s", padded);
  md_warn(simulation,
          "%s:%d: --reproducible does not cover %s%s, so the last bits may depend on "
          "the number of ranks",
          words->file, words->line, kind, name);
}

static void judge(md_simulation *simulation, const md_words *words, const md_style *style) {
  static const char *const kinds[] = {
      [MD_FIX] = "fix ", [MD_COMPUTE] = "compute ", [MD_PAIR] = "pair style "};
  char padded[128];
  snprintf(padded, sizeof padded, " %s ", style->name);
  if (!strstr(COVERED[style->kind], padded))
    note(simulation, words, kinds[style->kind], style->name);
}

void md_note_irreproducible(md_simulation *simulation, const md_words *words) {
  if (simulation->rehearsal || !yoke_stage_reproducible(simulation->stage)) return;
  const md_instance *instance = NULL;
  for (md_kind kind = MD_FIX; kind <= MD_COMPUTE; kind++)
    for (int k = 0; (instance = md_instance_at(simulation, kind, k)); k++)
      judge(simulation, words, instance->style);
  const md_force_field *field = md_field_of(simulation);
  for (int k = 0; field && k < field->count; k++)
    if (field->terms[k].instance->style->force)
      judge(simulation, words, field->terms[k].instance->style);
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    if (simulation->model.topology.terms[kind].count)
      note(simulation, words, md_term_name(kind), "s");
  if (simulation->model.g_ewald != 0) note(simulation, words, "long-range solvers", "");
  if (simulation->script->run.minimising) note(simulation, words, "minimisation", "");
}
