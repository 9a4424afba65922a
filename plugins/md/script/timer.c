#include "script/state.h"

#include <math.h>

// Each look at the clock waits for the device, so there are fewer than LAMMPS' one in 10 steps.
enum { DEFAULT_EVERY = 100 };

// SS, MM:SS or HH:MM:SS.
static yoke_status take_limit(md_simulation *simulation, md_words *words) {
  md_timer *timer = &simulation->script->timer;
  const char *text = NULL;
  YOKE_TRY(md_words_text(words, "the time limit", &text));
  timer->expired = false;
  timer->limited = strcmp(text, "off") != 0 && strcmp(text, "unlimited") != 0;
  if (!timer->limited) return YOKE_OK;
  double seconds = 0;
  char *end = NULL;
  int parts = 0;
  for (const char *part = text; !end || *end; part = end + 1) {
    seconds = 60 * seconds + strtod(part, &end);
    if (end == part || !isfinite(seconds) || (*end && *end != ':') || ++parts > 3)
      return md_refuse(words, "the time limit must be SS, MM:SS, HH:MM:SS or off, not '%s'", text);
  }
  timer->limited = seconds >= 0;
  timer->deadline = yoke_stage_seconds(simulation->stage) + seconds;
  return YOKE_OK;
}

yoke_status md_command_timer(md_simulation *simulation, md_words *words) {
  enum { TIMEOUT, EVERY };
  // The rest set the detail of LAMMPS' timing breakdown.
  const char *const *keywords =
      MD_CHOICES("timeout", "every", "off", "loop", "normal", "full", "sync", "nosync");
  while (md_words_left(words)) {
    int keyword = 0;
    YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
    if (keyword == TIMEOUT) YOKE_TRY(take_limit(simulation, words));
    if (keyword == EVERY)
      YOKE_TRY(md_words_integer(words, "every", 1, INT32_MAX, &simulation->script->timer.every));
  }
  return YOKE_OK;
}

int64_t md_timer_next_step(const md_simulation *simulation) {
  const md_script *script = simulation->script;
  if (!script->timer.limited) return INT64_MAX;
  const int64_t step = simulation->model.step;
  const int64_t every = script->timer.every ? script->timer.every : DEFAULT_EVERY;
  return step + every - (step - script->run.first) % every;
}

yoke_status md_timer_remaining(md_simulation *simulation, double *seconds) {
  const md_timer *timer = &simulation->script->timer;
  *seconds = 0;
  if (!timer->limited) return YOKE_OK;
  if (simulation->rehearsal) return md_stand_in(simulation, seconds);
  YOKE_TRY(yoke_stream_wait(simulation->stage, NULL));
  *seconds = fmax(0, timer->deadline - yoke_stage_seconds(simulation->stage));
  return yoke_comm_broadcast(simulation->comm, 0, seconds, sizeof *seconds);
}

yoke_status md_timer_check(md_simulation *simulation) {
  md_timer *timer = &simulation->script->timer;
  if (!timer->limited || timer->expired || simulation->rehearsal || simulation->resuming)
    return YOKE_OK;
  double seconds = 0;
  YOKE_TRY(md_timer_remaining(simulation, &seconds));
  timer->expired = seconds == 0;
  if (timer->expired) md_warn(simulation, "Wall time limit reached");
  return YOKE_OK;
}
