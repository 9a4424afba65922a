// Numbers as text: by a user's printf format, checked so that it is safe to pass on, or exactly.
#ifndef MD_OUTPUT_NUMBER_FORMAT_H
#define MD_OUTPUT_NUMBER_FORMAT_H

#include <stdint.h>

// Integers take d and i, reals e, f and g in either case, texts s.
typedef enum md_value_kind { MD_INTEGER, MD_REAL, MD_TEXT } md_value_kind;

// No result is longer, its NUL included.
enum { MD_FORMATTED_BYTES = 512 };

typedef struct md_number_format {
  char text[64]; // empty while unset
} md_number_format;

// Accepts literal text around exactly one conversion, with a width and a precision of up to 99.
// Returns NULL, or else what is wrong, worded to follow "the format 'TEXT' ".
const char *md_number_format_parse(md_number_format *format, md_value_kind kind, const char *text);

// Where the first conversion starts, which "%%" is not; or NULL.
const char *md_number_format_find(const char *text);

// Each takes a format of its kind and returns the length of the result.
int md_number_format_integer(const md_number_format *format, int64_t value,
                             char result[MD_FORMATTED_BYTES]);
int md_number_format_real(const md_number_format *format, double value,
                          char result[MD_FORMATTED_BYTES]);
int md_number_format_text(const md_number_format *format, const char *value,
                          char result[MD_FORMATTED_BYTES]);

typedef struct md_digits {
  char text[32];
} md_digits;

// With the fewest digits from 15 on that read back as the same number.
md_digits md_exactly(double value);

#endif
