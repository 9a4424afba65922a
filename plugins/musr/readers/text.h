// What the text readers share: lines, numbers, and messages that name the line.
#ifndef MUSR_READERS_TEXT_H
#define MUSR_READERS_TEXT_H

#include "readers/reading.h"

typedef struct musr_text {
  musr_reading *reading;
  char *rest;    // of a copy that the reading owns, so lines may be cut up and kept
  int64_t line;  // the number of the last one taken
  int64_t lines; // no fewer than the file has
} musr_text;

// Refuses binary files and UTF-16.
yoke_status musr_text_open(musr_text *text, musr_reading *reading, musr_cursor file);
// The next line that is no comment (# or %), trimmed; NULL after the last. Any line ending will do.
char *musr_text_line(musr_text *text);
// The same, past empty lines.
char *musr_text_filled_line(musr_text *text);

// Cuts off the next piece up to one of `separators`, trimmed; NULL after the last.
char *musr_text_cut(char **rest, const char *separators);
// Cuts off the next word of a row, which blanks, a comma or a semicolon end; NULL after the last.
char *musr_text_word(char **rest);
int64_t musr_text_count_words(const char *line);

yoke_status musr_text_number(const musr_text *text, const char *word, double *value);
// Reads a row of `least` to `most` numbers, and leaves the other `values` as they are.
yoke_status musr_text_row(const musr_text *text, char *line, int least, int most, double *values);

// Makes unnamed columns with room for a row on every line.
yoke_status musr_text_add_columns(const musr_text *text, int64_t count);

// return musr_text_refuse(text, "...", ...); The message starts with the path and the line.
#define musr_text_refuse(text, ...) (musr_text_complain(text, __VA_ARGS__), YOKE_BAD_INPUT)
YOKE_PRINTF(2, 3) void musr_text_complain(const musr_text *text, const char *format, ...);

#endif
