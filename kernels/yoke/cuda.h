// What <yoke/gpu.h> needs of NVRTC and NVIDIA's cards.
#ifndef YOKE_CUDA_H
#define YOKE_CUDA_H

#define YOKE_LANES 32
#define YOKE_FUNCTION static __device__ __forceinline__
#define YOKE_CALLED_FUNCTION static __device__ __noinline__
#define YOKE_ALIGNED(bytes) __align__(bytes)
#define YOKE_EXPORTED
#define YOKE_USUAL_BOUNDS
#define YOKE_WIDE_BOUNDS __launch_bounds__(YOKE_MAX_TEAM, 1)

#define YOKE_NATIVE_BALLOT(condition) __ballot_sync(~0U, condition)
#define YOKE_NATIVE_SHUFFLE(value, lane) __shfl_sync(~0U, value, lane)
#define YOKE_NATIVE_ATOMIC_add atomicAdd
#define YOKE_NATIVE_ATOMIC_min atomicMin
#define YOKE_NATIVE_ATOMIC_max atomicMax

#define yoke_sincos(x, sine, cosine) ::sincos(x, sine, cosine)

YOKE_FUNCTION float yoke_reciprocal_of(float x) {
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

YOKE_FUNCTION float yoke_root_of(float x) {
  asm("sqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

YOKE_FUNCTION float yoke_inverse_root_of(float x) {
  asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

YOKE_FUNCTION float yoke_exp2_of(float x) {
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

#ifdef YOKE_LAUNCHES

// A launch that CUDA refuses stops the kernel, and the host's next wait fails.
template <typename... Parameters, typename... Values>
YOKE_FUNCTION void yoke_launch_into(cudaStream_t stream, void (*kernel)(yoke_extent, Parameters...),
                                    int teams, int team_size, Values... values) {
  if (teams <= 0) return;
  const yoke_extent extent = {{teams, 1, 1}, {0, 0, 0}};
  kernel<<<teams, team_size, 0, stream>>>(extent, values...);
  if (cudaGetLastError() != cudaSuccess) __trap();
}

#define yoke_launch_now(kernel, ...)                                                               \
  yoke_launch_into(cudaStreamFireAndForget, yoke_kernel_##kernel, __VA_ARGS__)
#define yoke_launch_next(kernel, ...)                                                              \
  yoke_launch_into(cudaStreamTailLaunch, yoke_kernel_##kernel, __VA_ARGS__)

#endif

#endif
