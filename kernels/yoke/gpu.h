// The dialect under NVRTC and hipRTC, which compile C++ and have no standard headers.
#ifndef YOKE_GPU_H
#define YOKE_GPU_H

// Some releases of hipRTC declare these two as long long.
#ifdef YOKE_BACKEND_HIP
#define int64_t yoke_int64_t
#define uint64_t yoke_uint64_t
#endif

typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t;
typedef unsigned uint32_t;
typedef long int64_t;
typedef unsigned long uint64_t;

#define INT32_MAX 2147483647
#define INT32_MIN (-INT32_MAX - 1)
#define UINT32_MAX 4294967295U
#define INT64_MAX 9223372036854775807L
#define INT64_MIN (-INT64_MAX - 1)
#define UINT64_MAX 18446744073709551615UL
#define INT64_C(value) value##L
#define UINT64_C(value) value##UL
#define INFINITY __int_as_float(0x7f800000)
#define NAN __int_as_float(0x7fc00000)
#ifndef NULL
#define NULL nullptr
#endif

#include <yoke/entry.h>
#include <yoke/parameters.h>

#define YOKE_ON_GPU 1
#define YOKE_MAX_TEAM 1024
#define YOKE_TABLE YOKE_EXPORTED __constant__
#define YOKE_SHARED __shared__
#define YOKE_SUM_LOOP(...) YOKE_UNROLL // where the count is a constant
#define YOKE_UNROLL _Pragma("unroll")

#ifdef YOKE_BACKEND_HIP
#include <yoke/hip.h>
#else
#include <yoke/cuda.h>
#endif

// Restricted pointers to const load through the read-only cache. Those that a team writes stay
// plain, so that no access to them moves across a barrier.
template <typename T> struct yoke_traits {
  static constexpr bool is_pointer = false;
  typedef T in_flat, in_team;
};
template <typename T> struct yoke_traits<T *> {
  static constexpr bool is_pointer = true;
  typedef T *__restrict__ in_flat, *in_team;
};
template <typename T> struct yoke_traits<const T *> {
  static constexpr bool is_pointer = true;
  typedef const T *__restrict__ in_flat, *__restrict__ in_team;
};

template <typename T> struct yoke_holds { static constexpr uint32_t yoke_is = YOKE_HOLDS_OTHER; };
template <typename T> struct yoke_holds<T *> : yoke_holds<T> {};
template <typename T> struct yoke_holds<const T> : yoke_holds<T> {};
#define YOKE_CASE_OF(number, holds)                                                                \
  template <> struct yoke_holds<number> { static constexpr uint32_t yoke_is = holds; };
YOKE_EACH_NUMBER(YOKE_CASE_OF)

#define YOKE_IS_POINTER(type) yoke_traits<type>::is_pointer
#define YOKE_HOLDS(type) yoke_holds<type>::yoke_is
#define YOKE_DECLARE(i, type, name) type name
#define YOKE_DECLARE_IN_FLAT(i, type, name) yoke_traits<type>::in_flat name
#define YOKE_DECLARE_IN_TEAM(i, type, name) yoke_traits<type>::in_team name

extern __shared__ YOKE_ALIGNED(16) unsigned char yoke_dynamic_shared[];

// Returns false for the threads that pad a flat kernel's last block.
YOKE_FUNCTION bool yoke_locate(bool is_team, const yoke_extent &extent, yoke_site &site) {
  site.yoke_index[0] = is_team ? blockIdx.x : (uint64_t)blockIdx.x * blockDim.x + threadIdx.x;
  site.yoke_index[1] = extent.offset[1] + blockIdx.y;
  site.yoke_index[2] = extent.offset[2] + blockIdx.z;
  for (int axis = 0; axis < 3; axis++) site.yoke_count[axis] = extent.count[axis];
  site.yoke_shared = yoke_dynamic_shared;
  return is_team || site.yoke_index[0] < extent.count[0];
}

#define YOKE_GPU_KERNEL(is_team, bounds, declare, name, ...)                                       \
  YOKE_EXPORTED __device__ yoke_signature yoke_signature_##name =                                  \
      YOKE_SIGNATURE(is_team, __VA_ARGS__);                                                        \
  YOKE_FUNCTION void yoke_body_##name(yoke_site, YOKE_EACH(YOKE_DECLARE, __VA_ARGS__));            \
  extern "C" __global__ void bounds yoke_kernel_##name(const yoke_extent yoke_grid,                \
                                                       YOKE_EACH(declare, __VA_ARGS__)) {          \
    yoke_site yoke_here;                                                                           \
    if (yoke_locate(is_team, yoke_grid, yoke_here))                                                \
      yoke_body_##name(yoke_here, YOKE_EACH(YOKE_NAME_OF, __VA_ARGS__));                           \
  }                                                                                                \
  YOKE_FUNCTION void yoke_body_##name(const yoke_site yoke_here,                                   \
                                      YOKE_EACH(YOKE_DECLARE, __VA_ARGS__))

#define YOKE_FLAT(name, ...)                                                                       \
  YOKE_GPU_KERNEL(0, YOKE_USUAL_BOUNDS, YOKE_DECLARE_IN_FLAT, name, __VA_ARGS__)
#define YOKE_TEAM(name, ...)                                                                       \
  YOKE_GPU_KERNEL(1, YOKE_USUAL_BOUNDS, YOKE_DECLARE_IN_TEAM, name, __VA_ARGS__)
#define YOKE_WIDE_TEAM(name, ...)                                                                  \
  YOKE_GPU_KERNEL(1, YOKE_WIDE_BOUNDS, YOKE_DECLARE_IN_TEAM, name, __VA_ARGS__)

YOKE_FUNCTION int yoke_member() { return threadIdx.x; }
YOKE_FUNCTION int yoke_team_size() { return blockDim.x; }
YOKE_FUNCTION int yoke_lane() { return threadIdx.x % YOKE_LANES; }
YOKE_FUNCTION void yoke_barrier() { __syncthreads(); }
YOKE_FUNCTION uint64_t yoke_ballot(bool condition) { return YOKE_NATIVE_BALLOT(condition); }

#define YOKE_DEFINE_SHUFFLE(name, type)                                                            \
  YOKE_FUNCTION type yoke_shuffle_##name(type value, int lane) {                                   \
    return YOKE_NATIVE_SHUFFLE(value, lane);                                                       \
  }

YOKE_DEFINE_SHUFFLE(int32, int32_t)
YOKE_DEFINE_SHUFFLE(int64, int64_t)
YOKE_DEFINE_SHUFFLE(float, float)
YOKE_DEFINE_SHUFFLE(double, double)

#define YOKE_DEFINE_ATOMIC(name, type, native_type)                                                \
  YOKE_FUNCTION type##_t yoke_atomic_##name##_##type(type##_t *address, type##_t value) {          \
    return YOKE_NATIVE_ATOMIC_##name((native_type *)address, (native_type)value);                  \
  }

YOKE_DEFINE_ATOMIC(add, int32, int)
YOKE_DEFINE_ATOMIC(min, int32, int)
YOKE_DEFINE_ATOMIC(max, int32, int)
YOKE_DEFINE_ATOMIC(add, int64, unsigned long long)
YOKE_DEFINE_ATOMIC(min, int64, long long)
YOKE_DEFINE_ATOMIC(max, int64, long long)

#endif
