#include "checkpoint/keeper.h"

#include "job/pipeline.h"
#include "timing/timers.h"

yoke_status yoke_keeper_prepare(yoke_keeper *keeper, yoke_session *session, yoke_job *job,
                                const yoke_timetable *timetable) {
  const bool is_first_rank = yoke_comm_rank(session->world) == 0;
  keeper->session = session;
  keeper->job = job;
  keeper->schedule.timetable = *timetable;
  keeper->signals.is_later_rank = !is_first_rank;
  job->keeper = keeper;
  return yoke_comm_agree(
      session->world,
      yoke_identity_describe(job, is_first_rank && !job->only_checks, &keeper->traits));
}

// A stage under `root` whose state a checkpoint would lose, or NULL.
static const yoke_job_node *find_obstacle(const yoke_job_node *root) {
  for (int i = root->index + 1; i < root->end; i++) {
    const yoke_job_node *node = root->job->nodes[i];
    if (node->state && !node->library->plugin.save) return node;
  }
  return NULL;
}

static yoke_status refuse_obstacle(const yoke_job_node *node, yoke_status status) {
  return yoke_fail(&node->stage.session->error, status,
                   "%s: no checkpoint can be taken while %s runs: its plugin %s has a state, but "
                   "no `save`",
                   node->origin, node->stage.name, node->library->plugin.name);
}

yoke_status yoke_keeper_vet(yoke_keeper *keeper) {
  if (yoke_timetable_is_empty(&keeper->schedule.timetable)) return YOKE_OK;
  for (yoke_job_node *node = yoke_job_first(keeper->job, NULL); node; node = yoke_node_next(node)) {
    if (!node->library->plugin.save)
      yoke_stage_say(&node->stage,
                     "its plugin has no `save`, so it takes no checkpoint as it runs");
    else if (find_obstacle(node))
      return refuse_obstacle(find_obstacle(node), YOKE_BAD_INPUT);
  }
  return YOKE_OK;
}

static yoke_status share_news(yoke_keeper *keeper, yoke_news *news) {
  yoke_signals *signals = &keeper->signals;
  double own[] = {yoke_timers_now(keeper->session->timers), signals->stop,
                  atomic_exchange(&signals->checkpoint, false)};
  YOKE_TRY(yoke_comm_reduce(keeper->session->world, YOKE_MAXIMUM, YOKE_DOUBLE, own, 3));
  *news = (yoke_news){own[0], (int)own[1], own[2] > 0};
  return YOKE_OK;
}

// A lone rank has nobody to wait for, and so looks at every point.
static yoke_status pass_point(yoke_keeper *keeper) {
  if (!yoke_schedule_pass_point(&keeper->schedule) && yoke_comm_size(keeper->session->world) > 1)
    return YOKE_OK;
  yoke_news news;
  YOKE_TRY(share_news(keeper, &news));
  yoke_schedule_meet(&keeper->schedule, &news);
  return YOKE_OK;
}

static yoke_status report_stop(const yoke_keeper *keeper) {
  const yoke_schedule *schedule = &keeper->schedule;
  const char *cause = schedule->stop == YOKE_STOP_BY_SIGNAL
                          ? yoke_signal_name(schedule->stop_signal)
                      : schedule->stop == YOKE_STOP_FOR_LIMIT ? "--time-limit"
                                                              : "--stop-after";
  return yoke_fail(&keeper->session->error, YOKE_STOPPED,
                   "stopped by %s; to continue, add --restart %s", cause, keeper->output);
}

static yoke_status take(yoke_keeper *keeper, yoke_job_node *node) {
  yoke_timers *timers = keeper->session->timers;
  yoke_job_node *running = keeper->running;
  keeper->running = NULL; // `save` has no points
  keeper->signals.readiness = YOKE_SECURING;
  yoke_snapshot_close(&keeper->origin);
  keeper->bookmark = (yoke_bookmark){node->index, running != NULL, .cost = keeper->schedule.cost};

  yoke_news before, after;
  yoke_timers_begin(timers, "checkpoint");
  YOKE_TRY(share_news(keeper, &before));
  YOKE_TRY(yoke_snapshot_write(keeper->job, keeper->traits, keeper->path, &keeper->bookmark));
  YOKE_TRY(share_news(keeper, &after));
  yoke_timers_end(timers);
  yoke_schedule_secure(&keeper->schedule, &after, after.now - before.now);
  yoke_stage_say(&node->stage, "wrote %s in %.2f s", keeper->path, after.now - before.now);

  keeper->job->has_stopped = keeper->schedule.stop != YOKE_GO_ON;
  if (keeper->job->has_stopped) return report_stop(keeper);
  keeper->running = running;
  keeper->signals.readiness = YOKE_READY;
  return YOKE_OK;
}

// NULL unless the stage is in a position to take checkpoints.
static yoke_keeper *keeper_of(const yoke_stage *stage) {
  yoke_job_node *node = stage->is_solo ? NULL : stage->node;
  yoke_keeper *keeper = node ? node->job->keeper : NULL;
  return keeper && keeper->running == node && node->library->plugin.save ? keeper : NULL;
}

yoke_status yoke_checkpoint_due(yoke_stage *stage, bool *due) {
  yoke_keeper *keeper = keeper_of(stage);
  *due = false;
  if (!keeper) return YOKE_OK;
  yoke_schedule *schedule = &keeper->schedule;
  YOKE_TRY(pass_point(keeper));
  const yoke_job_node *obstacle = schedule->is_due ? find_obstacle(stage->node) : NULL;
  *due = schedule->is_due && !obstacle;
  if (!obstacle) return YOKE_OK;

  const yoke_status refusal = refuse_obstacle(obstacle, YOKE_FAILED);
  if (schedule->stop)
    return yoke_stage_fail(stage, refusal, "%s ends the job; %s",
                           yoke_signal_name(schedule->stop_signal), yoke_stage_error(stage));
  yoke_stage_say(stage, "going on; %s", yoke_stage_error(stage));
  schedule->is_due = false;
  return YOKE_OK;
}

yoke_status yoke_checkpoint_take(yoke_stage *stage) {
  yoke_keeper *keeper = keeper_of(stage);
  if (!keeper) return YOKE_OK;
  const yoke_job_node *obstacle = find_obstacle(stage->node);
  return obstacle ? refuse_obstacle(obstacle, YOKE_BAD_INPUT) : take(keeper, stage->node);
}

static yoke_status run_stage(yoke_keeper *keeper, yoke_job_node *node) {
  keeper->signals.readiness = node->library->plugin.save ? YOKE_READY : YOKE_UNREADY;
  keeper->running = node;
  yoke_schedule_change_pace(&keeper->schedule);
  const yoke_status status = yoke_pipeline_run(node);
  keeper->running = NULL;
  yoke_snapshot_close(&keeper->origin);
  YOKE_TRY(status);
  return keeper->job->has_stopped ? report_stop(keeper) : yoke_pipeline_finish(node);
}

static yoke_status pass_between_stages(yoke_keeper *keeper, yoke_job_node *next) {
  yoke_schedule_change_pace(&keeper->schedule);
  YOKE_TRY(pass_point(keeper));
  return keeper->schedule.is_due ? take(keeper, next) : YOKE_OK;
}

static yoke_status restore(yoke_keeper *keeper) {
  yoke_timers_begin(keeper->session->timers, "restore");
  YOKE_TRY(yoke_snapshot_restore(&keeper->origin, keeper->job, &keeper->bookmark));
  yoke_timers_end(keeper->session->timers);
  yoke_stage_say(&keeper->job->nodes[keeper->bookmark.stage]->stage, "continuing from %s",
                 keeper->origin.path);
  return YOKE_OK;
}

yoke_status yoke_keeper_run(yoke_keeper *keeper) {
  YOKE_TRY(yoke_keeper_name_files(keeper, yoke_store_path(keeper->session->store)));
  if (keeper->origin.reader) YOKE_TRY(restore(keeper));

  for (yoke_job_node *node = keeper->job->nodes[keeper->bookmark.stage]; node;) {
    YOKE_TRY(run_stage(keeper, node));
    node = yoke_node_next(node);
    if (node) YOKE_TRY(pass_between_stages(keeper, node));
  }
  keeper->signals.readiness = YOKE_SECURING;
  return YOKE_OK;
}

void yoke_keeper_release(yoke_keeper *keeper) { yoke_snapshot_close(&keeper->origin); }
