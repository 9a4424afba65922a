#include "script/thermo_computes.h"

#include "script/state.h"

static const char *const DEFINITIONS[][5] = {
    [MD_THERMO_TEMP] = {"thermo_temp", "all", "temp"},
    [MD_THERMO_PRESS] = {"thermo_press", "all", "pressure", "thermo_temp"},
    [MD_THERMO_PE] = {"thermo_pe", "all", "pe"},
};

yoke_status md_thermo_define_computes(md_simulation *simulation) {
  const md_words origin = {.stage = simulation->stage, .file = "md's defaults"};
  for (int role = 0; role < YOKE_COUNT(DEFINITIONS); role++)
    YOKE_TRY(md_instances_define_compute(simulation, &origin, DEFINITIONS[role]));
  return YOKE_OK;
}

static yoke_status find(md_simulation *simulation, const md_words *words, md_thermo_role role,
                        const char *id, md_instance **compute) {
  *compute = md_instance_named(simulation, MD_COMPUTE, id);
  if (!*compute) return md_refuse(words, "there is no compute '%s'", id);
  const md_style *style = (*compute)->style;
  const char *kind = DEFINITIONS[role][2];
  if (role == MD_THERMO_TEMP ? style->thermometer != NULL : !strcmp(style->name, kind))
    return YOKE_OK;
  return md_refuse(words, "compute %s is of style %s, but one like %s is needed", id, style->name,
                   kind);
}

static char *chosen_id(md_simulation *simulation, md_thermo_role role) {
  md_table *table = &simulation->script->thermo.table;
  return role == MD_THERMO_TEMP ? table->temperature : table->pressure;
}

yoke_status md_thermo_compute(md_simulation *simulation, const md_words *words, md_thermo_role role,
                              md_instance **compute) {
  const char *id = role == MD_THERMO_PE ? "" : chosen_id(simulation, role);
  return find(simulation, words, role, *id ? id : DEFINITIONS[role][0], compute);
}

yoke_status md_thermo_take_compute(md_simulation *simulation, md_words *words,
                                   md_thermo_role role) {
  md_words again = *words;
  const char *id = NULL;
  md_instance *compute = NULL;
  YOKE_TRY(md_words_text(words, "the compute's ID", &id));
  YOKE_TRY(find(simulation, words, role, id, &compute));
  snprintf(chosen_id(simulation, role), MD_NAME_BYTES, "%s", id);
  if (role != MD_THERMO_TEMP) return YOKE_OK;
  // As in LAMMPS, the pressure's kinetic part follows, and stays so after the next thermo_style.
  YOKE_TRY(md_thermo_compute(simulation, words, MD_THERMO_PRESS, &compute));
  again.services = compute->services;
  again.next--; // to the keyword, which compute_modify has too
  return compute->style->modify(compute, &again);
}
