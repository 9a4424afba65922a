#include <yoke/kernel.h>

#include "types.h"

YOKE_TABLE double coefficients[TABLE_LENGTH];

YOKE_FLAT(axpy, (double, a), (const double *, x), (double *, y)) {
  y[yoke_item(0)] += a * x[yoke_item(0)];
}

// Adds, so that an item which runs twice shows.
YOKE_FLAT(number_items, (int64_t *, numbers)) {
  const int64_t row = yoke_item(2) * yoke_item_count(1) + yoke_item(1);
  const int64_t at = row * yoke_item_count(0) + yoke_item(0);
  numbers[at] += at + yoke_item_count(2);
}

typedef struct YOKE_ALIGNED(16) quad {
  float parts[4];
} quad;

YOKE_FLAT(take_structs, (int8_t, sign), (mixture, mix), (quad, offsets), (double *, out)) {
  const int64_t i = yoke_item(0);
  out[i] = sign * (mix.count + mix.weights[i] * mix.scale + offsets.parts[i]);
}

YOKE_FLAT(take_32, (int32_t, p0), (int32_t, p1), (int32_t, p2), (int32_t, p3), (int32_t, p4),
          (int32_t, p5), (int32_t, p6), (int32_t, p7), (int32_t, p8), (int32_t, p9), (int32_t, p10),
          (int32_t, p11), (int32_t, p12), (int32_t, p13), (int32_t, p14), (int32_t, p15),
          (int32_t, p16), (int32_t, p17), (int32_t, p18), (int32_t, p19), (int32_t, p20),
          (int32_t, p21), (int32_t, p22), (int32_t, p23), (int32_t, p24), (int32_t, p25),
          (int32_t, p26), (int32_t, p27), (int32_t, p28), (int32_t, p29), (int32_t, p30),
          (int32_t *, out)) {
  const int32_t all[] = {p0,  p1,  p2,  p3,  p4,  p5,  p6,  p7,  p8,  p9,  p10,
                         p11, p12, p13, p14, p15, p16, p17, p18, p19, p20, p21,
                         p22, p23, p24, p25, p26, p27, p28, p29, p30};
  out[yoke_item(0)] = all[yoke_item(0)];
}

YOKE_FLAT(read_table, (double *, out)) { out[yoke_item(0)] = coefficients[yoke_item(0)]; }

YOKE_FLAT(sum_rows, (int32_t, length), (const float *, rows), (double *, out)) {
  float sum = 0, squares = 0;
  YOKE_SUM_LOOP(sum, squares)
  for (int i = 0; i < length; i++) {
    const float value = rows[yoke_item(0) * length + i];
    sum += value;
    squares += value * value;
  }
  YOKE_UNROLL
  for (int i = 0; i < 2; i++) out[2 * yoke_item(0) + i] = i ? squares : sum;
}

// Each holds a sum, a minimum and a maximum.
YOKE_FLAT(tally, (int32_t *, narrow), (int64_t *, wide), (int32_t *, tickets)) {
  const int32_t value = (int32_t)yoke_item(0) - 7;
  tickets[yoke_atomic_add_int32(&narrow[0], 1)] += 1;
  yoke_atomic_min_int32(&narrow[1], value);
  yoke_atomic_max_int32(&narrow[2], value);
  yoke_atomic_add_int64(&wide[0], value * INT64_C(5000000000));
  yoke_atomic_min_int64(&wide[1], value * INT64_C(5000000000));
  yoke_atomic_max_int64(&wide[2], value * INT64_C(5000000000));
}

#define ALL_MATHS(x, y)                                                                            \
  {                                                                                                \
    yoke_sqrt(x), yoke_abs(-(x)), yoke_floor(-(x)), yoke_rint(x), yoke_min(x, y), yoke_max(x, y),  \
        yoke_fma(x, y, x), yoke_exp(x), yoke_log(x), yoke_pow(x, y), yoke_sin(x), yoke_cos(x),     \
        yoke_fast_reciprocal(x), yoke_fast_sqrt(x), yoke_max(x, 3), yoke_pow(x, 2)                 \
  }

YOKE_FLAT(do_maths, (double, x), (double, y), (double *, wide), (float *, narrow)) {
  const double of_double[MATHS_RESULTS] = ALL_MATHS(x, y);
  const float of_float[MATHS_RESULTS] = ALL_MATHS((float)x, (float)y);
  wide[yoke_item(0)] = of_double[yoke_item(0)];
  narrow[yoke_item(0)] = of_float[yoke_item(0)];
}

// Sets a bit for each fact that holds. The arguments keep the compiler from folding them.
YOKE_FLAT(check_facts, (int32_t, minus_one), (int64_t, large), (double, zero), (int32_t *, out)) {
  const float one = (float)zero + 1;
  // NOLINTBEGIN(bugprone-sizeof-expression): the sizes tell the types.
  const bool facts[] = {
      yoke_min(minus_one, large) == -1 && yoke_max(large, large - 1) == large,
      yoke_min(3U, (uint32_t)minus_one) == 3 && yoke_max((uint64_t)minus_one, 3U) == UINT64_MAX,
      yoke_abs(-large) == large && yoke_abs(minus_one) == 1,
      yoke_popcount(minus_one) == 32 && yoke_popcount((uint64_t)large) == 63 &&
          yoke_leading_zeros((uint32_t)minus_one >> 5) == 5,
      yoke_is_finite(zero) && !yoke_is_finite(1 / zero) && !yoke_is_finite(-one / (float)zero),
      !yoke_is_finite(zero * INFINITY) && !yoke_is_finite(yoke_sqrt(-one)),
      sizeof yoke_sqrt(one) == 4 && sizeof yoke_pow(one, 2) == 4 && sizeof yoke_abs(one) == 4,
      sizeof yoke_sqrt(minus_one) == 8 && sizeof yoke_min(one, zero) == 8};
  // NOLINTEND(bugprone-sizeof-expression)
  out[0] = 0;
  for (int i = 0; i < (int)sizeof facts; i++) out[0] |= facts[i] << i;
}
