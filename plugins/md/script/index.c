#include "script/index.h"

#include <search.h>
#include <string.h>

typedef struct record {
  const char *name;
  int place;
} record;

static int compare(const void *a, const void *b) {
  return strcmp(((const record *)a)->name, ((const record *)b)->name);
}

static record *find(const md_index *index, const char *name) {
  record *const *node = tfind(&(record){name, 0}, &index->tree, compare);
  return node ? *node : NULL;
}

int md_index_find(const md_index *index, const char *name) {
  const record *known = find(index, name);
  return known ? known->place : -1;
}

yoke_status md_index_put(md_index *index, yoke_stage *stage, const char *name, int place) {
  record *own = find(index, name);
  if (own) {
    own->place = place;
    return YOKE_OK;
  }
  const size_t bytes = strlen(name) + 1;
  own = yoke_stage_allocate(stage, 1, sizeof *own + bytes);
  if (!own) return YOKE_FAILED;
  *own = (record){memcpy(own + 1, name, bytes), place};
  if (tsearch(own, &index->tree, compare)) return YOKE_OK;
  free(own);
  return yoke_stage_fail(stage, YOKE_FAILED, "out of host memory");
}

void md_index_remove(md_index *index, const char *name) {
  record *own = find(index, name);
  if (own) tdelete(own, &index->tree, compare);
  free(own);
}

void md_index_free(md_index *index) {
  tdestroy(index->tree, free);
  index->tree = NULL;
}
