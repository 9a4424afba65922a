#include "schedule.h"

yoke_status schedule_take(md_words *words, int shared, schedule *plan) {
  *plan = (schedule){.next = -1};
  YOKE_TRY(md_words_integer(words, "Nevery", 1, INT32_MAX, &plan->every));
  YOKE_TRY(md_words_integer(words, "Nrepeat", 1, INT32_MAX, &plan->repeat));
  YOKE_TRY(md_words_integer(words, "Nfreq", 1, INT32_MAX, &plan->frequency));
  if (plan->frequency % plan->every) return md_refuse(words, "Nfreq must be a multiple of Nevery");
  if ((plan->repeat - shared) * plan->every <= plan->frequency) return YOKE_OK;
  return md_refuse(words,
                   "%" PRId64 " samples %" PRId64 " steps apart do not fit into %" PRId64
                   " steps; raise Nfreq or lower Nrepeat",
                   plan->repeat, plan->every, plan->frequency);
}

static int64_t span(const schedule *plan) { return (plan->repeat - 1) * plan->every; }

// As in LAMMPS, a single sample may come one window ahead of `start`, if that is the step in hand.
static int64_t first_sample(const schedule *plan, int64_t step) {
  const int64_t frequency = plan->frequency, earliest = plan->start > step ? plan->start : step + 1;
  const int64_t end = (earliest + frequency - 1) / frequency * frequency;
  if (plan->repeat == 1 && end - frequency == step) return step;
  return end - span(plan) + (end - span(plan) < step ? frequency : 0);
}

bool schedule_is_due(schedule *plan, const md_state *state) {
  const int64_t step = state->step;
  if (state->resuming) return false;
  if (step < plan->seen || step > plan->next) {
    plan->taken = 0;
    plan->next = first_sample(plan, step);
  }
  plan->seen = step;
  return step == plan->next;
}

bool schedule_advance(schedule *plan) {
  plan->taken = (plan->taken + 1) % plan->repeat;
  plan->next += plan->taken ? plan->every : plan->frequency - span(plan);
  return !plan->taken;
}

yoke_status schedule_keep(schedule *plan, yoke_checkpoint *checkpoint) {
  YOKE_TRY(YOKE_KEEP(checkpoint, "schedule/taken", YOKE_INT64, plan->taken));
  YOKE_TRY(YOKE_KEEP(checkpoint, "schedule/next", YOKE_INT64, plan->next));
  return YOKE_KEEP(checkpoint, "schedule/seen", YOKE_INT64, plan->seen);
}
