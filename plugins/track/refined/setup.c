#include "setup.h"

#include <math.h>

// Added to the error of a drift radius, in tube radii. The first stands for the tails of the
// resolution. The last round is for what no clean helix fits, such as turns that overlap.
static const float BLUR = 0.04F, LAST_BLUR = 0.12F;

static float real_of(yoke_stage *stage, const char *name) {
  return (float)yoke_option_real(stage, name);
}

static int32_t ticks_of(float ns) { return (int32_t)ceilf(ns * TRACK_TICKS_PER_NS); }

static refined_setup read_setup(yoke_stage *stage, const straw_detector *detector) {
  // A leg's hits lie within a drift time of each other, and the flight for one turn.
  const float span = REFINED_LATEST * detector->drift.longest +
                     (float)(2 * M_PI * detector->outer_radius / STRAW_LIGHT_SPEED);
  return (refined_setup){.pitch = detector->pitch,
                         .inverse_pitch = 1 / detector->pitch,
                         .tube_radius = detector->tube_radius,
                         .z_low = detector->z_low,
                         .z_middle = detector->z_middle,
                         .z_high = detector->z_high,
                         .middle_radius = (detector->inner_radius + detector->outer_radius) / 2,
                         .drift = detector->drift,
                         .before = ticks_of(span + real_of(stage, "dead_time")),
                         .after = ticks_of(span + real_of(stage, "looper_time")),
                         .dead_time = real_of(stage, "dead_time"),
                         .pt_per_radius = (float)STRAW_PT_PER_TESLA_CM * real_of(stage, "field"),
                         .inverse_radiation_length = 1 / real_of(stage, "radiation_length"),
                         .vertex_spread = real_of(stage, "vertex_spread"),
                         .min_hits = (int32_t)yoke_option_integer(stage, "min_hits"),
                         .gate = real_of(stage, "hit_chi2"),
                         .max_gap = real_of(stage, "max_gap") * detector->pitch,
                         .max_chi2 = real_of(stage, "max_chi2"),
                         .looper_radius = real_of(stage, "looper_radius"),
                         .looper_time = real_of(stage, "looper_time")};
}

// A hit's owner after a round depends on the candidates that could take it, their rivals for other
// hits, those that sifting preferred to these, the seeds that any of them beat, and the owners of
// the hits that those saw: four times to an anchor and on to a hit. Merging then follows a chain
// of legs to its root, and others back from it.
static track_margin margin_of(const refined_plan *plan) {
  const int32_t there_and_on = plan->setup.before + plan->setup.after;
  const int32_t ticks = (4 * plan->round_count + REFINED_MERGE_DEPTH + 3) * there_and_on;
  return (track_margin){ticks, ticks};
}

// An axial row with up to four others on each side, as near to the beam as can be.
static int first_seed_row(const straw_detector *detector) {
  int first = 0, count = 0;
  while (first < detector->row_count - 1 && detector->stereo_rows >> first & 1) first++;
  while (count < 8 && first + count < detector->row_count &&
         !(detector->stereo_rows >> (first + count) & 1))
    count++;
  return first + count / 2;
}

static refined_round plain_round(float min_score, const straw_detector *detector) {
  return (refined_round){.seed_rows = UINT64_MAX,
                         .most_guesses = REFINED_GUESSES,
                         .min_score = min_score,
                         .blur = powf(BLUR * detector->tube_radius, 2)};
}

// The first round takes the long tracks from one seed each, and leaves doubtful ones to
// compete with better tries in the next.
static void hasten(refined_round *round, const straw_detector *detector) {
  round->seed_rows = UINT64_C(1) << first_seed_row(detector);
  round->most_guesses = 2;
  round->min_score *= 2.5F;
}

refined_plan refined_plan_read(yoke_stage *stage, const straw_detector *detector) {
  refined_plan plan = {.setup = read_setup(stage, detector),
                       .round_count = (int)yoke_option_integer(stage, "rounds")};
  for (int k = 0; k < plan.round_count; k++)
    plan.rounds[k] = plain_round(real_of(stage, "min_score"), detector);
  if (plan.round_count > 1) hasten(&plan.rounds[0], detector);
  if (plan.round_count > 2)
    plan.rounds[plan.round_count - 1].blur = powf(LAST_BLUR * detector->tube_radius, 2);
  plan.margin = margin_of(&plan);
  return plan;
}
