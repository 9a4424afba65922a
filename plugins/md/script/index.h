// Finds a name's place in a list, however long a script makes that.
#ifndef MD_SCRIPT_INDEX_H
#define MD_SCRIPT_INDEX_H

#include <yoke/yoke.h>

// Zero at first.
typedef struct md_index {
  void *tree;
} md_index;

// -1 where the name is absent.
int md_index_find(const md_index *index, const char *name);
// Copies the name, or gives a known one another place, which cannot fail.
yoke_status md_index_put(md_index *index, yoke_stage *stage, const char *name, int place);
void md_index_remove(md_index *index, const char *name);
void md_index_free(md_index *index);

#endif
