#include "sources.h"

#include <stdio.h>
#include <string.h>

yoke_status take_source(md_words *words, const char *what, source *taken) {
  const char *id = NULL;
  YOKE_TRY(md_words_text(words, what, &id));
  if (snprintf(taken->id, sizeof taken->id, "%s", id) < (int)sizeof taken->id) return YOKE_OK;
  return md_refuse(words, "%s is too long", what);
}

yoke_status describe_columns(md_value *const *values, int count, const char **unit) {
  for (int k = 0; k < count; k++) {
    const md_value_facts *facts = NULL;
    YOKE_TRY(md_value_describe(values[k], &facts));
    *unit = k == 0 || (*unit && !strcmp(*unit, facts->unit)) ? facts->unit : NULL;
  }
  return YOKE_OK;
}

typedef struct keyword {
  const char *name;
  int terms;
} keyword;

enum { ONLY_OF_STRESS = 2 };
static const keyword KEYWORDS[] = {{"ke", FROM_MOTION},
                                   {"virial", MD_FROM_ALL & ~FROM_MOTION},
                                   {"pair", MD_FROM_PAIRS},
                                   {"fix", MD_FROM_FIXES},
                                   {"bond", MD_FROM_BONDS},
                                   {"angle", MD_FROM_ANGLES},
                                   {"dihedral", MD_FROM_DIHEDRALS},
                                   {"improper", MD_FROM_IMPROPERS},
                                   {"kspace", MD_FROM_KSPACE},
                                   {0}};

yoke_status take_terms(md_words *words, bool of_stress, int *terms) {
  const keyword *keywords = of_stress ? KEYWORDS : KEYWORDS + ONLY_OF_STRESS;
  *terms = md_words_left(words) ? 0 : MD_FROM_ALL;
  for (int index = 0; md_words_left(words); *terms |= keywords[index].terms)
    YOKE_TRY(md_words_entry(words, "keyword", keywords, sizeof *keywords, &index));
  return YOKE_OK;
}
