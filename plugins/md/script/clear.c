// The beginning and the end of a simulation, of which a script has one more for each `clear`.
// Variables, the log, the working directory and the output file outlast them.
#include "bonded/bonded.h"
#include "instances/kspace.h"
#include "output/output.h"
#include "restart/rows.h"
#include "script/state.h"
#include "script/thermo_computes.h"
#include "system/system.h"

yoke_status md_simulation_begin(md_simulation *simulation) {
  md_settings_reset(&simulation->model);
  simulation->script->minimiser = md_min_defaults(MD_CG);
  YOKE_TRY(md_system_create(simulation));
  YOKE_TRY(md_instances_create(simulation));
  YOKE_TRY(md_bonded_create(simulation));
  YOKE_TRY(md_thermo_define_computes(simulation));
  return md_thermo_create(simulation);
}

void md_simulation_end(md_simulation *simulation) {
  md_script *script = simulation->script;
  const int thermo_groups = script->thermo.groups;
  md_thermo_free(&script->thermo);
  script->thermo = (md_thermo){.groups = thermo_groups};
  md_bonded_destroy(simulation);
  md_kspace_destroy(simulation);
  md_pair_free(&script->pair);
  script->pair = (md_pair_table){0};
  script->run = (md_run){0};
  script->timer = (md_timer){0};
  script->restarts = (md_restart_schedule){0};
  md_journal_free(&script->checkpoints.journal);
  script->box_has_moved = false;
  free(script->restart_fixes);
  script->restart_fixes = NULL;
  md_values_free(simulation);
  md_instances_destroy(simulation);
  md_system_destroy(simulation->system);
  simulation->system = NULL;
}

yoke_status md_command_clear(md_simulation *simulation, md_words *words) {
  if (simulation->script->run.pausing) return md_refuse(words, "cannot be a command after 'every'");
  simulation->script->flow.effort += 2000; // for all the files that will be read again
  YOKE_TRY(md_output_clear(simulation));
  md_simulation_end(simulation);
  YOKE_TRY(md_simulation_begin(simulation));
  if (simulation->rehearsal) return YOKE_OK;
  md_restart_drop_rows(simulation);
  md_engine_set_subdomains(simulation->engine, NULL);
  YOKE_TRY(md_atoms_resize(simulation->atoms, 0));
  return md_atoms_equip(simulation->atoms, &simulation->model.topology);
}
