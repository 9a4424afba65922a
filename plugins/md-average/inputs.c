#include "inputs.h"

#include "archive.h"

bool lies_ahead(const md_words *words, const char *keyword, const char *value) {
  for (int k = words->next; k + 1 < words->count; k++)
    if (!strcmp(words->words[k], keyword) && !strcmp(words->words[k + 1], value)) return true;
  return false;
}

yoke_status describe_input(md_instance *self, md_value *value, int64_t every,
                           const md_value_facts **facts) {
  YOKE_TRY(md_value_describe(value, facts));
  if (!(*facts)->every || every % (*facts)->every == 0) return YOKE_OK;
  return md_refuse(self->origin,
                   "%s exists only every %" PRId64 " steps, so Nevery must be a multiple of that",
                   md_value_name(value), (*facts)->every);
}

yoke_status inputs_describe(md_instance *self, inputs *list, int64_t every, archive *columns) {
  list->extensive = true;
  for (int k = 0; k < list->count; k++) {
    const md_value_facts *facts = NULL;
    YOKE_TRY(describe_input(self, list->values[k], every, &facts));
    list->extensive &= facts->extensive;
    list->unit = k == 0 || (list->unit && !strcmp(list->unit, facts->unit)) ? facts->unit : NULL;
    if (!columns) continue;
    archive_label(columns, k, md_value_name(list->values[k]), facts->unit);
    columns->columns[k].style = facts->style;
  }
  return YOKE_OK;
}

yoke_status inputs_read_scalars(const inputs *list, double *row) {
  for (int k = 0; k < list->count; k++) YOKE_TRY(md_value_scalar(list->values[k], &row[k]));
  return YOKE_OK;
}
