// Finds the checkpoint that belongs to an output, and the other way round.
#include "checkpoint/keeper.h"

#include "store/destination.h"

#include <unistd.h>

static const char ending[] = YOKE_CHECKPOINT_ENDING;

static bool is_first_rank(const yoke_keeper *keeper) {
  return yoke_comm_rank(keeper->session->world) == 0;
}

static yoke_status find_file(yoke_keeper *keeper, const char *path, bool *exists) {
  *exists = is_first_rank(keeper) && access(path, F_OK) == 0;
  return yoke_comm_broadcast(keeper->session->world, 0, exists, sizeof *exists);
}

yoke_status yoke_keeper_name_files(yoke_keeper *keeper, const char *output) {
  yoke_arena *arena = keeper->job->catalog->arena;
  keeper->output = yoke_arena_print(arena, "%s", output);
  keeper->path = yoke_arena_print(arena, "%s%s", output, ending);
  return keeper->output && keeper->path ? YOKE_OK : YOKE_FAILED;
}

// A copy of a checkpoint may have any stem, if -o names the output.
static yoke_status name_origin(yoke_keeper *keeper, const char *file, const char *output) {
  size_t length = strlen(file);
  if (length > strlen(ending) && strcmp(file + length - strlen(ending), ending) == 0)
    length -= strlen(ending);
  const char *stem = yoke_arena_print(keeper->job->catalog->arena, "%.*s", (int)length, file);
  YOKE_TRY(stem ? yoke_keeper_name_files(keeper, stem) : YOKE_FAILED);
  keeper->origin = (yoke_checkpoint_file){.session = keeper->session, .path = keeper->path};
  return output ? yoke_keeper_name_files(keeper, output) : YOKE_OK;
}

yoke_status yoke_keeper_recall(yoke_keeper *keeper, const char *file,
                               yoke_destination *destination) {
  yoke_session *session = keeper->session;
  bool exists;
  YOKE_TRY(name_origin(keeper, file, destination->output));
  YOKE_TRY(yoke_store_find_complete(session, keeper->output, &keeper->was_complete));
  if (keeper->was_complete) return YOKE_OK;
  YOKE_TRY(find_file(keeper, keeper->origin.path, &exists));
  if (!exists)
    return yoke_fail(
        &session->error, YOKE_BAD_INPUT,
        "there is no checkpoint %s; give --restart the output's whole name, or leave it "
        "out if the job ended before its first checkpoint",
        keeper->origin.path);
  YOKE_TRY(yoke_snapshot_open(&keeper->origin, keeper->job, keeper->traits, &keeper->bookmark));
  keeper->schedule.cost = keeper->bookmark.cost;
  destination->output = keeper->output;
  destination->seal = keeper->bookmark.seal;
  return YOKE_OK;
}

yoke_status yoke_keeper_protect(yoke_keeper *keeper, const yoke_destination *destination) {
  if (!destination->output || destination->force) return YOKE_OK;
  bool has_output, has_checkpoint;
  YOKE_TRY(yoke_keeper_name_files(keeper, destination->output));
  YOKE_TRY(find_file(keeper, keeper->output, &has_output));
  YOKE_TRY(find_file(keeper, keeper->path, &has_checkpoint));
  if (!has_output || !has_checkpoint) return YOKE_OK;
  return yoke_fail(&keeper->session->error, YOKE_BAD_INPUT,
                   "%s has a checkpoint; continue it with --restart %s, or start anew with --force",
                   keeper->output, keeper->output);
}

void yoke_keeper_discard(yoke_keeper *keeper) {
  if (is_first_rank(keeper)) yoke_export_remove(keeper->path);
}
