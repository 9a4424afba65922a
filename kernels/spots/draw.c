// Images of round Gaussian spots with counting noise. A spot depends on its number alone.
#include <yoke/kernel.h>
#include <yoke/random.h>

#define HEIGHT 500.0
#define OFFSET 10.0

YOKE_FUNCTION double spots_within(double reach, yoke_random *random) {
  return reach * (2 * yoke_random_double(random) - 1);
}

YOKE_FLAT(spots_draw, (int64_t, first), (int32_t, side), (double, width), (float *, images),
          (float *, x), (float *, y), (float *, heights), (float *, widths), (float *, offsets)) {
  const int64_t spot = yoke_item(0);
  yoke_random random = yoke_random_start(0, first + spot, 0);
  x[spot] = (float)((side - 1) / 2.0 + spots_within(0.5, &random));
  y[spot] = (float)((side - 1) / 2.0 + spots_within(0.5, &random));
  heights[spot] = (float)(HEIGHT * (1 + spots_within(0.2, &random)));
  widths[spot] = (float)(width * (1 + spots_within(0.2, &random)));
  offsets[spot] = (float)(OFFSET * (1 + spots_within(0.2, &random)));
  for (int row = 0; row < side; row++)
    for (int column = 0; column < side; column++) {
      const double dx = (column - (double)x[spot]) / width, dy = (row - (double)y[spot]) / width;
      const double mean = OFFSET + HEIGHT * yoke_exp(-(dx * dx + dy * dy) / 2);
      images[(spot * side + row) * side + column] = (float)yoke_random_poisson(&random, mean);
    }
}
