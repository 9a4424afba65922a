#include "setup.h"

#include <math.h>

// Added to the error of a drift radius, in tube radii. The first stands for the tails of the
// resolution. The last round is for what no clean helix fits, such as turns that overlap.
static const float BLUR = 0.04F, LAST_BLUR = 0.12F;

static float real_of(yoke_stage *stage, const char *name) {
  return (float)yoke_value_real(yoke_stage_option(stage, name));
}

static int32_t ticks_of(float ns) { return (int32_t)ceilf(ns * TRACK_TICKS_PER_NS); }

static refined_setup read_setup(yoke_stage *stage, const straw_detector *detector) {
  // A leg's hits lie within a drift time of each other, and the flight for one turn.
  const float span = 1.2F * detector->drift.longest +
                     (float)(2 * M_PI * detector->outer_radius / STRAW_LIGHT_SPEED);
  return (refined_setup){.pitch = detector->pitch,
                         .inverse_pitch = 1 / detector->pitch,
                         .tube_radius = detector->tube_radius,
                         .z_middle = detector->z_middle,
                         .drift = detector->drift,
                         .before = ticks_of(span + real_of(stage, "dead_time")),
                         .after = ticks_of(span + real_of(stage, "looper_time")),
                         .dead_time = real_of(stage, "dead_time"),
                         .pt_per_radius = (float)STRAW_PT_PER_TESLA_CM * real_of(stage, "field"),
                         .inverse_radiation_length = 1 / real_of(stage, "radiation_length"),
                         .vertex_spread = real_of(stage, "vertex_spread"),
                         .fewest_hits =
                             (int32_t)yoke_value_integer(yoke_stage_option(stage, "fewest_hits")),
                         .gate = real_of(stage, "hit_chi2"),
                         .longest_gap = real_of(stage, "longest_gap") * detector->pitch,
                         .most_chi2 = real_of(stage, "most_chi2"),
                         .looper_radius = real_of(stage, "looper_radius"),
                         .looper_time = real_of(stage, "looper_time")};
}

// A hit's owner after a round depends on the candidates that could take it, their rivals for other
// hits, the seeds that those beat, and the owners of the hits that these saw: three times to an
// anchor and on to a hit. Merging then follows a chain of legs to its root, and others back from
// it.
static track_margin margin_of(const refined_plan *plan) {
  const int32_t there_and_on = plan->setup.before + plan->setup.after;
  const int32_t ticks = (4 * plan->round_count + REFINED_MERGE_DEPTH + 3) * there_and_on;
  return (track_margin){ticks, ticks};
}

// The first round takes the long, clean tracks from a few seeds, and leaves doubtful ones to
// compete with better tries in the next.
static refined_round plan_round(int number, int count, float least_score,
                                const straw_detector *detector) {
  const bool is_quick = number == 0 && count > 1, is_loose = number >= 2 && number == count - 1;
  const float blur = (is_loose ? LAST_BLUR : BLUR) * detector->tube_radius;
  return (refined_round){.number = number,
                         .row_step = is_quick ? 4 : 1,
                         .most_triples = is_quick ? 2 : 3,
                         .least_score = is_quick ? 2.5F * least_score : least_score,
                         .blur = blur * blur};
}

refined_plan refined_plan_read(yoke_stage *stage, const straw_detector *detector) {
  refined_plan plan = {.setup = read_setup(stage, detector),
                       .round_count = (int)yoke_value_integer(yoke_stage_option(stage, "rounds"))};
  for (int k = 0; k < plan.round_count; k++)
    plan.rounds[k] = plan_round(k, plan.round_count, real_of(stage, "least_score"), detector);
  plan.margin = margin_of(&plan);
  return plan;
}
