// The part of the dialect that all back ends with a host C compiler share.
#ifndef YOKE_HOST_H
#define YOKE_HOST_H

#include <math.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <yoke/entry.h>
#include <yoke/parameters.h>

#if defined(YOKE_BACKEND_CPU) || defined(YOKE_BACKEND_CHECK)
#define YOKE_EXPORTED __attribute__((visibility("default")))
#else
#define YOKE_EXPORTED // a plugin's host code that shares functions with its kernels
#endif
#define YOKE_FUNCTION static inline __attribute__((always_inline, unused))
#define YOKE_CALLED_FUNCTION static __attribute__((noinline, unused))
#define YOKE_TABLE YOKE_EXPORTED
#define YOKE_ALIGNED(bytes) __attribute__((aligned(bytes)))
#define YOKE_PRAGMA(...) _Pragma(#__VA_ARGS__)

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and names.
#define YOKE_SOME(type) (*(type *)0)
#define YOKE_IS_POINTER(type)                                                                      \
  (__builtin_classify_type(YOKE_SOME(type)) == __builtin_classify_type((void *)0))
// clang-format off
#define YOKE_CASES_OF(number, holds) number: holds, number *: holds, const number *: holds,
// clang-format on
#define YOKE_HOLDS(type)                                                                           \
  _Generic(YOKE_SOME(type), YOKE_EACH_NUMBER(YOKE_CASES_OF) default : YOKE_HOLDS_OTHER)
#define YOKE_TYPE_IF(condition, yes, no)                                                           \
  __typeof__(__builtin_choose_expr(condition, YOKE_SOME(yes), YOKE_SOME(no)))
// Both branches must be valid types, so `restrict` goes on a stand-in where `type` is no pointer.
#define YOKE_RESTRICTED(type)                                                                      \
  YOKE_TYPE_IF(YOKE_IS_POINTER(type), YOKE_TYPE_IF(YOKE_IS_POINTER(type), type, void *) restrict,  \
               type)

#define YOKE_DECLARE(i, type, name) type name
#define YOKE_DECLARE_RESTRICTED(i, type, name) YOKE_RESTRICTED(type) name
// Packed, because a copy of a value need not have its type's alignment.
#define YOKE_FETCH(i, type, name)                                                                  \
  ((const struct __attribute__((packed, may_alias)) { type yoke_held; } *)yoke_arguments[i])       \
      ->yoke_held

// The loop is not inlined, since compilers forget `restrict` when they inline early.
#define YOKE_HOST_KERNEL(is_team, name, ...)                                                       \
  YOKE_FUNCTION void yoke_body_##name(yoke_site, YOKE_EACH(YOKE_DECLARE, __VA_ARGS__));            \
  static __attribute__((noinline)) void yoke_loop_##name(                                          \
      const yoke_site *yoke_first, int64_t yoke_length,                                            \
      YOKE_EACH(YOKE_DECLARE_RESTRICTED, __VA_ARGS__)) {                                           \
    yoke_site yoke_here = *yoke_first;                                                             \
    for (const int64_t yoke_end = yoke_here.yoke_index[0] + yoke_length;                           \
         yoke_here.yoke_index[0] < yoke_end; yoke_here.yoke_index[0]++)                            \
      yoke_body_##name(yoke_here, YOKE_EACH(YOKE_NAME_OF, __VA_ARGS__));                           \
  }                                                                                                \
  static void yoke_run_##name(const void *const *yoke_arguments, const yoke_site *yoke_first,      \
                              int64_t yoke_length) {                                               \
    yoke_loop_##name(yoke_first, yoke_length, YOKE_EACH(YOKE_FETCH, __VA_ARGS__));                 \
  }                                                                                                \
  YOKE_EXPORTED const yoke_entry yoke_entry_##name = {yoke_run_##name,                             \
                                                      YOKE_SIGNATURE(is_team, __VA_ARGS__)};       \
  YOKE_FUNCTION void yoke_body_##name(const yoke_site yoke_here __attribute__((unused)),           \
                                      YOKE_EACH(YOKE_DECLARE, __VA_ARGS__))
// NOLINTEND(bugprone-macro-parentheses)

#define YOKE_FLAT(name, ...) YOKE_HOST_KERNEL(0, name, __VA_ARGS__)
#define YOKE_TEAM(name, ...) YOKE_HOST_KERNEL(1, name, __VA_ARGS__)
#define YOKE_WIDE_TEAM YOKE_TEAM

#endif
