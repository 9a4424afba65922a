// fix halt: ends a run once a variable, or the time on the clock, meets a condition.
#include "fix.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char *const COMPARISONS[] = {"<", "<=", ">", ">=", "==", "!=", "|^", NULL};
enum { HARD, SOFT, CONTINUE };

typedef struct halt {
  int64_t every;
  md_value *watched; // NULL for the seconds since the run began
  double limit, began;
  int comparison, severity;
  bool reports;
} halt;

static yoke_status create(md_instance *self, md_words *words) {
  halt *fix = self->state;
  *fix = (halt){.severity = SOFT, .reports = true};
  YOKE_TRY(md_words_integer(words, "the interval", 1, INT64_MAX, &fix->every));
  if (md_words_left(words) && !strncmp(md_words_peek(words), "v_", 2))
    YOKE_TRY(md_take_value(self, words, "the attribute", MD_SCALAR, &fix->watched));
  else
    YOKE_TRY(md_words_choice(words, "attribute", MD_CHOICES("tlimit", "v_NAME"), &(int){0}));
  YOKE_TRY(md_words_choice(words, "operator", COMPARISONS, &fix->comparison));
  YOKE_TRY(md_words_real(words, "the value", &fix->limit));
  while (md_words_left(words)) {
    int keyword = 0;
    YOKE_TRY(md_words_choice(words, "keyword", MD_CHOICES("error", "message"), &keyword));
    YOKE_TRY(keyword ? md_words_flag(words, "message", &fix->reports)
                     : md_words_choice(words, "error", MD_CHOICES("hard", "soft", "continue"),
                                       &fix->severity));
  }
  return YOKE_OK;
}

static yoke_status prepare(md_instance *self) {
  const halt *fix = self->state;
  return fix->watched ? md_value_describe(fix->watched, NULL) : YOKE_OK;
}

static yoke_status start(md_instance *self) {
  ((halt *)self->state)->began = yoke_stage_seconds(self->stage);
  return YOKE_OK;
}

static yoke_status observe(md_instance *self, double *value) {
  const halt *fix = self->state;
  if (fix->watched) return md_value_scalar(fix->watched, value);
  YOKE_TRY(yoke_stream_wait(self->stage, NULL));
  *value = yoke_stage_seconds(self->stage) - fix->began;
  return yoke_comm_broadcast(yoke_stage_comm(self->stage), 0, value, sizeof *value);
}

static yoke_status judge(md_instance *self) {
  const halt *fix = self->state;
  const int64_t step = md_state_of(self)->step;
  if (step % fix->every) return YOKE_OK;
  double value = 0;
  YOKE_TRY(observe(self, &value));
  const double limit = fix->limit;
  const bool holds[] = {value<limit, value <= limit, value> limit, value >= limit, value == limit,
                        value != limit, (value == 0) != (limit == 0)};
  if (!holds[fix->comparison]) return YOKE_OK;
  char message[256];
  snprintf(message, sizeof message,
           "Fix halt condition for fix-id %s met on step %" PRId64 " with value %g", self->id, step,
           value);
  if (fix->severity == HARD) return md_give_up(self, "%s", message);
  if (fix->reports) md_print(self, message);
  md_end_run(self, fix->severity == SOFT);
  return YOKE_OK;
}

static yoke_status judge_minimisation(md_instance *self) {
  const md_state *state = md_state_of(self);
  return state->minimising && !state->starting ? judge(self) : YOKE_OK;
}

// The run's clock stands still between a checkpoint and the restart.
static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  halt *fix = self->state;
  const double now = yoke_stage_seconds(self->stage);
  double seconds = now - fix->began;
  YOKE_TRY(YOKE_KEEP(checkpoint, "seconds", YOKE_DOUBLE, seconds));
  fix->began = now - seconds;
  return YOKE_OK;
}

const md_style fix_halt = {FIX_STYLE("halt", halt),
                           .create = create,
                           .prepare = prepare,
                           .start = start,
                           .at = {[MD_AFTER_FORCES] = judge_minimisation, [MD_END_STEP] = judge},
                           .acts_in_minimisation = true,
                           .keep = keep};
