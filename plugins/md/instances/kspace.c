#include "instances/kspace.h"

#include "instances/state.h"

#include <string.h>

const char *md_kspace_name(const md_simulation *simulation) {
  const md_instance *solver = simulation->instances->kspace.solver;
  return solver ? solver->style->name : "none";
}

void md_kspace_destroy(md_simulation *simulation) {
  if (!simulation->instances) return;
  md_kspace *kspace = &simulation->instances->kspace;
  md_instance_destroy(kspace->solver);
  kspace->solver = NULL;
  kspace->is_current = false;
}

static yoke_status style_command(md_simulation *simulation, md_words *words) {
  md_kspace *kspace = &simulation->instances->kspace;
  const md_style *style = NULL;
  md_kspace_destroy(simulation);
  if (md_words_accept(words, "none")) return YOKE_OK;
  YOKE_TRY(md_take_style(simulation, words, MD_KSPACE, &style));
  const md_kspace_form *form = style->kspace;
  if (!form || form->struct_size > sizeof *form || !form->add_forces || !form->add_totals ||
      !form->add_shares)
    return md_refuse(words, "the plugin of '%s' gives no form that this yoke can use", style->name);
  kspace->form = (md_kspace_form){0};
  memcpy(&kspace->form, form, form->struct_size);
  return md_instance_create(simulation, style, "kspace_style", "all", words, &kspace->solver);
}

static yoke_status modify_command(md_simulation *simulation, md_words *words) {
  md_kspace *kspace = &simulation->instances->kspace;
  if (!kspace->solver) return md_refuse(words, "there is no kspace_style yet");
  const md_style *style = kspace->solver->style;
  kspace->is_current = false;
  words->services = &md_service_table;
  while (md_words_left(words)) {
    const int before = words->next;
    if (style->modify) YOKE_TRY(style->modify(kspace->solver, words));
    if (words->next == before)
      return md_refuse(words, "kspace_style %s does not support '%s'", style->name,
                       md_words_peek(words));
  }
  return YOKE_OK;
}

const md_command md_kspace_commands[] = {
    {"kspace_modify", modify_command}, {"kspace_style", style_command}, {0}};

yoke_status md_kspace_prepare(md_simulation *simulation, const md_words *words) {
  md_kspace *kspace = &simulation->instances->kspace;
  md_instance *solver = kspace->solver;
  simulation->model.g_ewald = 0;
  if (!solver && simulation->model.pair.is_long_range)
    return md_refuse(words, "a long-range pair style needs a kspace_style, such as 'pppm 1e-4'");
  if (solver && solver->style->prepare) YOKE_TRY(solver->style->prepare(solver));
  kspace->is_current = true;
  return YOKE_OK;
}

yoke_status md_kspace_begin(md_simulation *simulation) {
  const md_kspace *kspace = &simulation->instances->kspace;
  if (kspace->solver && kspace->form.begin)
    YOKE_TIMED(simulation->stage, "kspace",
               kspace->form.begin(kspace->solver, md_engine_show_atoms(simulation->engine)));
  return YOKE_OK;
}

yoke_status md_kspace_add_forces(md_simulation *simulation) {
  const md_kspace *kspace = &simulation->instances->kspace;
  if (!kspace->solver) return YOKE_OK;
  // This queues the pair kernel, without the moves that would follow it.
  YOKE_TIMED(simulation->stage, "steps", md_engine_settle(simulation->engine));
  YOKE_TIMED(simulation->stage, "kspace",
             kspace->form.add_forces(kspace->solver, md_engine_show_atoms(simulation->engine)));
  return YOKE_OK;
}

yoke_status md_kspace_add_totals(md_simulation *simulation, int sources,
                                 double totals[MD_POTENTIAL_COLUMNS]) {
  md_kspace *kspace = &simulation->instances->kspace;
  const int64_t evaluation = md_engine_evaluations(simulation->engine);
  if (kspace->totals_at != evaluation) {
    memset(kspace->totals, 0, sizeof kspace->totals);
    if (kspace->solver && kspace->is_current)
      YOKE_TRY(kspace->form.add_totals(kspace->solver, kspace->totals));
    kspace->totals_at = evaluation;
  }
  for (int c = 0; c < MD_POTENTIAL_COLUMNS && sources & MD_FROM_KSPACE; c++)
    totals[c] += kspace->totals[c];
  return YOKE_OK;
}

yoke_status md_kspace_add_shares(md_simulation *simulation, const md_words *asker,
                                 yoke_buffer *shares) {
  const md_kspace *kspace = &simulation->instances->kspace;
  if (!kspace->is_current)
    return md_refuse(asker, "the kspace style has changed since the latest forces; put 'run 0' "
                            "ahead of the line that asks for their energies");
  if (!kspace->solver) return YOKE_OK;
  return kspace->form.add_shares(kspace->solver, md_engine_show_atoms(simulation->engine), shares);
}
