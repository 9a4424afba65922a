// The pushes that keep a cluster's lengths, or their rates of change.
// Ryckaert, Ciccotti and Berendsen, J. Comput. Phys. 23, 327 (1977); Andersen, ibid. 52, 24 (1983).
#ifndef MD_CONSTRAINT_SHAKE_H
#define MD_CONSTRAINT_SHAKE_H

#include "md-constraint/settle.h"

// Of a squared length. Iterations that end farther off than this are not on their way to an answer.
#define HOPELESS_ERROR 0.02

// Row k says by how many of each link's span the link k changes, for each unit of that link's push.
YOKE_FUNCTION void find_coupling(const cluster *c, vector rows[LINKS]) {
  const double w = c->centre_weight, *own = c->weights;
  rows[0] = vector_of(w + own[0], w, c->triangle ? -own[0] : w);
  rows[1] = vector_of(w, w + own[1], c->triangle ? own[1] : w);
  rows[2] = c->triangle ? vector_of(-own[0], own[1], own[0] + own[1]) : vector_of(w, w, w + own[2]);
}

YOKE_FUNCTION vector each_times(vector a, vector b) {
  return vector_of(a.x * b.x, a.y * b.y, a.z * b.z);
}

// Inverts the map from the multiples of the pushes to each link's change along its direction.
YOKE_FUNCTION void invert_response(const cluster *c, const vector coupling[LINKS],
                                   const vector directions[LINKS], vector inverse[LINKS]) {
  vector rows[LINKS];
  YOKE_UNROLL
  for (int k = 0; k < LINKS; k++)
    rows[k] = k < c->links ? each_times(coupling[k], project(c->spans, directions[k]))
                           : vector_of(0, k == 1, k == 2);
  invert(rows, inverse);
}

// Of the two roots, the one nearer to 0.
YOKE_FUNCTION vector solve_pair(const cluster *c) {
  const vector r = c->spans[0], s = plus(r, c->advances[0]);
  const double along = dot(r, s), lack = c->lengths2[0] - dot(s, s);
  const double root = yoke_sqrt(along * along + dot(r, r) * lack);
  const double weight = c->centre_weight + c->weights[0];
  return vector_of(lack / (weight * (along < 0 ? along - root : along + root)), 0, 0);
}

// Each round solves the linear part exactly, with the quadratic part of the round before.
YOKE_FUNCTION int iterate(const cluster *c, const solver_setting *setting, vector *multiples) {
  vector coupling[LINKS], ends[LINKS], inverse[LINKS];
  find_coupling(c, coupling);
  YOKE_UNROLL
  for (int k = 0; k < LINKS; k++) ends[k] = plus(c->spans[k], c->advances[k]);
  invert_response(c, coupling, ends, inverse);
  *multiples = vector_of(0, 0, 0);
  for (int64_t round = 0;; round++) {
    double lacks[LINKS] = {0};
    bool near = true;
    YOKE_UNROLL
    for (int k = 0; k < LINKS; k++) {
      if (k >= c->links) continue;
      const vector end = plus(ends[k], combine(c->spans, each_times(coupling[k], *multiples)));
      lacks[k] = c->lengths2[k] - dot(end, end);
      near &= yoke_abs(lacks[k]) <= HOPELESS_ERROR * c->lengths2[k];
    }
    if (round == setting->iterations) return near ? UNCONVERGED : UNSOLVABLE;
    const vector change = times(0.5, combine(inverse, vector_at(lacks)));
    *multiples = plus(*multiples, change);
    if (!yoke_is_finite(dot(change, change))) return UNSOLVABLE;
    const double largest =
        yoke_max(yoke_abs(change.x), yoke_max(yoke_abs(change.y), yoke_abs(change.z)));
    if (largest <= setting->tolerance) return SOLVED;
  }
}

// After these pushes and their advances, the links have their lengths. Returns a trouble or SOLVED.
YOKE_FUNCTION int keep_lengths(const cluster *c, const solver_setting *setting,
                               vector pushes[LINKS]) {
  int outcome = SOLVED;
  if (can_settle(c)) {
    settle(c, pushes);
  } else {
    vector multiples;
    if (c->links == 1)
      multiples = solve_pair(c);
    else
      outcome = iterate(c, setting, &multiples);
    push_along_links(c, multiples, pushes);
  }
  return yoke_is_finite(dot(pushes[0], pushes[0])) ? outcome : UNSOLVABLE;
}

// After these pushes, no link advances along itself. Returns UNSOLVABLE or SOLVED.
YOKE_FUNCTION int keep_rates(const cluster *c, vector pushes[LINKS]) {
  vector coupling[LINKS], inverse[LINKS];
  find_coupling(c, coupling);
  invert_response(c, coupling, c->spans, inverse);
  const vector rates = {dot(c->spans[0], c->advances[0]), dot(c->spans[1], c->advances[1]),
                        dot(c->spans[2], c->advances[2])};
  push_along_links(c, times(-1, combine(inverse, rates)), pushes);
  return yoke_is_finite(dot(pushes[0], pushes[0])) ? SOLVED : UNSOLVABLE;
}

#endif
