// pair_style sw: Stillinger and Weber.
#include "three_body.h"

#include <math.h>

enum { EPSILON, SIGMA, RANGE, LAMBDA, GAMMA, COSINE, A, B, P, Q, TOLERANCE };

static const entry_value VALUES[] = {{"epsilon", false}, {"sigma", false}, {"a", false},
                                     {"lambda", false},  {"gamma", false}, {"costheta0", true},
                                     {"A", false},       {"B", false},     {"p", false},
                                     {"q", false},       {"tol", false},   {0}};

static yoke_status derive(const md_words *entry, const double *v, double energy_factor,
                          double *numbers) {
  (void)entry;
  const double epsilon = energy_factor * v[EPSILON], range = v[RANGE] * v[SIGMA];
  // With a tolerance, the terms end where the slower of their exponentials has fallen to it.
  const double shortening =
      v[TOLERANCE] > 0 ? fmin(v[GAMMA], 1) * v[SIGMA] / -log(fmin(v[TOLERANCE], 0.01)) : 0;
  numbers[TRIPLET_CUTOFF] = fmax(range - shortening, 0);
  numbers[SW_RANGE] = range;
  numbers[SW_SIGMA] = v[SIGMA];
  numbers[SW_REPULSION] = v[A] * epsilon * v[B] * pow(v[SIGMA], v[P]);
  numbers[SW_ATTRACTION] = v[A] * epsilon * pow(v[SIGMA], v[Q]);
  numbers[SW_P] = v[P];
  numbers[SW_Q] = v[Q];
  numbers[SW_DECAY] = v[GAMMA] * v[SIGMA];
  numbers[SW_STRENGTH] = v[LAMBDA] * epsilon;
  numbers[SW_COSINE] = v[COSINE];
  return YOKE_OK;
}

static yoke_status create(md_instance *self, md_words *words) {
  (void)words;
  static const three_body_kind kind = {"STILLINGER_WEBER", VALUES, SW_NUMBERS, derive};
  return three_body_create(self, &kind);
}

const md_style pair_sw = {THREE_BODY_STYLE, .name = "sw", .create = create};
