// The table of services, and those that only pass on what the script knows.
#include "instances/state.h"
#include "script/state.h"
#include "system/system.h"

// Name the new last member here whenever one of these grows.
YOKE_ENDS_WITH(md_force_form, add_shares);
YOKE_ENDS_WITH(md_pair_form, cutoffs);
YOKE_ENDS_WITH(md_relaxation, end_line);
YOKE_ENDS_WITH(md_style, keep);
YOKE_ENDS_WITH(md_thermometer, restore_bias);

// These stand inside other structs or in a plugin's arrays, so they can never grow.
_Static_assert(sizeof(md_results) == 48, "add to md_instance instead");
_Static_assert(MD_MOMENTS == 6, "add a hook at the end of md_style instead");
_Static_assert(sizeof(md_pair_parameter) == 16, "add to md_pair_form instead");

const md_services md_service_table = {
#define MD_SERVICE(result, name, parameters, arguments) .name = md_##name,
#define MD_VOID_SERVICE(name, parameters, arguments) .name = md_##name,
#include <yoke/md/services.def>
};

const md_state *md_state_of(md_instance *self) {
  const md_simulation *simulation = md_simulation_of(self);
  const md_model *model = &simulation->model;
  const md_run *run = &simulation->script->run;
  md_instances *instances = simulation->instances;
  instances->state = (md_state){.units = model->units,
                                .box = &model->box,
                                .types = model->types,
                                .masses = model->masses,
                                .topology = &model->topology,
                                .lattice = md_system_lattice_spacings(simulation->system),
                                .atom_count = model->atom_count,
                                .step = model->step,
                                .timestep = model->timestep,
                                .time = md_run_time(simulation),
                                .first = run->first,
                                .last = run->last,
                                .start = run->start,
                                .stop = run->stop,
                                .running = run->active,
                                .minimising = run->minimising,
                                .starting = instances->starting,
                                .resuming = simulation->resuming,
                                .double_precision = model->double_precision,
                                .cutoff = model->pair.cutoff};
  return &instances->state;
}

yoke_status md_take_group(md_instance *self, md_words *words, uint32_t *group) {
  YOKE_TRY(md_system_take_group(md_simulation_of(self)->system, words, group));
  md_record_of(self)->other_groups |= *group;
  return YOKE_OK;
}

yoke_status md_set_timestep(md_instance *self, double timestep) {
  md_simulation *simulation = md_simulation_of(self);
  YOKE_TRY(md_engine_settle(simulation->engine));
  md_run_set_time(simulation, md_run_time(simulation));
  simulation->model.timestep = timestep;
  return md_engine_follow_timestep(simulation->engine);
}

void md_end_run(md_instance *self, bool later_runs_too) {
  const md_simulation *simulation = md_simulation_of(self);
  simulation->script->run.last = simulation->model.step;
  simulation->script->timer.expired |= later_runs_too;
}

void md_print(md_instance *self, const char *line) { md_log(md_simulation_of(self), "%s\n", line); }

void md_print_warning(md_instance *self, const char *line) {
  md_warn(md_simulation_of(self), "%s", line);
}
