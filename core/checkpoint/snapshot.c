// One walk over the job both writes and reads the file; docs/checkpoints.md has its layout.
#include "checkpoint/snapshot.h"

#include "comm/world.h"
#include "job/pipeline.h"
#include "memory/memory.h"

enum { FORMAT_VERSION = 1 };

static yoke_status keep_header(yoke_checkpoint *root, const yoke_trait *traits) {
  yoke_checkpoint_file *file = root->file;
  int32_t version = FORMAT_VERSION;
  YOKE_TRY(yoke_checkpoint_values(root, "checkpoint_version", YOKE_INT32, &version, 1));
  if (version != FORMAT_VERSION)
    return yoke_fail(&file->session->error, YOKE_BAD_INPUT,
                     "%s has version %d of the format, but yoke " YOKE_VERSION
                     " reads version %d; restart with the yoke that wrote it",
                     file->path, version, FORMAT_VERSION);
  YOKE_TRY(yoke_checkpoint_values(root, "ranks", YOKE_INT32, &file->ranks, 1));
  yoke_checkpoint *group;
  YOKE_TRY(yoke_checkpoint_group(root, "job", &group));
  return yoke_identity_keep(traits, group);
}

static yoke_status keep_bookmark(yoke_checkpoint *root, yoke_bookmark *bookmark) {
  yoke_checkpoint *group;
  YOKE_TRY(yoke_checkpoint_group(root, "bookmark", &group));
  YOKE_TRY(yoke_checkpoint_values(group, "stage", YOKE_INT32, &bookmark->stage, 1));
  YOKE_TRY(yoke_checkpoint_values(group, "has_begun", YOKE_INT32, &bookmark->has_begun, 1));
  YOKE_TRY(yoke_checkpoint_values(group, "segments", YOKE_INT64, &bookmark->seal.segments, 1));
  YOKE_TRY(yoke_checkpoint_values(group, "token", YOKE_UINT64, &bookmark->seal.token, 1));
  return yoke_checkpoint_values(group, "cost", YOKE_DOUBLE, &bookmark->cost, 1);
}

static yoke_status group_of(yoke_checkpoint *root, const char *part, const yoke_job_node *node,
                            yoke_checkpoint **group) {
  YOKE_TRY(yoke_checkpoint_group(root, part, group));
  return yoke_checkpoint_group(*group, node->stage.name, group);
}

// Of a finished stage, those that a stage from `first_reader` on has found.
static yoke_status keep_buffers(yoke_checkpoint *root, yoke_job_node *node, int first_reader) {
  const bool restores = yoke_checkpoint_restores(root);
  yoke_checkpoint *group;
  YOKE_TRY(group_of(root, "buffers", node, &group));
  node->is_skipped |= restores;
  for (yoke_stage_link *link = node->readers; link; link = link->earlier) {
    yoke_buffer *buffer = yoke_memory_find(&node->stage, link->buffer);
    if (!buffer || link->last_reader < first_reader) continue;
    YOKE_TRY(yoke_checkpoint_buffer(group, link->buffer, buffer));
    link->is_restored |= restores;
  }
  return YOKE_OK;
}

static yoke_status keep_steps(yoke_checkpoint *root, yoke_job_node *node) {
  yoke_checkpoint *group;
  int32_t has_run = node->has_run;
  YOKE_TRY(group_of(root, "stages", node, &group));
  YOKE_TRY(yoke_checkpoint_values(group, "has_run", YOKE_INT32, &has_run, 1));
  node->has_run = has_run;
  return yoke_checkpoint_values(group, "step", YOKE_INT64, &node->step, 1);
}

void yoke_checkpoint_enlist(yoke_stage *stage) { stage->node->is_enlisted = true; }

static yoke_status keep_state(yoke_checkpoint *root, yoke_job_node *node) {
  const yoke_plugin *plugin = &node->library->plugin;
  const bool restores = yoke_checkpoint_restores(root);
  yoke_stage *stage = &node->stage;
  YOKE_TRY(keep_steps(root, node));
  if (!(node->has_run || node->is_enlisted) || !plugin->save) return YOKE_OK;

  yoke_checkpoint *group;
  YOKE_TRY(group_of(root, "state", node, &group));
  stage->session->error.message[0] = '\0';
  const yoke_status status = (restores ? plugin->restore : plugin->save)(stage, node->state, group);
  return yoke_node_blame(node, restores ? "restore" : "save", status);
}

// A plugin may fail on one rank while the others wait for it, so the ranks meet after each.
static yoke_status keep_stages(yoke_checkpoint *root, yoke_job *job,
                               const yoke_bookmark *bookmark) {
  const int first = bookmark->stage, end = bookmark->has_begun ? job->nodes[first]->end : first;
  for (int i = 0; i < job->count; i++) {
    yoke_job_node *node = job->nodes[i];
    if (i >= end && !node->is_enlisted) continue;
    const yoke_status status = i < first ? keep_buffers(root, node, first) : keep_state(root, node);
    YOKE_TRY(yoke_world_settle(root->file->session, status));
  }
  return YOKE_OK;
}

yoke_status yoke_snapshot_write(yoke_job *job, const yoke_trait *traits, const char *path,
                                yoke_bookmark *bookmark) {
  yoke_session *session = job->nodes[0]->stage.session;
  yoke_checkpoint_file file = {.session = session,
                               .path = path,
                               .ranks = yoke_comm_size(session->world),
                               .arena.error = &session->error};
  yoke_checkpoint root = yoke_checkpoint_root(&file);
  YOKE_TRY(yoke_export_open(session, session->world, path, &file.writer));
  yoke_status status = keep_header(&root, traits);
  if (status == YOKE_OK) status = keep_stages(&root, job, bookmark);
  if (status == YOKE_OK) status = yoke_store_seal(session, &bookmark->seal);
  if (status == YOKE_OK) status = keep_bookmark(&root, bookmark);
  fflush(stdout); // a restart does not print it again
  yoke_arena_clear(&file.arena);
  return yoke_export_close(file.writer, status);
}

yoke_status yoke_snapshot_open(yoke_checkpoint_file *file, const yoke_job *job,
                               const yoke_trait *traits, yoke_bookmark *bookmark) {
  yoke_session *session = file->session;
  yoke_checkpoint root = yoke_checkpoint_root(file);
  file->arena.error = &session->error;
  const bool verifies = yoke_comm_rank(session->world) == 0;
  YOKE_TRY(yoke_comm_agree(session->world,
                           verifies ? yoke_export_verify(session, file->path) : YOKE_OK));
  YOKE_TRY(yoke_comm_agree(session->world, yoke_import_open(session, file->path, &file->reader)));
  YOKE_TRY(keep_header(&root, traits));
  YOKE_TRY(keep_bookmark(&root, bookmark));
  const int stage = bookmark->stage;
  if (stage >= 0 && stage < job->count && !job->nodes[stage]->parent &&
      (!bookmark->has_begun || job->nodes[stage]->library->plugin.restore))
    return YOKE_OK;
  return yoke_fail(&session->error, YOKE_BAD_INPUT,
                   "%s: its stage number %d cannot be continued with these plugins", file->path,
                   stage);
}

yoke_status yoke_snapshot_restore(yoke_checkpoint_file *file, yoke_job *job,
                                  const yoke_bookmark *bookmark) {
  yoke_checkpoint root = yoke_checkpoint_root(file);
  return keep_stages(&root, job, bookmark);
}

void yoke_snapshot_close(yoke_checkpoint_file *file) {
  if (file->reader) yoke_import_close(file->reader);
  file->reader = NULL;
  yoke_arena_clear(&file->arena);
}
