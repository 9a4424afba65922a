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
