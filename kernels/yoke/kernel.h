// The kernel dialect: the common subset of C and C++, and the names below.
// One source runs on every back end; each has its own definitions of them.
//
// Kernels. Parameters are (type, name) pairs; no two pointers may overlap if either is written.
//
//   YOKE_FLAT(axpy, (double, a), (const double *, x), (double *, y)) {
//     y[yoke_item(0)] += a * x[yoke_item(0)];
//   }
//
//   YOKE_FLAT(name, ...)   The body runs once for each item, in any order.
//   YOKE_TEAM(name, ...)   The body runs once for each member of each team. It must work for any
//                          team size and lane width; both are 1 on the CPU.
//   YOKE_WIDE_TEAM(...)    The same, with so few registers that a team can have YOKE_MAX_TEAM.
//   YOKE_FUNCTION          Starts a function that kernels call.
//   YOKE_CALLED_FUNCTION   The same for one that is never inlined.
//   YOKE_TABLE             Starts an array in constant memory, which the host fills by name.
//
// In a kernel's own body, for axis 0, 1 or 2 (all int64_t):
//
//   yoke_item(axis), yoke_item_count(axis)      flat kernels
//   yoke_team(axis), yoke_team_count(axis)      team kernels
//   yoke_shared_memory()                        the launch's shared_bytes, as void *
//
// Anywhere in a team kernel (all int):
//
//   yoke_member(), yoke_team_size()     A multiple of YOKE_LANES, at most YOKE_MAX_TEAM.
//   YOKE_SHARED                         Starts a local array that the team shares.
//   yoke_barrier()                      All members arrive, and then see each other's writes.
//   yoke_lane(), YOKE_LANES             Members come in waves of YOKE_LANES. All of a wave call:
//   yoke_shuffle_T(value, lane)         That lane's value; T is int32, int64, float or double.
//   yoke_ballot(condition)              A uint64_t with a bit for each lane where it holds.
//
// Anywhere:
//
//   yoke_atomic_{add,min,max}_{int32,int64}(address, value)    Return the old value. There are none
//                                       for floating point, whose sums depend on their order.
//   YOKE_SUM_LOOP(a, b, ...)            Before a loop that only adds to these: SIMD on the CPU.
//   YOKE_UNROLL                         Before a loop with a small constant count.
//   YOKE_ALIGNED(bytes)                 After `struct`, so that it loads in one instruction.
//   YOKE_ON_GPU                         1 where items run as lanes (`check` too), else 0.
//   int32_t to uint64_t, bool, NULL, INT32_MAX, INT64_MAX, INFINITY and <yoke/maths.h>
//
// In a program that is built with `launches`, for a team kernel defined further up:
//
//   yoke_launch_now(name, teams, team_size, arguments...)     Starts it beside the caller.
//   yoke_launch_next(name, teams, team_size, arguments...)    Starts it after the caller's grid and
//                                       all that this has launched so far.
//
// No function of the dialect or its other headers allocates, keeps a pointer, fails or involves
// other ranks. Each is one member's own, unless it says that all of a team or a wave call it. Names
// that are not listed at the head of their file or in docs/kernels.md are internal, and may change.
#ifndef YOKE_KERNEL_H
#define YOKE_KERNEL_H

// With no back end named, editors and linters read kernels as the CPU does.
#if defined(YOKE_BACKEND_CUDA) || defined(YOKE_BACKEND_HIP)
#include <yoke/gpu.h>
#elif defined(YOKE_BACKEND_CHECK)
#include <yoke/check.h>
#else
#include <yoke/cpu.h>
#endif

#include <yoke/maths.h>

// Each back end gives a kernel's body the yoke_site `yoke_here`.
#define yoke_item(axis) (yoke_here.yoke_index[axis])
#define yoke_item_count(axis) (yoke_here.yoke_count[axis])
#define yoke_team(axis) yoke_item(axis)
#define yoke_team_count(axis) yoke_item_count(axis)
#define yoke_shared_memory() (yoke_here.yoke_shared)

#endif
