// The functions by which a script asks about itself, its files and the program.
#include "bonded/bonded.h"
#include "instances/kspace.h"
#include "output/output.h"
#include "values/function.h"

#include <unistd.h>

static yoke_status is_defined(const md_call *call, int datum, double *value) {
  enum { COMPUTE, FIX, DUMP, GROUP, REGION, VARIABLE };
  (void)datum;
  const md_simulation *simulation = call->simulation;
  const char *id = call->symbol->words[1];
  md_call_words room;
  int kind = 0;
  YOKE_TRY(md_words_choice(md_call_open(call, &room), "category",
                           MD_CHOICES("compute", "fix", "dump", "group", "region", "variable"),
                           &kind));
  if (kind <= FIX) *value = !!md_instance_named(simulation, kind == FIX ? MD_FIX : MD_COMPUTE, id);
  if (kind == DUMP) *value = md_output_has_dump(simulation, id);
  if (kind == GROUP) *value = !!md_system_find_group(simulation->system, id);
  if (kind == REGION) *value = !!md_system_find_region(simulation->system, id);
  if (kind == VARIABLE) *value = !!md_variable_find(simulation, id);
  return YOKE_OK;
}

static yoke_status is_available(const md_call *call, int datum, double *value) {
  enum { COMMAND, FEATURE, COMPUTE, FIX, PAIR };
  static const md_kind kinds[] = {[COMPUTE] = MD_COMPUTE, [FIX] = MD_FIX, [PAIR] = MD_PAIR};
  (void)datum;
  const char *name = call->symbol->words[1];
  md_call_words room;
  int kind = 0;
  YOKE_TRY(md_words_choice(md_call_open(call, &room), "category",
                           MD_CHOICES("command", "feature", "compute", "fix", "pair_style"),
                           &kind));
  *value = kind == COMMAND   ? md_script_has_command(name)
           : kind == FEATURE ? !strcmp(name, "gzip")
                             : !!md_style_named(call->simulation, kinds[kind], name);
  return YOKE_OK;
}

static const char *bonded_style(const md_call *call, int kind) {
  const char *name = md_bonded_style_name(call->simulation, kind);
  return name ? name : "none";
}

static yoke_status is_active(const md_call *call, int datum, double *value) {
  (void)datum;
  const char *pair = md_pair_style_name(call->simulation);
  const struct {
    const char *category, *active;
  } settings[] = {{"package", ""},
                  {"atom_style", call->simulation->model.topology.atom_style},
                  {"comm_style", call->simulation->model.tiled ? "tiled" : "brick"},
                  {"run_style", "verlet"},
                  {"pair_style", pair ? pair : "none"},
                  {"bond_style", bonded_style(call, MD_BOND)},
                  {"angle_style", bonded_style(call, MD_ANGLE)},
                  {"dihedral_style", bonded_style(call, MD_DIHEDRAL)},
                  {"improper_style", bonded_style(call, MD_IMPROPER)},
                  {"kspace_style", md_kspace_name(call->simulation)},
                  {0}};
  md_call_words room;
  int index = 0;
  YOKE_TRY(
      md_words_entry(md_call_open(call, &room), "category", settings, sizeof *settings, &index));
  *value = !strcmp(settings[index].active, call->symbol->words[1]);
  return YOKE_OK;
}

static yoke_status extract_setting(const md_call *call, int datum, double *value) {
  (void)datum;
  const md_model *model = &call->simulation->model;
  const struct {
    const char *name;
    int value;
  } settings[] = {{"dimension", md_box_dimension(&model->box)},
                  {"box_exist", model->types > 0},
                  {"triclinic", model->box.triclinic},
                  {"ntypes", model->types},
                  {"world_size", yoke_comm_size(call->simulation->comm)},
                  {"universe_size", yoke_comm_size(call->simulation->comm)},
                  {"nthreads", 1},
                  {"bigint", sizeof(int64_t)},
                  {"tagint", sizeof(int64_t)},
                  {"kokkos_active", 0},
                  {"molecule_flag", model->topology.has_molecules},
                  {"q_flag", model->topology.has_charges},
                  {"nbondtypes", model->topology.terms[MD_BOND].types},
                  {"nangletypes", model->topology.terms[MD_ANGLE].types},
                  {"ndihedraltypes", model->topology.terms[MD_DIHEDRAL].types},
                  {"nimpropertypes", model->topology.terms[MD_IMPROPER].types},
                  {0}};
  md_call_words room;
  int index = 0;
  YOKE_TRY(
      md_words_entry(md_call_open(call, &room), "setting", settings, sizeof *settings, &index));
  *value = settings[index].value;
  return YOKE_OK;
}

// A rehearsal cannot tell, since the job may write the file before it gets here.
static yoke_status is_file(const md_call *call, int datum, double *value) {
  (void)datum;
  char path[PATH_MAX];
  YOKE_TRY(md_script_path(call->simulation, call->words, call->symbol->words[0], path));
  if (call->simulation->rehearsal) YOKE_TRY(md_stand_in(call->simulation, value));
  *value = access(path, R_OK) == 0;
  return yoke_comm_broadcast(call->simulation->comm, 0, value, sizeof *value);
}

static yoke_status is_timeout(const md_call *call, int datum, double *value) {
  (void)datum;
  if (call->simulation->rehearsal && call->simulation->script->timer.limited)
    YOKE_TRY(md_stand_in(call->simulation, value));
  *value = call->simulation->script->timer.expired;
  return YOKE_OK;
}

static yoke_status next(const md_call *call, int datum, double *value) {
  (void)datum;
  md_variable *variable = NULL;
  YOKE_TRY(md_variable_require(call->simulation, call->words, call->symbol->words[0], &variable));
  if (variable->style != MD_VARIABLE_FILE)
    return md_refuse(call->words, "next() needs a variable of the style file");
  // A rehearsal takes no steps, so it would read other lines than the run.
  if (call->simulation->rehearsal) return md_stand_in(call->simulation, value);
  YOKE_TRY(md_variable_value(call->simulation, call->words, variable->name, value));
  if (variable->at < variable->last)
    variable->at += (int64_t)strlen(variable->text + variable->at) + 1;
  else
    md_variable_retire(call->simulation, variable);
  return YOKE_OK;
}

const md_function md_query_functions[] = {
    {{"is_defined", YOKE_NAME_WORD_CALL, 2, 2}, is_defined, 0, NULL},
    {{"is_available", YOKE_NAME_WORD_CALL, 2, 2}, is_available, 0, NULL},
    {{"is_active", YOKE_NAME_WORD_CALL, 2, 2}, is_active, 0, NULL},
    {{"is_file", YOKE_NAME_WORD_CALL, 1, 1}, is_file, 0, NULL},
    {{"is_timeout", YOKE_NAME_WORD_CALL, 0, 0}, is_timeout, 0, NULL},
    {{"extract_setting", YOKE_NAME_WORD_CALL, 1, 1}, extract_setting, 0, NULL},
    {{"next", YOKE_NAME_WORD_CALL, 1, 1}, next, 0, NULL},
    {{0}, NULL, 0, NULL},
};
