// Checkpoints: where a stage can be continued, and the state that it needs for that.
//
// Each call on an entry writes it in `save` and reads it in `restore`, so one function can be both:
//
//   static yoke_status keep(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint) {
//     heat *self = state;
//     YOKE_TRY(yoke_checkpoint_values(checkpoint, "step", YOKE_INT64, &self->step, 1));
//     return yoke_checkpoint_buffer(checkpoint, "temperature", self->temperature);
//   }
//
// All calls that return a status are collective. Names may have slashes, and entries can be read in
// any order. One that is missing, or has another type or size, is refused as bad input.
#ifndef YOKE_CHECKPOINT_H
#define YOKE_CHECKPOINT_H

#include <yoke/base.h>

// For `run` of a stage that has `save`, at each point from which it could be continued: whether a
// signal or the clock asks for a checkpoint. Cheap enough for every step. Never so under `each`.
YOKE_API yoke_status yoke_checkpoint_due(yoke_stage *stage, bool *due);
// Takes one at such a point, due or not: calls `save` and secures the output. Returns YOKE_STOPPED
// if the job is to end here; pass that up like a failure. Does nothing under `each`.
YOKE_API yoke_status yoke_checkpoint_take(yoke_stage *stage);

// Both, for a stage that has nothing to complete before it can be saved.
static inline yoke_status yoke_checkpoint_point(yoke_stage *stage) {
  bool due = false;
  YOKE_TRY(yoke_checkpoint_due(stage, &due));
  return due ? yoke_checkpoint_take(stage) : YOKE_OK;
}

// For `create` of a stage that gathers state before its first `run`, through an interface: it is
// saved and restored with every checkpoint until it finishes.
YOKE_API void yoke_checkpoint_enlist(yoke_stage *stage);

YOKE_API bool yoke_checkpoint_restores(const yoke_checkpoint *checkpoint);
// How many ranks wrote it.
YOKE_API int yoke_checkpoint_ranks(const yoke_checkpoint *checkpoint);
// The entries below NAME/, to hand to a part of the plugin. It lasts as long as `checkpoint`.
YOKE_API yoke_status yoke_checkpoint_group(yoke_checkpoint *checkpoint, const char *name,
                                           yoke_checkpoint **group);

// Numbers that all ranks hold alike: the first rank's are saved, and every rank gets them back.
YOKE_API yoke_status yoke_checkpoint_values(yoke_checkpoint *checkpoint, const char *name,
                                            yoke_type type, void *values, int64_t count);
// The same for a variable, array or struct that consists of numbers of this type alone.
#define YOKE_KEEP(checkpoint, name, type, object)                                                  \
  yoke_checkpoint_values(checkpoint, name, type, &(object),                                        \
                         (int64_t)(sizeof(object) / yoke_type_size(type)))
// The same for a text. A restored one lasts as long as `checkpoint`.
YOKE_API yoke_status yoke_checkpoint_text(yoke_checkpoint *checkpoint, const char *name,
                                          const char **text);
// This rank's part of rows of `width` numbers. On as many ranks as before, each gets its own rows
// back. Otherwise each gets the rows that yoke_comm_share gives it.
YOKE_API yoke_status yoke_checkpoint_rows(yoke_checkpoint *checkpoint, const char *name,
                                          yoke_type type, int width, void *rows, int64_t count);
// Numbers that the ranks will add up in the end, without rounding: counts, or those that only one
// rank sets. Both saving and restoring leave the sums on the first rank, and zeros on the others.
YOKE_API yoke_status yoke_checkpoint_sums(yoke_checkpoint *checkpoint, const char *name,
                                          yoke_type type, void *values, int64_t count);
// The rows in use of a buffer, as values or as a part, whichever it holds. Restoring resizes it,
// and sets its counter if it has one.
YOKE_API yoke_status yoke_checkpoint_buffer(yoke_checkpoint *checkpoint, const char *name,
                                            yoke_buffer *buffer);
// When restoring, sets `count` to the values or rows that this rank gets of an entry, or to -1 if
// there is none. When saving, leaves it as it is.
YOKE_API yoke_status yoke_checkpoint_count(yoke_checkpoint *checkpoint, const char *name,
                                           int64_t *count);

// For input that must not change: saves a digest of the first rank's bytes, and refuses to restore
// with others, saying that `name` differs. The core sees to options and the files that they name.
YOKE_API yoke_status yoke_checkpoint_match(yoke_checkpoint *checkpoint, const char *name,
                                           const void *data, size_t bytes);

#endif
