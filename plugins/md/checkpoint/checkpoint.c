// The parts of a checkpoint, in the order in which a restart needs them.
#include "checkpoint/checkpoint.h"

#include "output/output.h"
#include "script/state.h"

// An interval of `restart` that suits a CPU may pass in milliseconds on a GPU. So its checkpoints
// are at least this many times as far apart as one takes.
static const double WORK_PER_CHECKPOINT = 20;

static yoke_status keep_definitions(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  static const md_member STORE_PATH[] = {
      MD_MEMBER(struct md_store_path, name), MD_MEMBER(struct md_store_path, uses), {0}};
  md_script *script = simulation->script;
  YOKE_TRY(md_keep_model(simulation, checkpoint));
  if (simulation->resuming) {
    YOKE_TRY(md_atoms_equip(simulation->atoms, &simulation->model.topology));
    YOKE_TRY(md_engine_load_atoms(simulation->engine, checkpoint));
  }
  YOKE_TRY(md_variables_keep(simulation, checkpoint));
  YOKE_TRY(md_keep_list(simulation->stage, checkpoint, "store paths", STORE_PATH,
                        (void *)&script->store_paths, sizeof *script->store_paths,
                        &script->store_path_count));
  YOKE_TRY(md_journal_keep(simulation, checkpoint));
  return md_instances_keep_order(simulation, checkpoint);
}

static yoke_status keep_run(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  static const md_member RUN[] = {MD_MEMBER(md_run, count),
                                  MD_MEMBER(md_run, active),
                                  MD_MEMBER(md_run, minimising),
                                  MD_MEMBER(md_run, first),
                                  MD_MEMBER(md_run, last),
                                  MD_MEMBER(md_run, start),
                                  MD_MEMBER(md_run, stop),
                                  MD_MEMBER(md_run, atoms_before),
                                  MD_MEMBER(md_run, atoms),
                                  MD_MEMBER(md_run, warned_of_loss),
                                  MD_MEMBER(md_run, at_first.step),
                                  MD_MEMBER(md_run, before.builds),
                                  MD_MEMBER(md_run, before.dangerous_builds),
                                  MD_MEMBER(md_run, base_time),
                                  MD_MEMBER(md_run, base_step),
                                  MD_MEMBER(md_run, has_minimised),
                                  {0}};
  static const md_member SCRIPT[] = {
      MD_MEMBER(md_script, directory),
      MD_MEMBER(md_script, flow.skips_jump),
      MD_MEMBER(md_script, timer.expired),
      MD_MEMBER(md_script, values.seeded),
      MD_MEMBER(md_script, values.ranmar.history),
      MD_MEMBER(md_script, values.ranmar.carry),
      MD_MEMBER(md_script, values.ranmar.cursor),
      MD_MEMBER(md_script, values.ranmar.spare.is_left),
      MD_MEMBER(md_script, values.ranmar.spare.value),
      MD_INNER_MEMBER(md_script, run, RUN),
      MD_INNER_MEMBER(md_script, checkpoints.prepared, md_scene_members),
      {0}};
  return md_keep_struct(simulation->stage, checkpoint, "script", SCRIPT, simulation->script);
}

// A run's loop time is that of all the processes that have worked on it.
static yoke_status keep_clocks(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  md_run *run = &simulation->script->run;
  const md_clock now = md_run_clock(simulation);
  double spent[] = {now.seconds - run->at_first.seconds,
                    now.cpu_seconds - run->at_first.cpu_seconds};
  YOKE_TRY(yoke_checkpoint_values(checkpoint, "seconds", YOKE_DOUBLE, spent, YOKE_COUNT(spent)));
  if (!simulation->resuming) return YOKE_OK;
  run->at_first.seconds = now.seconds - spent[0];
  run->at_first.cpu_seconds = now.cpu_seconds - spent[1];
  run->at_last_row = now;
  return YOKE_OK;
}

// Files are cut back only here, once all else has been found in order.
static yoke_status keep_progress(md_simulation *simulation, yoke_checkpoint *checkpoint,
                                 md_own_state own) {
  md_job *job = simulation->script->job;
  if (own.keep) YOKE_TRY(own.keep(own.context, checkpoint));
  YOKE_TRY(keep_clocks(simulation, checkpoint));
  YOKE_TRY(yoke_checkpoint_buffer(checkpoint, "time", job->time));
  YOKE_TRY(md_published_keep(simulation, checkpoint));
  YOKE_TRY(md_restart_schedule_keep(simulation, checkpoint));
  YOKE_TRY(md_instances_keep(simulation, checkpoint));
  YOKE_TRY(md_thermo_keep(simulation, checkpoint));
  YOKE_TRY(md_output_keep(simulation, checkpoint));
  YOKE_TRY(md_log_keep(simulation, checkpoint));
  return md_appended_files_keep(simulation, checkpoint);
}

yoke_status md_checkpoint_save(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  YOKE_TRY(keep_definitions(simulation, checkpoint));
  YOKE_TRY(md_flow_save(simulation, checkpoint));
  YOKE_TRY(keep_run(simulation, checkpoint));
  YOKE_TRY(md_engine_save(simulation->engine, checkpoint));
  return keep_progress(simulation, checkpoint, simulation->script->checkpoints.own);
}

yoke_status md_checkpoint_look(md_simulation *simulation, bool *due) {
  md_checkpoints *checkpoints = &simulation->script->checkpoints;
  if (!checkpoints->due) YOKE_TRY(yoke_checkpoint_due(simulation->stage, &checkpoints->due));
  *due = checkpoints->due;
  return YOKE_OK;
}

// By the first rank's clock.
static yoke_status weigh_wish(md_simulation *simulation, bool *due) {
  md_checkpoints *checkpoints = &simulation->script->checkpoints;
  if (!checkpoints->is_wished) return YOKE_OK;
  checkpoints->is_wished = false;
  *due |= yoke_stage_seconds(simulation->stage) >= checkpoints->affordable_from;
  return yoke_comm_broadcast(simulation->comm, 0, due, sizeof *due);
}

yoke_status md_checkpoint_offer(md_simulation *simulation, md_own_state own) {
  md_checkpoints *checkpoints = &simulation->script->checkpoints;
  bool due = false;
  YOKE_TRY(md_checkpoint_look(simulation, &due));
  YOKE_TRY(weigh_wish(simulation, &due));
  if (!due) return YOKE_OK;
  checkpoints->due = false;
  checkpoints->own = own;
  YOKE_TRY(md_engine_pause(simulation->engine));
  const double start = yoke_stage_seconds(simulation->stage);
  YOKE_TRY(yoke_checkpoint_take(simulation->stage));
  const double end = yoke_stage_seconds(simulation->stage);
  checkpoints->affordable_from = end + WORK_PER_CHECKPOINT * (end - start);
  return YOKE_OK;
}

yoke_status md_resume_definitions(md_simulation *simulation) {
  return keep_definitions(simulation, simulation->script->job->checkpoint);
}

// A solver's grid, for one, has to be that of the box in which the run began.
yoke_status md_resume_preparation(md_simulation *simulation, const md_words *words) {
  md_script *script = simulation->script;
  yoke_checkpoint *checkpoint = script->job->checkpoint;
  YOKE_TRY(keep_run(simulation, checkpoint));
  md_scene_enter(&simulation->model, &script->checkpoints.prepared);
  YOKE_TIMED(simulation->stage, "prepare", md_run_prepare(simulation, words));
  return md_keep_model(simulation, checkpoint);
}

yoke_status md_resume_run(md_simulation *simulation, md_own_state own) {
  md_job *job = simulation->script->job;
  YOKE_TRY(md_dynamics_resume(simulation, job->checkpoint, true));
  // The instances' start may have changed anything: the box, the timestep, the end of the run...
  YOKE_TRY(md_keep_model(simulation, job->checkpoint));
  YOKE_TRY(keep_run(simulation, job->checkpoint));
  YOKE_TRY(md_dynamics_resume(simulation, job->checkpoint, false));
  YOKE_TRY(keep_progress(simulation, job->checkpoint, own));
  simulation->resuming = false;
  job->checkpoint = NULL;
  return YOKE_OK;
}
