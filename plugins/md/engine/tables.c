// Turns the model's numbers for each type into the kernels' tables.
#include "engine/state.h"

yoke_status md_load_masses(md_engine *engine, const md_model *model) {
  return md_fill_buffer(engine->masses, model->masses, model->types * sizeof *model->masses);
}

yoke_status md_engine_follow_timestep(md_engine *engine) {
  const md_model *model = engine->model;
  double half_kicks[MD_MAX_TYPES];
  for (int type = 0; type < model->types; type++)
    half_kicks[type] =
        0.5 * model->timestep * model->units->velocity_per_impulse / model->masses[type];
  return md_fill_buffer(engine->half_kicks, half_kicks, model->types * sizeof *half_kicks);
}

yoke_status md_load_run_tables(md_engine *engine) {
  YOKE_TRY(md_engine_follow_timestep(engine));
  YOKE_TRY(md_load_masses(engine, engine->model));
  return md_load_pair_table(engine);
}
