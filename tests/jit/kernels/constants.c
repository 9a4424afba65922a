#include <yoke/kernel.h>

#ifndef VALUE
#define VALUE 0
#endif

YOKE_FLAT(show_value, (double *, real), (int64_t *, integer), (int32_t *, bytes)) {
#if !defined(IS_INTEGER)
  real[0] = VALUE;
  integer[0] = 0;
#elif VALUE < 0
  real[0] = -1;
  integer[0] = VALUE;
#else
  real[0] = 1;
  integer[0] = (int64_t)VALUE;
#endif
  bytes[0] = sizeof(VALUE); // NOLINT(bugprone-sizeof-expression): the size tells the type
}
