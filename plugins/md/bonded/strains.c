// Reports the terms that kernels have found strained, and those that have lost an atom.
#include "bonded/state.h"
#include "script/script.h"

#include <inttypes.h>

enum { MOST_WARNINGS = 100 }; // in a run

yoke_status md_clear_strains(md_term_kernel *kernel) {
  md_strains quiet;
  for (int k = 0; k < MD_STRAIN_LEVELS; k++) quiet.step[k] = quiet.row[k] = INT64_MAX;
  return md_fill_buffer(kernel->strains, &quiet, sizeof quiet);
}

static yoke_status report(md_simulation *simulation, int kind, const md_strains *own, int level,
                          int64_t step) {
  md_bonded *bonded = simulation->bonded;
  const bool broken = level == MD_STRAIN_LEVELS - 1;
  if (!broken && bonded->warnings == MOST_WARNINGS) return YOKE_OK;
  int type = 0;
  char term[MD_TERM_TEXT_BYTES];
  YOKE_TRY(md_engine_name_term(simulation->engine, kind,
                               own->step[level] == step ? own->row[level] : -1, &type, term));
  const char *complaint = md_grant_of(bonded->styles[kind], type)->part->form.complaint;
  if (!complaint) complaint = "is strained";
  if (broken)
    return yoke_stage_fail(simulation->stage, YOKE_FAILED,
                           "%s %s beyond repair at step %" PRId64
                           "; look for overlapping atoms, or shorten the timestep",
                           term, complaint, step);
  md_warn(simulation, "%s %s at step %" PRId64 "%s", term, complaint, step,
          ++bonded->warnings == MOST_WARNINGS ? "; this run reports no more of these" : "");
  return YOKE_OK;
}

static yoke_status heed_kind(md_simulation *simulation, int kind) {
  md_term_kernel *kernel = &simulation->bonded->kernels[kind];
  const md_strains *noted = yoke_buffer_host(kernel->strains, YOKE_READ);
  if (!noted) return YOKE_FAILED;
  const md_strains own = *noted;
  md_strains first = own;
  YOKE_TRY(
      yoke_comm_reduce(simulation->comm, YOKE_MINIMUM, YOKE_INT64, first.step, MD_STRAIN_LEVELS));
  for (int level = 0; level < MD_STRAIN_LEVELS; level++)
    if (first.step[level] != INT64_MAX)
      YOKE_TRY(report(simulation, kind, &own, level, first.step[level]));
  return own.step[0] == INT64_MAX ? YOKE_OK : md_clear_strains(kernel);
}

yoke_status md_bonded_heed(md_simulation *simulation) {
  md_bonded *bonded = simulation->bonded;
  const int64_t incomplete = md_engine_incomplete_terms(simulation->engine);
  if (incomplete && bonded->owes_loss_warning) {
    md_warn(simulation,
            "%" PRId64 " bonds or other terms miss an atom by step %" PRId64 ", and exert no force",
            incomplete, simulation->model.step);
    bonded->owes_loss_warning = false;
  }
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    if (bonded->kernels[kind].program && bonded->kernels[kind].may_complain)
      YOKE_TRY(heed_kind(simulation, kind));
  return YOKE_OK;
}
