// Turns what the kernels have noted into messages.
#include "constraint.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { NAME_BYTES = 128 };

yoke_status clear_trouble(md_instance *self) {
  int64_t quiet[TROUBLES * TROUBLE_COLUMNS];
  for (size_t k = 0; k < YOKE_COUNT(quiet); k++) quiet[k] = INT64_MAX;
  return md_upload(self, ((const constraints *)self->state)->notes, quiet, sizeof quiet);
}

// "atoms 4, 5 and 6", of the lowest centre that any rank has noted at `step`.
static yoke_status name_cluster(md_instance *self, const int64_t *note, int64_t step,
                                char text[NAME_BYTES]) {
  const constraints *fix = self->state;
  yoke_comm *comm = yoke_stage_comm(self->stage);
  int64_t ids[MEMBERS] = {note[TROUBLE_STEP] == step ? note[TROUBLE_CENTRE] : INT64_MAX};
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_MINIMUM, YOKE_INT64, ids, 1));
  const int64_t *row = yoke_buffer_host(fix->member_ids, YOKE_READ);
  if (!row) return YOKE_FAILED;
  for (int64_t i = 0; i < yoke_buffer_rows(fix->member_ids); i++, row += MEMBERS)
    if (row[0] == ids[0]) memcpy(ids, row, sizeof ids);
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_MAXIMUM, YOKE_INT64, ids, MEMBERS));
  for (int k = 0; k < MEMBERS && ids[k]; k++) {
    const bool last = k + 1 == MEMBERS || !ids[k + 1];
    text += sprintf(text, "%s %" PRId64, !k ? "atoms" : last ? " and" : ",", ids[k]);
  }
  return YOKE_OK;
}

static yoke_status fail(md_instance *self, int trouble, const int64_t *note, int64_t step) {
  char atoms[NAME_BYTES];
  YOKE_TRY(name_cluster(self, note, step, atoms));
  if (trouble == INCOMPLETE)
    md_words_set_error(self->origin,
                       "the cluster of %s misses an atom at step %" PRId64 ": it is lost, deleted "
                       "or far away; define the fix after deleting atoms, or use 'comm_modify "
                       "cutoff' for clusters wider than the pair cutoff",
                       atoms, step);
  else
    md_words_set_error(self->origin,
                       "the constraints of %s cannot be met at step %" PRId64 "; look for "
                       "overlapping atoms and distorted molecules, or shorten the timestep",
                       atoms, step);
  return YOKE_FAILED;
}

static yoke_status warn(md_instance *self, const int64_t *note, int64_t step) {
  constraints *fix = self->state;
  char atoms[NAME_BYTES], line[512];
  YOKE_TRY(name_cluster(self, note, step, atoms));
  snprintf(line, sizeof line,
           "fix %s: the constraints of %s have not converged in %" PRId64
           " iterations at step %" PRId64 "; allow more, or raise the tolerance",
           self->id, atoms, fix->iterations, step);
  md_print_warning(self, line);
  fix->warned = true;
  return YOKE_OK;
}

yoke_status report_trouble(md_instance *self) {
  const constraints *fix = self->state;
  int64_t(*notes)[TROUBLE_COLUMNS] = yoke_buffer_host(fix->notes, YOKE_READ);
  if (!notes) return YOKE_FAILED;
  int64_t steps[TROUBLES];
  for (int k = 0; k < TROUBLES; k++) steps[k] = notes[k][TROUBLE_STEP];
  YOKE_TRY(
      yoke_comm_reduce(yoke_stage_comm(self->stage), YOKE_MINIMUM, YOKE_INT64, steps, TROUBLES));
  if (steps[UNCONVERGED] != INT64_MAX && !fix->warned)
    YOKE_TRY(warn(self, notes[UNCONVERGED], steps[UNCONVERGED]));
  const int first = steps[UNSOLVABLE] < steps[INCOMPLETE] ? UNSOLVABLE : INCOMPLETE;
  return steps[first] == INT64_MAX ? YOKE_OK : fail(self, first, notes[first], steps[first]);
}
