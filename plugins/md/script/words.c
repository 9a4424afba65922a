#include "script/command.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { MAX_LISTED_CHOICES = 12 };

void md_words_vfail(const md_words *words, const char *format, va_list values) {
  char reason[2048];
  vsnprintf(reason, sizeof reason, format, values);
  char line[16] = ""; // what md defines by itself has none
  if (words->line) snprintf(line, sizeof line, ":%d", words->line);
  if (words->count == 0)
    yoke_stage_set_error(words->stage, "%s%s: %s", words->file, line, reason);
  else
    yoke_stage_set_error(words->stage, "%s%s: %s: %s", words->file, line, words->words[0], reason);
}

bool md_words_left(const md_words *words) { return words->next < words->count; }

const char *md_words_peek(const md_words *words) {
  return md_words_left(words) ? words->words[words->next] : NULL;
}

bool md_words_accept(md_words *words, const char *word) {
  if (!md_words_left(words) || strcmp(words->words[words->next], word) != 0) return false;
  words->next++;
  return true;
}

yoke_status md_words_text(md_words *words, const char *what, const char **text) {
  if (!md_words_left(words)) return md_refuse(words, "%s is missing", what);
  *text = words->words[words->next++];
  return YOKE_OK;
}

yoke_status md_words_real(md_words *words, const char *what, double *value) {
  const char *text = NULL;
  YOKE_TRY(md_words_text(words, what, &text));
  char *end = NULL;
  const double number = strtod(text, &end);
  // strtod alone would also take hexadecimal numbers, "inf" and "nan".
  if (end == text || *end || text[strspn(text, "+-.0123456789eE")] || !isfinite(number))
    return md_refuse(words, "%s must be a number, not '%s'", what, text);
  *value = number;
  return YOKE_OK;
}

// Whether the text from `text` to `stop` is a whole number that fits.
static bool parse_integer(const char *text, const char *stop, int64_t *value) {
  char *end = NULL;
  errno = 0;
  *value = strtoll(text, &end, 10);
  return end != text && end == stop && errno == 0;
}

yoke_status md_words_integer(md_words *words, const char *what, int64_t least, int64_t most,
                             int64_t *value) {
  const char *text = NULL;
  YOKE_TRY(md_words_text(words, what, &text));
  int64_t number = 0;
  if (!parse_integer(text, strchr(text, '\0'), &number))
    return md_refuse(words, "%s must be a whole number, not '%s'", what, text);
  if (number < least && most >= INT32_MAX)
    return md_refuse(words, "%s must be at least %" PRId64 ", not %s", what, least, text);
  if (number < least || number > most)
    return md_refuse(words, "%s must be from %" PRId64 " to %" PRId64 ", not %s", what, least, most,
                     text);
  *value = number;
  return YOKE_OK;
}

yoke_status md_words_flag(md_words *words, const char *what, bool *value) {
  static const char *const spellings[] = {"no", "yes", "off", "on", "false", "true", "0", "1"};
  const char *text = NULL;
  YOKE_TRY(md_words_text(words, what, &text));
  for (int k = 0; k < YOKE_COUNT(spellings); k++) {
    if (strcmp(text, spellings[k]) != 0) continue;
    *value = k % 2;
    return YOKE_OK;
  }
  return md_refuse(words, "%s must be yes or no, not '%s'", what, text);
}

static const char *name_at(const void *table, size_t entry_size, int index) {
  return *(const char *const *)((const char *)table + index * entry_size);
}

static yoke_status refuse_choice(md_words *words, const char *what, const char *text,
                                 const void *table, size_t entry_size) {
  const char *nearest = NULL, *name = NULL;
  char all[512] = "";
  int count = 0;
  for (; (name = name_at(table, entry_size, count)); count++) {
    nearest = yoke_spelling_nearer(text, nearest, name);
    const size_t used = strlen(all);
    snprintf(all + used, sizeof all - used, "%s%s", count ? ", " : "", name);
  }
  words->unknown_name = true;
  if (count == 0) return md_refuse(words, "unsupported %s '%s'", what, text);
  if (count == 1 || count > MAX_LISTED_CHOICES)
    return md_refuse(words, "unsupported %s '%s'; the nearest supported name is '%s'", what, text,
                     nearest);
  return md_refuse(words, "unsupported %s '%s'; the nearest supported name is '%s' (of %s)", what,
                   text, nearest, all);
}

yoke_status md_words_entry(md_words *words, const char *what, const void *table, size_t entry_size,
                           int *index) {
  const char *text = NULL;
  YOKE_TRY(md_words_text(words, what, &text));
  for (int k = 0; name_at(table, entry_size, k); k++) {
    if (strcmp(text, name_at(table, entry_size, k)) != 0) continue;
    *index = k;
    return YOKE_OK;
  }
  return refuse_choice(words, what, text, table, entry_size);
}

yoke_status md_words_choice(md_words *words, const char *what, const char *const *choices,
                            int *index) {
  return md_words_entry(words, what, choices, sizeof *choices, index);
}

static bool parse_range(const char *text, int64_t *first, int64_t *last) {
  const char *star = strchr(text, '*'), *end = strchr(text, '\0');
  if (!star) return parse_integer(text, end, first) && parse_integer(text, end, last);
  return (star == text || parse_integer(text, star, first)) &&
         (star + 1 == end || parse_integer(star + 1, end, last));
}

yoke_status md_words_range(md_words *words, const char *what, int64_t most, int64_t *first,
                           int64_t *last) {
  const char *text = NULL;
  YOKE_TRY(md_words_text(words, what, &text));
  *first = 1;
  *last = most;
  if (!parse_range(text, first, last))
    return md_refuse(words, "%s must be a whole number or a range such as 2*4, not '%s'", what,
                     text);
  if (*first < 1 || *last > most || *first > *last)
    return md_refuse(words, "%s must lie within 1 to %" PRId64 ", not %s", what, most, text);
  return YOKE_OK;
}
