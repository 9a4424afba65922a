// Maths that keeps its type: float where C's arithmetic on the arguments is float, else double.
//
//   yoke_sqrt, yoke_floor, yoke_rint, yoke_exp, yoke_log, yoke_sin, yoke_cos, yoke_pow, yoke_fma
//   yoke_ceil, yoke_round, yoke_expm1, yoke_log1p, yoke_log2, yoke_log10, yoke_hypot, yoke_atan2
//   yoke_{tan,asin,acos,atan,sinh,cosh,tanh,asinh,acosh,atanh}, yoke_fmod
//   yoke_sincos(x, &sine, &cosine)         Both results have the type of x.
//   yoke_abs, yoke_min, yoke_max           For integers too. Which of a NaN and a number is the
//                                          smaller or the larger differs between back ends.
//   yoke_fast_reciprocal, yoke_fast_sqrt,  For float on a GPU: one instruction, within two units
//   yoke_fast_rsqrt, yoke_fast_exp2        of the last place, subnormals as zero. Else exact.
//   yoke_is_finite, yoke_popcount
//   yoke_leading_zeros                     Of a uint32_t that is not zero.
#ifndef YOKE_MATHS_H
#define YOKE_MATHS_H

#include <yoke/kernel.h>

#if defined(YOKE_BACKEND_CUDA) || defined(YOKE_BACKEND_HIP)

template <typename T> struct yoke_precision { typedef double type; };
template <> struct yoke_precision<float> { typedef float type; };
#define YOKE_AS_REAL(like, x) ((typename yoke_precision<decltype(+(like))>::type)(x))
#define YOKE_MATHS_1(name, x) ::name(YOKE_AS_REAL(x, x))
#define YOKE_MATHS_2(name, x, y) ::name(YOKE_AS_REAL((x) + (y), x), YOKE_AS_REAL((x) + (y), y))
#define YOKE_FLOAT_NAME(name) name // of the float version of a function for YOKE_MATHS_1

#define yoke_fma(x, y, z)                                                                          \
  ::fma(YOKE_AS_REAL((x) + (y) + (z), x), YOKE_AS_REAL((x) + (y) + (z), y),                        \
        YOKE_AS_REAL((x) + (y) + (z), z))
#define yoke_abs(x) ::abs(x)
#define yoke_is_finite(x) ((bool)YOKE_MATHS_1(isfinite, x))
#define yoke_fast_reciprocal(x) YOKE_MATHS_1(yoke_reciprocal_of, x)
#define yoke_fast_sqrt(x) YOKE_MATHS_1(yoke_root_of, x)
#define yoke_fast_rsqrt(x) YOKE_MATHS_1(yoke_inverse_root_of, x)
#define yoke_fast_exp2(x) YOKE_MATHS_1(yoke_exp2_of, x)

template <typename A, typename B> YOKE_FUNCTION auto yoke_min(A a, B b) {
  return ::min((decltype(a + b))a, (decltype(a + b))b);
}
template <typename A, typename B> YOKE_FUNCTION auto yoke_max(A a, B b) {
  return ::max((decltype(a + b))a, (decltype(a + b))b);
}
template <typename T> YOKE_FUNCTION int yoke_popcount(T bits) {
  return sizeof bits > 4 ? __popcll(bits) : __popc(bits);
}
YOKE_FUNCTION int yoke_leading_zeros(uint32_t bits) { return __clz((int)bits); }

// The versions for float are the vendor's, as is yoke_sincos.
YOKE_FUNCTION double yoke_reciprocal_of(double x) { return 1 / x; }
YOKE_FUNCTION double yoke_root_of(double x) { return sqrt(x); }
YOKE_FUNCTION double yoke_inverse_root_of(double x) { return rsqrt(x); }
YOKE_FUNCTION double yoke_exp2_of(double x) { return exp2(x); }

#else

// clang-format off
#define YOKE_REAL_FUNCTION(name, like) _Generic((like), float: name##f, default: (name))
#define YOKE_NUMBER_FUNCTION(name, like)                                                           \
  _Generic((like), int32_t: name##_int32, uint32_t: name##_uint32, float: name##_float,            \
           int64_t: name##_int64, long long: name##_int64, double: name##_double,                  \
           uint64_t: name##_uint64, unsigned long long: name##_uint64)
#define yoke_abs(x)                                                                                \
  _Generic(+(x), float: fabsf, double: fabs, int32_t: yoke_abs_int32, default: yoke_abs_int64)(x)
// clang-format on
#define YOKE_MATHS_1(name, x) YOKE_REAL_FUNCTION(name, x)(x)
#define YOKE_MATHS_2(name, x, y) YOKE_REAL_FUNCTION(name, (x) + (y))(x, y)
#define YOKE_FLOAT_NAME(name) name##f

#define yoke_sincos(x, sine, cosine) ((void)(*(sine) = yoke_sin(x), *(cosine) = yoke_cos(x)))
#define yoke_fma(x, y, z) YOKE_REAL_FUNCTION(fma, (x) + (y) + (z))(x, y, z)
#define yoke_min(a, b) YOKE_NUMBER_FUNCTION(yoke_min, (a) + (b))(a, b)
#define yoke_max(a, b) YOKE_NUMBER_FUNCTION(yoke_max, (a) + (b))(a, b)
#define yoke_is_finite(x) (YOKE_MATHS_1(fabs, x) < INFINITY)
#define yoke_fast_reciprocal(x) YOKE_MATHS_1(yoke_reciprocal, x)
#define yoke_fast_sqrt(x) yoke_sqrt(x)
#define yoke_fast_rsqrt(x) (1 / yoke_sqrt(x))
#define yoke_fast_exp2(x) YOKE_MATHS_1(exp2, x)
#define yoke_popcount(bits)                                                                        \
  __builtin_popcountll((uint64_t)(bits) & (sizeof(bits) > 4 ? UINT64_MAX : UINT32_MAX))
#define yoke_leading_zeros(bits) __builtin_clz(bits)

// Comparisons vectorise; fmin and fmax, with their rules for NaN, do not.
#define YOKE_DEFINE_BOUNDS(name, type)                                                             \
  YOKE_FUNCTION type yoke_min_##name(type a, type b) { return a < b ? a : b; }                     \
  YOKE_FUNCTION type yoke_max_##name(type a, type b) { return a > b ? a : b; }

YOKE_DEFINE_BOUNDS(int32, int32_t)
YOKE_DEFINE_BOUNDS(uint32, uint32_t)
YOKE_DEFINE_BOUNDS(int64, int64_t)
YOKE_DEFINE_BOUNDS(uint64, uint64_t)
YOKE_DEFINE_BOUNDS(float, float)
YOKE_DEFINE_BOUNDS(double, double)

YOKE_FUNCTION int32_t yoke_abs_int32(int32_t x) { return x < 0 ? -x : x; }
YOKE_FUNCTION int64_t yoke_abs_int64(int64_t x) { return x < 0 ? -x : x; }
YOKE_FUNCTION float yoke_reciprocalf(float x) { return 1 / x; }
YOKE_FUNCTION double yoke_reciprocal(double x) { return 1 / x; }

#endif

#define yoke_sqrt(x) YOKE_MATHS_1(sqrt, x)
#define yoke_floor(x) YOKE_MATHS_1(floor, x)
#define yoke_rint(x) YOKE_MATHS_1(rint, x)
#define yoke_exp(x) YOKE_MATHS_1(exp, x)
#define yoke_log(x) YOKE_MATHS_1(log, x)
#define yoke_sin(x) YOKE_MATHS_1(sin, x)
#define yoke_cos(x) YOKE_MATHS_1(cos, x)
#define yoke_tan(x) YOKE_MATHS_1(tan, x)
#define yoke_asin(x) YOKE_MATHS_1(asin, x)
#define yoke_acos(x) YOKE_MATHS_1(acos, x)
#define yoke_atan(x) YOKE_MATHS_1(atan, x)
#define yoke_sinh(x) YOKE_MATHS_1(sinh, x)
#define yoke_cosh(x) YOKE_MATHS_1(cosh, x)
#define yoke_tanh(x) YOKE_MATHS_1(tanh, x)
#define yoke_asinh(x) YOKE_MATHS_1(asinh, x)
#define yoke_acosh(x) YOKE_MATHS_1(acosh, x)
#define yoke_atanh(x) YOKE_MATHS_1(atanh, x)
#define yoke_expm1(x) YOKE_MATHS_1(expm1, x)
#define yoke_log1p(x) YOKE_MATHS_1(log1p, x)
#define yoke_log2(x) YOKE_MATHS_1(log2, x)
#define yoke_log10(x) YOKE_MATHS_1(log10, x)
#define yoke_ceil(x) YOKE_MATHS_1(ceil, x)
#define yoke_round(x) YOKE_MATHS_1(round, x)
#define yoke_pow(x, y) YOKE_MATHS_2(pow, x, y)
#define yoke_fmod(x, y) YOKE_MATHS_2(fmod, x, y)
#define yoke_hypot(x, y) YOKE_MATHS_2(hypot, x, y)
#define yoke_atan2(x, y) YOKE_MATHS_2(atan2, x, y)

#endif
