// Where the script is, in a checkpoint: the commands within each other, and the files in hand.
// Those files are kept as they were read, since the script may have written them anew.
#include "checkpoint/members.h"
#include "script/state.h"

static yoke_status open_depth(yoke_checkpoint *checkpoint, int depth, yoke_checkpoint **group) {
  char name[32];
  snprintf(name, sizeof name, "flow/%d", depth);
  return yoke_checkpoint_group(checkpoint, name, group);
}

static yoke_status keep_path(md_simulation *simulation, yoke_checkpoint *group, const char *name,
                             const char **path) {
  YOKE_TRY(yoke_checkpoint_text(group, name, path));
  if (simulation->resuming) *path = md_flow_hold_path(simulation, *path);
  return *path ? YOKE_OK : YOKE_FAILED;
}

static yoke_status keep_level(md_simulation *simulation, yoke_checkpoint *checkpoint, int depth,
                              md_level *level) {
  static const md_member MEMBERS[] = {MD_MEMBER(md_level, line), MD_MEMBER(md_level, place), {0}};
  yoke_checkpoint *group = NULL;
  YOKE_TRY(open_depth(checkpoint, depth, &group));
  YOKE_TRY(keep_path(simulation, group, "command/file", &level->file));
  YOKE_TRY(yoke_checkpoint_text(group, "command/text", &level->text));
  return md_keep_struct(simulation->stage, group, "command", MEMBERS, level);
}

static yoke_status keep_cursor(md_simulation *simulation, yoke_checkpoint *checkpoint,
                               md_cursor *cursor) {
  static const md_member STATEMENT[] = {
      MD_TEXT_MEMBER(md_statement, text), MD_MEMBER(md_statement, line), {0}};
  md_source *own = &cursor->own;
  bool is_own = cursor->source == own;
  yoke_checkpoint *group = NULL;
  YOKE_TRY(open_depth(checkpoint, cursor->depth, &group));
  YOKE_TRY(yoke_checkpoint_values(group, "next", YOKE_INT32, &cursor->next, 1));
  YOKE_TRY(md_keep_flag(group, "has_source", &is_own));
  cursor->source = is_own ? own : &simulation->script->job->source;
  if (!is_own) return YOKE_OK;
  YOKE_TRY(keep_path(simulation, group, "path", &own->path));
  return md_keep_list(simulation->stage, group, "source", STATEMENT, (void *)&own->statements,
                      sizeof *own->statements, &own->count);
}

yoke_status md_flow_save(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  const md_flow *flow = &simulation->script->flow;
  int depth = flow->depth;
  for (md_level *level = flow->level; level; level = level->outer)
    YOKE_TRY(keep_level(simulation, checkpoint, --depth, level));
  for (md_cursor *cursor = flow->cursor; cursor; cursor = cursor->outer)
    YOKE_TRY(keep_cursor(simulation, checkpoint, cursor));
  return YOKE_OK;
}

yoke_status md_flow_resume_command(md_simulation *simulation) {
  const md_script *script = simulation->script;
  md_level level = {0};
  YOKE_TRY(keep_level(simulation, script->job->checkpoint, script->flow.depth, &level));
  return md_script_perform(simulation, level);
}

yoke_status md_flow_resume_cursor(md_simulation *simulation, md_cursor *cursor) {
  YOKE_TRY(keep_cursor(simulation, simulation->script->job->checkpoint, cursor));
  return md_flow_resume_command(simulation);
}
