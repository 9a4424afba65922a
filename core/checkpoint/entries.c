// The interface alone: no checkpoint is taken yet.
#include "base/session.h"

#pragma GCC diagnostic ignored "-Wunused-parameter"

yoke_status yoke_checkpoint_due(yoke_stage *stage, bool *due) { return *due = false, YOKE_OK; }
yoke_status yoke_checkpoint_take(yoke_stage *stage) {
  return yoke_stage_fail(stage, YOKE_FAILED, "checkpoints are not built yet");
}
bool yoke_checkpoint_restores(const yoke_checkpoint *checkpoint) { return false; }
int yoke_checkpoint_ranks(const yoke_checkpoint *checkpoint) { return 0; }
yoke_status yoke_checkpoint_group(yoke_checkpoint *checkpoint, const char *name,
                                  yoke_checkpoint **group) {
  return YOKE_FAILED;
}
yoke_status yoke_checkpoint_values(yoke_checkpoint *checkpoint, const char *name, yoke_type type,
                                   void *values, int64_t count) {
  return YOKE_FAILED;
}
yoke_status yoke_checkpoint_text(yoke_checkpoint *checkpoint, const char *name, const char **text) {
  return YOKE_FAILED;
}
yoke_status yoke_checkpoint_rows(yoke_checkpoint *checkpoint, const char *name, yoke_type type,
                                 int width, void *rows, int64_t count) {
  return YOKE_FAILED;
}
yoke_status yoke_checkpoint_buffer(yoke_checkpoint *checkpoint, const char *name,
                                   yoke_buffer *buffer) {
  return YOKE_FAILED;
}
yoke_status yoke_checkpoint_count(yoke_checkpoint *checkpoint, const char *name, int64_t *count) {
  return YOKE_FAILED;
}
yoke_status yoke_checkpoint_match(yoke_checkpoint *checkpoint, const char *name, const void *data,
                                  size_t bytes) {
  return YOKE_FAILED;
}
