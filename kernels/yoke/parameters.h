// Walks the (type, name) pairs of a kernel's head. Kernel authors need nothing from this file.
#ifndef YOKE_PARAMETERS_H
#define YOKE_PARAMETERS_H

// YOKE_EACH(f, (a, x), (b, y)) is f(0, a, x), f(0 + 1, b, y).
#define YOKE_EACH(f, ...) YOKE_JOIN(YOKE_EACH_, YOKE_PAIR_COUNT(__VA_ARGS__))(f, 0, __VA_ARGS__)

#define YOKE_JOIN(a, b) YOKE_JOIN_TOKENS(a, b)
#define YOKE_JOIN_TOKENS(a, b) a##b
#define YOKE_OPEN_PAIR(type, name) type, name
#define YOKE_APPLY(f, ...) f(__VA_ARGS__)

#define YOKE_PAIR_COUNT(...)                                                                       \
  YOKE_PICK_33(__VA_ARGS__, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, 17, 16,    \
               15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)
#define YOKE_PICK_33(p1, p2, p3, p4, p5, p6, p7, p8, p9, p10, p11, p12, p13, p14, p15, p16, p17,   \
                     p18, p19, p20, p21, p22, p23, p24, p25, p26, p27, p28, p29, p30, p31, p32,    \
                     p33, ...)                                                                     \
  p33

// NOLINTBEGIN(bugprone-macro-parentheses): a pair brings its own.
#define YOKE_EACH_1(f, i, pair) YOKE_APPLY(f, i, YOKE_OPEN_PAIR pair)
#define YOKE_EACH_2(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_1(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_3(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_2(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_4(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_3(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_5(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_4(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_6(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_5(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_7(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_6(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_8(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_7(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_9(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_8(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_10(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_9(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_11(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_10(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_12(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_11(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_13(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_12(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_14(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_13(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_15(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_14(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_16(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_15(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_17(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_16(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_18(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_17(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_19(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_18(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_20(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_19(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_21(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_20(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_22(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_21(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_23(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_22(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_24(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_23(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_25(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_24(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_26(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_25(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_27(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_26(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_28(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_27(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_29(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_28(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_30(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_29(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_31(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_30(f, i + 1, __VA_ARGS__)
#define YOKE_EACH_32(f, i, pair, ...) YOKE_EACH_1(f, i, pair), YOKE_EACH_31(f, i + 1, __VA_ARGS__)

// For YOKE_EACH. A back end that uses them defines YOKE_IS_POINTER and YOKE_HOLDS of a type.
#define YOKE_NAME_OF(i, type, name) name
#define YOKE_BYTES_OF(type)                                                                        \
  (YOKE_IS_POINTER(type) ? 0 : sizeof(type)) // NOLINT(bugprone-sizeof-expression)
#define YOKE_SLOT_OF(i, type, name)                                                                \
  { YOKE_BYTES_OF(type), YOKE_HOLDS(type), #name }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
#define YOKE_EACH_NUMBER(f)                                                                        \
  f(int, YOKE_HOLDS_32_BITS)       f(unsigned, YOKE_HOLDS_32_BITS)                                 \
  f(long, YOKE_HOLDS_64_BITS)      f(unsigned long, YOKE_HOLDS_64_BITS)                            \
  f(long long, YOKE_HOLDS_64_BITS) f(unsigned long long, YOKE_HOLDS_64_BITS)                       \
  f(float, YOKE_HOLDS_FLOAT)       f(double, YOKE_HOLDS_DOUBLE)
// clang-format on

// Initialises a yoke_signature.
#define YOKE_SIGNATURE(is_team, ...)                                                               \
  {                                                                                                \
    is_team, YOKE_PAIR_COUNT(__VA_ARGS__), { YOKE_EACH(YOKE_SLOT_OF, __VA_ARGS__) }                \
  }

#endif
