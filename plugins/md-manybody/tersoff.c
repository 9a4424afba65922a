// pair_style tersoff
#include "three_body.h"

#include <math.h>

enum { M, GAMMA, LAMBDA3, C, D, H, N, BETA, LAMBDA2, B, MIDDLE, HALF_WIDTH, LAMBDA1, A };

static const entry_value VALUES[] = {
    {"m", false},        {"gamma", false}, {"lambda3", true},  {"c", false},       {"d", false},
    {"costheta0", true}, {"n", false},     {"beta", false},    {"lambda2", false}, {"B", false},
    {"R", false},        {"D", false},     {"lambda1", false}, {"A", false},       {0}};

static yoke_status derive(const md_words *entry, const double *v, double energy_factor,
                          double *numbers) {
  if (v[M] != 1 && v[M] != 3) return md_refuse(entry, "m must be 1 or 3");
  if (v[HALF_WIDTH] > v[MIDDLE]) return md_refuse(entry, "D must not exceed R");
  if (v[D] == 0 && v[C] * v[GAMMA] != 0) return md_refuse(entry, "d must be positive");
  numbers[TRIPLET_CUTOFF] = v[MIDDLE] + v[HALF_WIDTH];
  numbers[TERSOFF_MIDDLE] = v[MIDDLE];
  numbers[TERSOFF_HALF_WIDTH] = v[HALF_WIDTH];
  numbers[TERSOFF_PHASE_RATE] = v[HALF_WIDTH] > 0 ? M_PI_2 / v[HALF_WIDTH] : 0;
  numbers[TERSOFF_A] = energy_factor * v[A];
  numbers[TERSOFF_LAMBDA1] = v[LAMBDA1];
  numbers[TERSOFF_B] = energy_factor * v[B];
  numbers[TERSOFF_LAMBDA2] = v[LAMBDA2];
  numbers[TERSOFF_BETA] = v[N] > 0 ? v[BETA] : 0;
  numbers[TERSOFF_N] = v[N];
  numbers[TERSOFF_GAMMA] = v[GAMMA];
  numbers[TERSOFF_D2] = v[D] > 0 ? v[D] * v[D] : 1;
  numbers[TERSOFF_STRENGTH] = v[GAMMA] * v[C] * v[C] / numbers[TERSOFF_D2];
  numbers[TERSOFF_H] = v[H];
  numbers[v[M] == 1 ? TERSOFF_LINEAR : TERSOFF_CUBIC] = pow(v[LAMBDA3], v[M]);
  return YOKE_OK;
}

static yoke_status create(md_instance *self, md_words *words) {
  (void)words;
  static const three_body_kind kind = {"TERSOFF", VALUES, TERSOFF_NUMBERS, derive};
  return three_body_create(self, &kind);
}

const md_style pair_tersoff = {THREE_BODY_STYLE, .name = "tersoff", .create = create};
