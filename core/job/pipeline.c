#include "job/pipeline.h"

#include "comm/world.h"
#include "job/ownership.h"
#include "timing/timers.h"

#include <inttypes.h>

static yoke_status compare_plugin(const yoke_job_node *node, yoke_session *session) {
  const yoke_library *library = node->library;
  uint64_t first = library->digest;
  YOKE_TRY(yoke_comm_broadcast(session->world, 0, &first, sizeof first));
  yoke_status status = YOKE_OK;
  if (first != library->digest)
    status = yoke_fail(&session->error, YOKE_BAD_INPUT,
                       "%s differs from the file that rank 0 loaded for the stage %s; install the "
                       "same build of the plugin on every node",
                       library->path, node->stage.name);
  return yoke_comm_agree(session->world, status);
}

yoke_status yoke_pipeline_compare(const yoke_job *job, yoke_session *session) {
  for (int i = 0; i < job->count; i++) YOKE_TRY(compare_plugin(job->nodes[i], session));
  return YOKE_OK;
}

yoke_status yoke_node_blame(const yoke_job_node *node, const char *callback, yoke_status status) {
  yoke_error *error = &node->stage.session->error;
  if (status == YOKE_OK) return YOKE_OK;
  if (!error->message[0])
    yoke_error_set(error, "%s failed in `%s` without a message", node->stage.name, callback);
  return status == YOKE_BAD_INPUT ? status : YOKE_FAILED;
}

typedef yoke_status phase(yoke_job_node *node);

// Runs one of a stage's phases as the region NAME/`name`. A failure leaves the regions open.
static yoke_status enter(yoke_job_node *node, const char *name, phase *work) {
  yoke_session *session = node->stage.session;
  session->error.message[0] = '\0';
  yoke_timers_begin(session->timers, node->stage.name);
  yoke_timers_begin(session->timers, name);
  YOKE_TRY(yoke_node_blame(node, name, work(node)));
  yoke_timers_end(session->timers);
  yoke_timers_end(session->timers);
  return YOKE_OK;
}

static yoke_status enter_together(yoke_job_node *node, const char *name, phase *work) {
  yoke_status status = enter(node, name, work);
  if (node->job->has_stopped) status = YOKE_OK; // however the plugin has passed it up
  yoke_progress_end(&node->job->progress);
  fflush(stdout);
  return yoke_world_settle(node->stage.session, status);
}

static yoke_status create(yoke_job_node *node) {
  const yoke_plugin *plugin = &node->library->plugin;
  return plugin->create ? plugin->create(&node->stage, &node->state) : YOKE_OK;
}

static yoke_status run(yoke_job_node *node) {
  node->has_run = true;
  return node->library->plugin.run(&node->stage, node->state);
}

static yoke_status finish(yoke_job_node *node) {
  const yoke_plugin *plugin = &node->library->plugin;
  if (!node->has_run)
    yoke_stage_say(&node->stage, "never ran: %s came to no step that is a multiple of %" PRId64,
                   node->parent->stage.name, node->every);
  if (plugin->finish) YOKE_TRY(plugin->finish(&node->stage, node->state));
  // So that a fault of the device, and the time that it still needs, go to the right stage.
  return yoke_stream_wait(&node->stage, NULL);
}

static yoke_status flush(yoke_job_node *node) {
  return node->library->plugin.flush(&node->stage, node->state);
}

yoke_status yoke_pipeline_finish(yoke_job_node *node) {
  if (node->library->plugin.flush) YOKE_TRY(enter_together(node, "flush", flush));
  for (yoke_job_node *child = yoke_job_first(node->job, node); child; child = yoke_node_next(child))
    YOKE_TRY(yoke_pipeline_finish(child));
  return enter_together(node, "finish", finish);
}

yoke_status yoke_pipeline_create(yoke_job *job, yoke_session *session) {
  job->progress = yoke_progress_on(stderr, stdout);
  session->stage_names = job->stage_names;
  for (int i = 0; i < job->count; i++) {
    yoke_job_node *node = job->nodes[i];
    job->stage_names[i] = node->stage.name;
    node->stage.session = session;
    node->stage.comm = session->world;
    YOKE_TRY(enter_together(node, "create", create));
    if (job->reproducible && !node->heeds_reproducible)
      yoke_stage_say(&node->stage, "--reproducible does not cover this stage");
  }
  return YOKE_OK;
}

yoke_status yoke_pipeline_run(yoke_job_node *node) { return enter_together(node, "run", run); }

// Stages hold each other's buffers, so none is released before every plugin has let go.
void yoke_pipeline_destroy(yoke_job *job) {
  for (int i = job->count - 1; i >= 0; i--) {
    const yoke_job_node *node = job->nodes[i];
    if (node->state && node->library->plugin.destroy) node->library->plugin.destroy(node->state);
  }
  for (int i = job->count - 1; i >= 0; i--) {
    yoke_stage *stage = &job->nodes[i]->stage;
    if (stage->session) yoke_stage_release(stage);
  }
}

static yoke_job_node *first_child(const yoke_stage *stage) {
  return stage->node ? yoke_job_first(stage->node->job, stage->node) : NULL;
}

int64_t yoke_stage_next_due(const yoke_stage *stage, int64_t step) {
  int64_t first = INT64_MAX;
  for (const yoke_job_node *child = first_child(stage); child; child = yoke_node_next(child)) {
    const int64_t remainder = step % child->every;
    const int64_t wait = remainder < 0 ? -remainder : child->every - remainder;
    if (step < first - wait) first = step + wait;
  }
  return first;
}

yoke_status yoke_stage_run_children(yoke_stage *stage, int64_t step) {
  for (yoke_job_node *child = first_child(stage); child; child = yoke_node_next(child)) {
    if (step % child->every != 0 || (child->has_run && child->step == step)) continue;
    child->step = step;
    YOKE_TRY(enter(child, "run", run));
  }
  return YOKE_OK;
}

int64_t yoke_stage_step(const yoke_stage *stage) { return stage->node ? stage->node->step : 0; }
