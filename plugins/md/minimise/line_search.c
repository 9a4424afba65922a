// The three ways of `min_modify line` to go down a line.
#include "minimise/state.h"

#include <math.h>

// A change of the energy that does not count.
static const double NEGLIGIBLE = 1e-8;

static yoke_status retreat(md_minimiser *m, md_stop reason) {
  m->stop = reason;
  return md_line_visit(m, 0);
}

static double fall(const md_minimiser *m) { return m->line.start_energy - m->energy; }

// Armijo's condition: this share of what the first slope promises.
static double required_fall(const md_line *line, double place) {
  return 0.4 * place * line->start_slope;
}

static yoke_status backtrack(md_minimiser *m) {
  double *place = &m->final_place;
  for (*place = fmin(1, m->line.longest);;) {
    YOKE_TRY(md_line_visit(m, *place));
    const double required = required_fall(&m->line, *place);
    if (fall(m) >= required) return md_line_accept(m);
    *place /= 2;
    if (required <= NEGLIGIBLE) return retreat(m, fall(m) > 0 ? MD_STOP_ENERGY : MD_STOP_NO_STEP);
  }
}

typedef struct sample {
  double place, energy, slope;
} sample;

static sample in_hand(const md_minimiser *m) {
  return (sample){m->line.place, m->energy, m->line.slope};
}

// Where the slope vanishes, if a parabola fits both samples; else 0.
static double find_vertex(sample before, sample now) {
  const double width = now.place - before.place;
  const double predicted = now.energy + 0.5 * width * (now.slope + before.slope);
  const bool fits = fabs(1 - predicted / before.energy) <= 0.1;
  return fits ? now.place - width * now.slope / (now.slope - before.slope) : 0;
}

// Backtracks too, but jumps to the vertex of a parabola where it can.
static yoke_status fit_parabolas(md_minimiser *m) {
  static const double FLAT = 1e-28;
  const double longest = fmin(1, m->line.longest);
  double *place = &m->final_place;
  sample before = in_hand(m);
  for (*place = longest;;) {
    YOKE_TRY(md_line_visit(m, *place));
    const sample now = in_hand(m);
    if (fabs(now.slope) < FLAT || fabs(now.slope - before.slope) < FLAT)
      return retreat(m, MD_STOP_NO_CURVATURE);
    const double vertex = find_vertex(before, now);
    if (vertex > 0 && vertex < longest) {
      YOKE_TRY(md_line_visit(m, vertex));
      if (fall(m) > -NEGLIGIBLE) return md_line_accept(m);
    }
    const double required = required_fall(&m->line, *place);
    if (fall(m) >= required) return md_line_accept(m);
    before = (sample){now.place, m->energy, now.slope};
    *place /= 2;
    if (required <= NEGLIGIBLE) return retreat(m, MD_STOP_NO_STEP);
  }
}

// Strides forwards by secants until a tenth of the slope is left.
static yoke_status seek_zero_force(md_minimiser *m) {
  static const double LEAST_RISE = 1e-12, LEAST_MOVE = 1e-14, MOST_GROWTH = 4;
  const md_line *line = &m->line;
  double stride = 0.1 * fabs(line->start_energy) / line->start_slope;
  if (stride == 0 || stride > 0.5 * line->longest) stride = 0.5 * line->longest;
  sample best = in_hand(m);
  while (best.place + stride <= line->longest) {
    YOKE_TRY(md_line_visit(m, best.place + stride));
    const sample now = in_hand(m);
    const bool rose = now.energy - best.energy >= LEAST_RISE;
    if (!rose && fabs(now.slope) <= 0.1 * line->start_slope) break;
    if (rose || now.slope < 0) {
      stride *= now.slope < 0 ? best.slope / (best.slope - now.slope) : 0.1;
      m->final_place = best.place;
      if (stride * line->largest_component <= LEAST_MOVE) return retreat(m, MD_STOP_NO_STEP);
    } else {
      const double drop = best.slope - now.slope;
      stride *= drop > 0 ? fmin(now.slope / drop, MOST_GROWTH) : MOST_GROWTH;
      best = now;
    }
  }
  m->final_place = line->place;
  return md_line_accept(m);
}

yoke_status md_line_search(md_minimiser *m) {
  if (m->line.start_slope <= 0) {
    m->stop = MD_STOP_UPHILL;
    return YOKE_OK;
  }
  switch (m->settings->line) {
  case MD_BACKTRACK: return backtrack(m);
  case MD_FORCE_ZERO: return seek_zero_force(m);
  default: return fit_parabolas(m);
  }
}
