#include <yoke/kernel.h>

// heat.c sets these. The values here are for editors and linters.
#ifndef N
enum { N = 8, ROWS = 4, PLANES = 8 };
static const double RATE = 0.125, PI = 3;
#endif

#define PLANE ((int64_t)N * N)

// The cube's slowest mode. The walls lie one cell outside it.
YOKE_FUNCTION double mode(int64_t cell) { return yoke_sin(PI * (double)(cell + 1) / (N + 1)); }

YOKE_FLAT(warm, (int64_t, first_plane), (double *, field)) {
  const int64_t x = yoke_item(0), y = yoke_item(1), z = yoke_item(2);
  field[z * PLANE + y * N + x] = mode(x) * mode(y) * mode(first_plane + z);
}

YOKE_FUNCTION double cell(const double *plane, int x, int y) {
  return x >= 0 && x < N && y >= 0 && y < N ? plane[y * N + x] : 0;
}

// An item takes ROWS cells along y and marches them through PLANES planes, keeping the three planes
// in hand in registers. `halo` has the plane below the rank's first, then the one above its last.
YOKE_FLAT(diffuse, (int32_t, planes), (const double *, halo), (const double *, old),
          (double *, next)) {
  const int x = (int)yoke_item(0), y = (int)yoke_item(1) * ROWS, first = (int)yoke_item(2) * PLANES;
  double below[ROWS], here[ROWS], above[ROWS];
  YOKE_UNROLL
  for (int k = 0; k < ROWS; k++) {
    below[k] = cell(first > 0 ? old + (first - 1) * PLANE : halo, x, y + k);
    here[k] = cell(old + first * PLANE, x, y + k);
  }
  for (int z = first; z < yoke_min(first + PLANES, planes); z++) {
    const double *plane = old + z * PLANE;
    double around[ROWS];
    YOKE_UNROLL
    for (int k = 0; k < ROWS; k++) {
      above[k] = cell(z + 1 < planes ? plane + PLANE : halo + PLANE, x, y + k);
      const double south = k > 0 ? here[k - 1] : cell(plane, x, y - 1);
      const double north = k < ROWS - 1 ? here[k + 1] : cell(plane, x, y + ROWS);
      around[k] = cell(plane, x - 1, y + k) + cell(plane, x + 1, y + k) + south + north;
    }
    YOKE_UNROLL
    for (int k = 0; k < ROWS; k++) {
      const double curvature = yoke_fma(-6.0, here[k], around[k] + below[k] + above[k]);
      if (y + k < N) next[z * PLANE + (y + k) * N + x] = yoke_fma(RATE, curvature, here[k]);
      below[k] = here[k];
      here[k] = above[k];
    }
  }
}

YOKE_FLAT(sample_axis, (const double *, field), (double *, axis)) {
  axis[yoke_item(0)] = cell(field + yoke_item(0) * PLANE, N / 2, N / 2);
}
