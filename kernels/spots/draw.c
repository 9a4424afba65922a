// Images of round Gaussian spots with counting noise. A spot depends on its number alone.
#include <yoke/kernel.h>

#define HEIGHT 500.0
#define OFFSET 10.0

// In [0, 1), from Steele, Lea and Flood's SplitMix64.
YOKE_FUNCTION double spots_uniform(uint64_t *state) {
  uint64_t bits = *state += UINT64_C(0x9e3779b97f4a7c15);
  bits = (bits ^ (bits >> 30)) * UINT64_C(0xbf58476d1ce4e5b9);
  bits = (bits ^ (bits >> 27)) * UINT64_C(0x94d049bb133111eb);
  return (double)((bits ^ (bits >> 31)) >> 11) * 0x1p-53;
}

YOKE_FUNCTION double spots_within(double reach, uint64_t *state) {
  return reach * (2 * spots_uniform(state) - 1);
}

// By inversion, which serves means up to 700.
YOKE_FUNCTION int spots_poisson(double mean, uint64_t *state) {
  double chance = yoke_exp(-mean), rest = spots_uniform(state) - chance;
  int count = 0;
  while (rest > 0 && (count < mean || chance > 0x1p-53)) {
    chance *= mean / ++count;
    rest -= chance;
  }
  return count;
}

YOKE_FLAT(spots_draw, (int64_t, first), (int32_t, side), (double, width), (float *, images),
          (float *, x), (float *, y), (float *, heights), (float *, widths), (float *, offsets)) {
  const int64_t spot = yoke_item(0);
  uint64_t state = (uint64_t)(first + spot) << 24;
  x[spot] = (float)((side - 1) / 2.0 + spots_within(0.5, &state));
  y[spot] = (float)((side - 1) / 2.0 + spots_within(0.5, &state));
  heights[spot] = (float)(HEIGHT * (1 + spots_within(0.2, &state)));
  widths[spot] = (float)(width * (1 + spots_within(0.2, &state)));
  offsets[spot] = (float)(OFFSET * (1 + spots_within(0.2, &state)));
  for (int row = 0; row < side; row++)
    for (int column = 0; column < side; column++) {
      const double dx = (column - (double)x[spot]) / width, dy = (row - (double)y[spot]) / width;
      const double mean = OFFSET + HEIGHT * yoke_exp(-(dx * dx + dy * dy) / 2);
      images[(spot * side + row) * side + column] = (float)spots_poisson(mean, &state);
    }
}
