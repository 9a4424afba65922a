// The words of a script's command, taken one at a time.
#ifndef YOKE_MD_WORDS_H
#define YOKE_MD_WORDS_H

#include <yoke/yoke.h>

// With variables substituted and quotes removed. words[0] is the command's name. They last as long
// as the call that gets them, and md refuses those that are left untaken.
typedef struct md_words {
  const struct md_services *services;
  yoke_stage *stage;
  const char *file;
  int line;
  char **words;
  int count, next;
  bool unknown_name; // a word was refused as none of its choices, which no state could change
} md_words;

MD_API void md_words_vfail(const md_words *words, const char *format, va_list values);

static inline YOKE_PRINTF(2, 3) void md_words_set_error(const md_words *words, const char *format,
                                                        ...) {
  va_list values;
  va_start(values, format);
  md_words_vfail(words, format, values);
  va_end(values);
}

// return md_refuse(words, "...");  gives "FILE:LINE: COMMAND: ..." and YOKE_BAD_INPUT.
#define md_refuse(words, ...) (md_words_set_error(words, __VA_ARGS__), YOKE_BAD_INPUT)

MD_API bool md_words_left(const md_words *words);
// The next word, not taken, or NULL.
MD_API const char *md_words_peek(const md_words *words);
// Takes the next word if it is `word`.
MD_API bool md_words_accept(md_words *words, const char *word);

// Each takes the next word. `what` names it in the message if it is missing or malformed.
MD_API yoke_status md_words_text(md_words *words, const char *what, const char **text);
MD_API yoke_status md_words_real(md_words *words, const char *what, double *value); // is finite
MD_API yoke_status md_words_integer(md_words *words, const char *what, int64_t least, int64_t most,
                                    int64_t *value);
MD_API yoke_status md_words_flag(md_words *words, const char *what, bool *value); // yes, no, on...
typedef const char *md_word;
// One of `choices`, which ends with NULL. Any other word is refused with the nearest of them.
MD_API yoke_status md_words_choice(md_words *words, const char *what, const char *const *choices,
                                   int *index);
#define MD_CHOICES(...) YOKE_ARRAY(md_word, __VA_ARGS__, NULL)
// The same for a table of structs that start with their name and end with a NULL name.
MD_API yoke_status md_words_entry(md_words *words, const char *what, const void *table,
                                  size_t entry_size, int *index);
// N, *, N*, *M or N*M, within 1 to `most`.
MD_API yoke_status md_words_range(md_words *words, const char *what, int64_t most, int64_t *first,
                                  int64_t *last);

static inline yoke_status md_words_positive(md_words *words, const char *what, double *value) {
  YOKE_TRY(md_words_real(words, what, value));
  return *value > 0 ? YOKE_OK : md_refuse(words, "%s must be positive", what);
}

#endif
