// The rules of pair_modify mix.
#include "styles/pair_style.h"

#include <math.h>

double md_mix_distance(md_mixing rule, double a, double b) {
  if (rule == MD_MIX_GEOMETRIC) return sqrt(a * b);
  if (rule == MD_MIX_ARITHMETIC) return (a + b) / 2;
  return pow((pow(a, 6) + pow(b, 6)) / 2, 1.0 / 6);
}

double md_mix_energy(md_mixing rule, double a, double b, double distance_a, double distance_b) {
  if (rule != MD_MIX_SIXTH_POWER) return sqrt(a * b);
  const double cube_a = pow(distance_a, 3), cube_b = pow(distance_b, 3);
  if (cube_a == 0 || cube_b == 0) return 0;
  return 2 * sqrt(a * b) * cube_a * cube_b / (cube_a * cube_a + cube_b * cube_b);
}
