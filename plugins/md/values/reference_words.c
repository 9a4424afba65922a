// How references are written.
#include "values/reference.h"

#include <inttypes.h>
#include <stdio.h>

enum { MAX_INDEX_DIGITS = 9, MAX_EXPANSION = 1 << 16 };

bool md_is_reference(const char *word) {
  return word && word[0] && strchr("cfv", word[0]) && word[1] == '_';
}

char *md_reference_spell(const md_reference *reference, char text[MD_REFERENCE_BYTES]) {
  int length = snprintf(text, MD_REFERENCE_BYTES, "%c_%s", reference->sigil, reference->id);
  for (int k = 0; k < reference->count; k++)
    length +=
        snprintf(text + length, MD_REFERENCE_BYTES - length, "[%" PRId64 "]", reference->index[k]);
  return text;
}

void md_reference_next(md_reference *reference) {
  if (reference->count) reference->index[reference->count - 1]++;
}

// `otherwise` where there are no digits.
static int64_t read_number(const char **at, int64_t otherwise) {
  const size_t digits = strspn(*at, "0123456789");
  if (digits == 0 || digits > MAX_INDEX_DIGITS) return otherwise;
  const int64_t number = strtol(*at, NULL, 10);
  *at += digits;
  return number;
}

enum { NO_RANGE = -2, OPEN_RANGE = -1 };

static bool read_indices(const char *at, md_reference *reference, int64_t *last) {
  for (*last = NO_RANGE; *at == '[' && reference->count < 2 && *last == NO_RANGE; at++) {
    at++;
    const int64_t first = read_number(&at, *at == '*');
    if (*at == '*') {
      at++;
      *last = read_number(&at, OPEN_RANGE);
    }
    if (first < 1 || *at != ']') return false;
    reference->index[reference->count++] = first;
  }
  return !*at;
}

yoke_status md_reference_take(md_simulation *simulation, md_words *words, int forms,
                              md_reference *reference, int64_t *more) {
  const char *word = words->words[words->next++], *id = word + strlen("c_");
  const int length = (int)strcspn(id, "[");
  int64_t last = 0;
  *reference = (md_reference){.sigil = word[0]};
  if (snprintf(reference->id, MD_ID_BYTES, "%.*s", length, id) >= MD_ID_BYTES)
    return md_refuse(words, "the name in '%.20s...' is longer than %d bytes", word,
                     MD_ID_BYTES - 1);
  if (!length || !read_indices(id + length, reference, &last))
    return md_refuse(words, "'%s' is malformed; write %c_ID, %c_ID[2] or %c_ID[2][3], from 1", word,
                     *word, *word, *word);
  if (more) *more = 0;
  if (last == NO_RANGE) return YOKE_OK;
  if (!more) return md_refuse(words, "'%s' must be one value here, without a *", word);
  if (last == OPEN_RANGE)
    YOKE_TRY(md_reference_last_index(simulation, words, reference, forms, &last));
  if (last == 0)
    return md_refuse(words, "the length of '%s' may change, so give the last index: [*3]", word);
  *more = last - reference->index[reference->count - 1];
  if (*more >= 0 && *more < MAX_EXPANSION) return YOKE_OK;
  return md_refuse(words, "the range in '%s' must hold 1 to %d indices", word, MAX_EXPANSION);
}
