#include "elements.h"

#include <string.h>

int elements_find(const element_map *map, const char *name) {
  for (int element = 0; element < map->count; element++)
    if (!strcmp(map->names[element], name)) return element;
  return NOT_ACTING;
}

static yoke_status take_element(md_words *words, element_map *map, int32_t *element) {
  const char *name = NULL;
  YOKE_TRY(md_words_text(words, "an element", &name));
  *element = elements_find(map, name);
  if (*element != NOT_ACTING || !strcmp(name, "NULL")) return YOKE_OK;
  if (map->count == MOST_ELEMENTS)
    return md_refuse(words, "at most %d elements can be used at once", MOST_ELEMENTS);
  map->names[ *element = map->count++] = name;
  return YOKE_OK;
}

yoke_status elements_take(md_instance *self, md_words *words, element_map *map, bool *covers) {
  const int types = md_state_of(self)->types, given = words->count - words->next;
  if (given != types)
    return md_refuse(words,
                     "the file's name must be followed by an element, or NULL, for each of the %d "
                     "atom types, not by %d words",
                     types, given);
  free(map->of_type);
  map->of_type = yoke_stage_allocate(self->stage, types, sizeof *map->of_type);
  map->types = types;
  map->count = 0;
  if (!map->of_type) return YOKE_FAILED;
  for (int type = 0; type < types; type++) YOKE_TRY(take_element(words, map, &map->of_type[type]));
  if (map->count == 0) return md_refuse(words, "at least one type needs an element");
  for (int i = 0; i < types; i++)
    for (int j = i; j < types; j++)
      covers[i * types + j] = map->of_type[i] != NOT_ACTING && map->of_type[j] != NOT_ACTING;
  return YOKE_OK;
}

bool elements_are_uniform(const element_map *map, const bool *acts) {
  for (int k = 0; k < map->types * map->types; k++)
    if (!acts[k] || map->of_type[k % map->types] != map->of_type[0]) return false;
  return true;
}
