// Sums of doubles without rounding, and so the same in any order: fixed point, wide enough for
// every double. The host includes this too.
#ifndef MD_EXACT_H
#define MD_EXACT_H

#ifdef YOKE_FUNCTION
#define MD_EXACT_FUNCTION YOKE_FUNCTION
#else
#define MD_EXACT_FUNCTION static inline
#endif

// Word k counts units of 2^(32 k - 1074), and has room for 2^30 terms. Three more words count the
// terms that are not finite.
enum { MD_EXACT_DIGITS = 68, MD_EXACT_DIGIT_BITS = 32, MD_EXACT_LEAST_EXPONENT = -1074 };
enum { MD_EXACT_ABOVE = MD_EXACT_DIGITS, MD_EXACT_BELOW, MD_EXACT_NAN, MD_EXACT_WORDS };

typedef struct md_exact {
  int64_t words[MD_EXACT_WORDS];
} md_exact;

MD_EXACT_FUNCTION void md_exact_add(md_exact *sum, double value) {
  const union {
    double value;
    uint64_t bits;
  } term = {value};
  const uint64_t leading = (uint64_t)1 << 52, fraction = term.bits & (leading - 1);
  const int exponent = (int)(term.bits >> 52 & 0x7ff);
  const int64_t sign = term.bits >> 63 ? -1 : 1;
  if (exponent == 0x7ff) {
    sum->words[fraction ? MD_EXACT_NAN : sign > 0 ? MD_EXACT_ABOVE : MD_EXACT_BELOW]++;
    return;
  }
  const uint64_t mantissa = exponent ? leading | fraction : fraction;
  const int place = exponent ? exponent - 1 : 0, shift = place % MD_EXACT_DIGIT_BITS;
  const uint64_t upper = mantissa >> (MD_EXACT_DIGIT_BITS - shift);
  int64_t *digits = sum->words + place / MD_EXACT_DIGIT_BITS;
  digits[0] += sign * (uint32_t)(mantissa << shift);
  digits[1] += sign * (uint32_t)upper;
  digits[2] += sign * (int64_t)(upper >> MD_EXACT_DIGIT_BITS);
}

#endif
