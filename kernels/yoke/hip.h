// What <yoke/gpu.h> needs of hipRTC and AMD's cards. The back end defines YOKE_LANES.
#ifndef YOKE_HIP_H
#define YOKE_HIP_H

#define YOKE_FUNCTION static __device__ inline __attribute__((always_inline))
#define YOKE_CALLED_FUNCTION static __device__ __attribute__((noinline))
#define YOKE_ALIGNED(bytes) __attribute__((aligned(bytes)))
// Variables that only the host reads or writes would be dropped.
#define YOKE_EXPORTED __attribute__((used))
// Without a bound the compiler plans for 1024 members, and leaves each 128 registers, not 256.
#define YOKE_USUAL_BOUNDS __launch_bounds__(512)
// `cold` optimises for size. Without it, LLVM 19 crashes in SIFixSGPRCopies on the Triplet Finder.
#define YOKE_WIDE_BOUNDS __launch_bounds__(YOKE_MAX_TEAM, 1) __attribute__((cold))

#define YOKE_NATIVE_BALLOT(condition) __ballot(condition)
#define YOKE_NATIVE_SHUFFLE(value, lane) __shfl(value, lane, YOKE_LANES)
#define YOKE_ATOMIC_ORDER __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT
#define YOKE_NATIVE_ATOMIC_add(...) __hip_atomic_fetch_add(__VA_ARGS__, YOKE_ATOMIC_ORDER)
#define YOKE_NATIVE_ATOMIC_min(...) __hip_atomic_fetch_min(__VA_ARGS__, YOKE_ATOMIC_ORDER)
#define YOKE_NATIVE_ATOMIC_max(...) __hip_atomic_fetch_max(__VA_ARGS__, YOKE_ATOMIC_ORDER)

YOKE_FUNCTION void yoke_sincos(double x, double *sine, double *cosine) { sincos(x, sine, cosine); }
YOKE_FUNCTION void yoke_sincos(float x, float *sine, float *cosine) { sincosf(x, sine, cosine); }

YOKE_FUNCTION float yoke_reciprocal_of(float x) { return __builtin_amdgcn_rcpf(x); }
YOKE_FUNCTION float yoke_root_of(float x) { return __builtin_amdgcn_sqrtf(x); }
YOKE_FUNCTION float yoke_inverse_root_of(float x) { return __builtin_amdgcn_rsqf(x); }
YOKE_FUNCTION float yoke_exp2_of(float x) { return __builtin_exp2f(x); }

#endif
