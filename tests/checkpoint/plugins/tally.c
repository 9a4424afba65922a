// Adds up the buffer that `of` names whenever it runs. With FORGETFUL it has no `save`.
#include <unistd.h>
#include <yoke/yoke.h>

typedef struct tally {
  yoke_buffer *source;
  int64_t sum; // of this rank's rows
} tally;

static yoke_status find_source(yoke_stage *stage, tally *self) {
  return yoke_buffer_find(stage, yoke_option_text(stage, "of"), &self->source);
}

static yoke_status create(yoke_stage *stage, void **state) {
  tally *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  return yoke_option_flag(stage, "late") ? YOKE_OK : find_source(stage, self);
}

static yoke_status run(yoke_stage *stage, void *state) {
  tally *self = state;
  int64_t rows;
  if (!self->source) YOKE_TRY(find_source(stage, self));
  YOKE_TRY(yoke_buffer_settle(self->source, &rows));
  const int64_t *values = yoke_buffer_host_rows(self->source, YOKE_READ, 0, rows);
  if (!values) return YOKE_FAILED;
  for (int64_t i = 0; i < rows; i++) self->sum += values[i];
  const int64_t seconds = yoke_option_integer(stage, "sleep");
  if (seconds) yoke_stage_say(stage, "asleep");
  sleep(seconds);
  return YOKE_OK;
}

static yoke_status finish(yoke_stage *stage, void *state) {
  tally *self = state;
  YOKE_TRY(yoke_comm_reduce(yoke_stage_comm(stage), YOKE_SUM, YOKE_INT64, &self->sum, 1));
  return yoke_store_array(
      stage, YOKE_SPEC(yoke_dataset_spec, .path = "sum", .type = YOKE_INT64, .replicated = true),
      &self->sum, 1);
}

#ifndef FORGETFUL
// One row for each rank that saved, of which a rank may get none or several back.
static yoke_status keep_sum(yoke_stage *stage, tally *self, yoke_checkpoint *group) {
  int64_t count = 1, parts[8] = {self->sum};
  YOKE_TRY(yoke_checkpoint_count(group, "sum", &count));
  if (count > YOKE_COUNT(parts)) return yoke_stage_fail(stage, YOKE_FAILED, "too many parts");
  YOKE_TRY(yoke_checkpoint_rows(group, "sum", YOKE_INT64, 1, parts, count));
  self->sum = 0;
  for (int64_t i = 0; i < count; i++) self->sum += parts[i];
  return YOKE_OK;
}

static yoke_status keep(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint) {
  const bool restores = yoke_checkpoint_restores(checkpoint);
  const char *motto = restores ? NULL : "naïve sums";
  int64_t absent = 0, empty = 0, texts = 0;
  yoke_checkpoint *group;
  YOKE_TRY(yoke_checkpoint_group(checkpoint, "parts", &group));
  YOKE_TRY(yoke_checkpoint_text(group, "motto", &motto));
  YOKE_TRY(yoke_checkpoint_values(group, "empty", YOKE_DOUBLE, NULL, 0));
  YOKE_TRY(yoke_checkpoint_count(group, "absent", &absent));
  YOKE_TRY(yoke_checkpoint_count(group, "empty", &empty));
  YOKE_TRY(yoke_checkpoint_count(group, "motto", &texts));
  if (restores)
    yoke_stage_say(stage, "'%s' from %d ranks; counts %d %d %d", motto,
                   yoke_checkpoint_ranks(group), (int)absent, (int)empty, (int)texts);
  return keep_sum(stage, state, group);
}
#endif

YOKE_PLUGIN = {
    YOKE_PLUGIN_HEAD,
    .options =
        (const yoke_option[]){{.name = "of", .type = YOKE_OPTION_TEXT, .required = true},
                              {.name = "late", .type = YOKE_OPTION_FLAG, .fallback = "false"},
                              {.name = "sleep", .type = YOKE_OPTION_INTEGER, .fallback = "0"},
                              {0}},
    .create = create,
    .run = run,
    .finish = finish,
    .destroy = free,
#ifdef FORGETFUL
    .name = "forgetful"
#else
    .name = "tally",
    .save = keep,
    .restore = keep
#endif
};
