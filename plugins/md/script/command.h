// What a command's implementation gets from the interpreter: its words, one at a time.
#ifndef MD_SCRIPT_COMMAND_H
#define MD_SCRIPT_COMMAND_H

#include "simulation.h"

// One command, with variables substituted and quotes removed. words[0] is its name.
typedef struct md_words {
  yoke_stage *stage;
  const char *file;
  int line;
  char **words;
  int count, next;
  bool unknown_name; // a word was refused as none of its choices, which no state could change
} md_words;

// Each folder lists its commands in a table that ends with a NULL name. The interpreter refuses
// words that a command leaves untaken, and opens a timing region around each command.
typedef struct md_command {
  const char *name;
  yoke_status (*execute)(md_simulation *simulation, md_words *words);
} md_command;

// return md_refuse(words, "...");  gives "FILE:LINE: COMMAND: ..." and YOKE_BAD_INPUT.
#define md_refuse(words, ...) (md_words_set_error(words, __VA_ARGS__), YOKE_BAD_INPUT)
YOKE_PRINTF(2, 3) void md_words_set_error(const md_words *words, const char *format, ...);

bool md_words_left(const md_words *words);
// The next word, not taken, or NULL.
const char *md_words_peek(const md_words *words);
// Takes the next word if it is `word`.
bool md_words_accept(md_words *words, const char *word);

// Each takes the next word. `what` names it in the message if it is missing or malformed.
yoke_status md_words_text(md_words *words, const char *what, const char **text);
yoke_status md_words_real(md_words *words, const char *what, double *value); // always finite
yoke_status md_words_integer(md_words *words, const char *what, int64_t least, int64_t most,
                             int64_t *value);
yoke_status md_words_flag(md_words *words, const char *what, bool *value); // yes, no, on, off...
// One of `choices`, which ends with NULL. Any other word is refused with the nearest of them.
yoke_status md_words_choice(md_words *words, const char *what, const char *const *choices,
                            int *index);
#define MD_CHOICES(...) ((const char *const[]){__VA_ARGS__, NULL})
// The same for a table of structs that start with their name and end with a NULL name.
yoke_status md_words_entry(md_words *words, const char *what, const void *table, size_t entry_size,
                           int *index);
// N, *, N*, *M or N*M, within 1 to `most`.
yoke_status md_words_range(md_words *words, const char *what, int64_t most, int64_t *first,
                           int64_t *last);

#endif
