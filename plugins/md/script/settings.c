// Commands that set plain members of the model: units, time and the rule for neighbour lists.
#include "output/output.h"
#include "script/state.h"
#include "system/system.h"

static void set_units(md_model *model, const md_units *units) {
  model->units = units;
  model->timestep = units->timestep;
  model->lists.skin = units->skin;
}

void md_settings_reset(md_model *model) {
  *model = (md_model){.lists = {.every = 1, .check = true}};
  model->topology = (md_topology){
      .atom_style = "atomic", .lj_factors = {1}, .coulomb_factors = {1}, .dielectric = 1};
  set_units(model, md_unit_systems);
}

static yoke_status units_command(md_simulation *simulation, md_words *words) {
  int index = 0;
  YOKE_TRY(md_words_entry(words, "style", md_unit_systems, sizeof *md_unit_systems, &index));
  if (simulation->model.types) return md_refuse(words, "must come before the box is made");
  set_units(&simulation->model, &md_unit_systems[index]);
  return YOKE_OK;
}

static yoke_status timestep_command(md_simulation *simulation, md_words *words) {
  double timestep = 0;
  YOKE_TRY(md_words_real(words, "the time step", &timestep));
  md_run_set_time(simulation, md_run_time(simulation));
  simulation->model.timestep = timestep;
  return YOKE_OK;
}

// As in LAMMPS, time follows a jump forwards and starts again after a jump back.
static yoke_status reset_timestep_command(md_simulation *simulation, md_words *words) {
  int64_t step = 0;
  YOKE_TRY(md_words_integer(words, "the step", 0, MD_LAST_STEP, &step));
  const bool backwards = step < simulation->model.step;
  simulation->model.step = step;
  simulation->script->run.step_is_unknown = false;
  double time = backwards ? 0 : md_run_time(simulation);
  if (md_words_accept(words, "time")) YOKE_TRY(md_words_real(words, "the time", &time));
  md_run_set_time(simulation, time);
  return md_output_reset_step(simulation, words, time);
}

static yoke_status neighbor_command(md_simulation *simulation, md_words *words) {
  static const char *const styles[] = {"bin", "nsq", "multi", "multi/old", NULL};
  double skin = 0;
  int style = 0;
  YOKE_TRY(md_words_real(words, "the skin", &skin));
  YOKE_TRY(md_words_choice(words, "style", styles, &style));
  if (skin < 0) return md_refuse(words, "the skin must not be negative");
  simulation->model.lists.skin = skin;
  return YOKE_OK;
}

static yoke_status modify_lists(md_simulation *simulation, md_words *words) {
  enum { EVERY, DELAY, CHECK, ONCE, EXCLUDE, CLUSTER, ONE, PAGE, BINSIZE };
  static const char *const keywords[] = {"every",   "delay", "check", "once",    "exclude",
                                         "cluster", "one",   "page",  "binsize", NULL};
  md_list_rule *rule = &simulation->model.lists;
  int keyword = 0;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  const char *name = keywords[keyword];
  switch (keyword) {
  case EVERY: return md_words_integer(words, name, 1, INT32_MAX, &rule->every);
  case DELAY: return md_words_integer(words, name, 0, INT32_MAX, &rule->delay);
  case CHECK: return md_words_flag(words, name, &rule->check);
  case ONCE: return md_words_flag(words, name, &rule->once);
  case EXCLUDE: return md_pair_take_exclusion(simulation, words);
  // The rest only size or check LAMMPS' own storage.
  case CLUSTER: return md_words_flag(words, name, &(bool){false});
  default: return md_words_real(words, name, &(double){0});
  }
}

static yoke_status neigh_modify_command(md_simulation *simulation, md_words *words) {
  do YOKE_TRY(modify_lists(simulation, words));
  while (md_words_left(words));
  return YOKE_OK;
}

static yoke_status run_style_command(md_simulation *simulation, md_words *words) {
  (void)simulation;
  return md_words_choice(words, "style", MD_CHOICES("verlet"), &(int){0});
}

const md_command md_setting_commands[] = {{"clear", md_command_clear},
                                          {"neigh_modify", neigh_modify_command},
                                          {"neighbor", neighbor_command},
                                          {"reset_timestep", reset_timestep_command},
                                          {"run_style", run_style_command},
                                          {"timer", md_command_timer},
                                          {"timestep", timestep_command},
                                          {"units", units_command},
                                          {0}};
