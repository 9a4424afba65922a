// Users' formats: the good ones give printf's result, and no other reaches printf.
#include "output/number_format.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <string.h>

#include <cmocka.h>

static void good_formats_work(void **state) {
  (void)state;
  md_number_format format;
  char text[MD_FORMATTED_BYTES];
  assert_null(md_number_format_parse(&format, MD_INTEGER, "%%<%+14d>%%"));
  assert_int_equal(md_number_format_integer(&format, INT64_C(1) << 40, text), 18);
  assert_string_equal(text, "%<+1099511627776>%");
  assert_null(md_number_format_parse(&format, MD_REAL, "%10.2le"));
  md_number_format_real(&format, -1234.5, text);
  assert_string_equal(text, " -1.23e+03");
  assert_null(md_number_format_parse(&format, MD_REAL, "%99.99f"));
  assert_int_equal(md_number_format_real(&format, -1e308, text), 410);
  assert_null(md_number_format_parse(&format, MD_TEXT, "%-3s|"));
  md_number_format_text(&format, "C", text);
  assert_string_equal(text, "C  |");
}

static void bad_formats_are_refused(void **state) {
  (void)state;
  const char *const bad[] = {"",    "%",    "%%g",  "%g%", "%g %g", "%s",     "%n",     "%d",
                             "%*g", "%.*g", "%1$g", "%Lg", "%100g", "%.100g", "%5.5.5g"};
  md_number_format format;
  for (size_t k = 0; k < sizeof bad / sizeof *bad; k++)
    assert_non_null(md_number_format_parse(&format, MD_REAL, bad[k]));
}

// Whatever is accepted takes the one value that it is given.
static void random_formats_are_refused_or_safe(void **state) {
  (void)state;
  static const char letters[] = "%%%%dgsnl*$.-+ 019h";
  uint32_t seed = 1;
  int accepted = 0;
  for (int round = 0; round < 100000; round++) {
    char wanted[8] = "", text[MD_FORMATTED_BYTES];
    for (int k = 0; k < 1 + round % 7; k++) {
      seed = seed * 1664525 + 1013904223;
      wanted[k] = letters[(seed >> 16) % (sizeof letters - 1)];
    }
    md_number_format format;
    if (md_number_format_parse(&format, MD_INTEGER, wanted)) continue;
    accepted++;
    const int length = md_number_format_integer(&format, 87654328765, text);
    assert_int_equal(length, strlen(text));
    assert_non_null(strstr(text, "87654328765"));
  }
  assert_true(accepted > 1000);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(good_formats_work),
                                     cmocka_unit_test(bad_formats_are_refused),
                                     cmocka_unit_test(random_formats_are_refused_or_safe)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
