// The tables that plugins offer in their descriptors.
#include "job/job.h"

typedef struct collection {
  const char *name;
  int version;
  const yoke_library **libraries; // each only once, also where it is found under two paths
  int library_count;
  uint64_t digest; // of the files that have such a table
} collection;

static void add_library(collection *c, const yoke_library *library) {
  for (int i = 0; i < c->library_count; i++)
    if (c->libraries[i]->digest == library->digest) return;
  c->libraries[c->library_count++] = library;
}

static yoke_status list_libraries(collection *c, const yoke_job *job) {
  yoke_catalog *catalog = job->catalog;
  int most = job->count;
  for (const yoke_catalog_entry *entry = catalog->first; entry; entry = entry->next) most++;
  c->libraries = yoke_arena_allocate(catalog->arena, most, sizeof(const yoke_library *));
  if (!c->libraries) return YOKE_FAILED;
  for (int i = 0; i < job->count; i++) add_library(c, job->nodes[i]->library);
  char *message = catalog->arena->error->message;
  catalog->passed_over = "";
  for (yoke_catalog_entry *entry = catalog->first; entry; entry = entry->next) {
    if (yoke_catalog_load(catalog, entry) == YOKE_OK) {
      add_library(c, entry->library);
      continue;
    }
    catalog->passed_over =
        yoke_arena_print(catalog->arena, "%s\n  not asked: %s", catalog->passed_over, message);
    if (!catalog->passed_over) return YOKE_FAILED;
  }
  message[0] = '\0';
  return YOKE_OK;
}

// Returns their number, and fills `tables` unless that is NULL.
static int list_tables(collection *c, const void **tables) {
  int count = 0;
  c->digest = 0;
  for (int i = 0; i < c->library_count; i++)
    for (const yoke_offer *offer = c->libraries[i]->plugin.offers; offer->name; offer++) {
      if (offer->version < c->version || strcmp(offer->name, c->name) != 0) continue;
      if (tables) tables[count] = offer->table;
      count++;
      c->digest = 3 * c->digest + c->libraries[i]->digest;
    }
  return count;
}

static yoke_status compare_ranks(yoke_stage *stage, const collection *c) {
  uint64_t first = c->digest;
  YOKE_TRY(yoke_comm_broadcast(stage->comm, 0, &first, sizeof first));
  yoke_status status = YOKE_OK;
  if (first != c->digest)
    status = yoke_stage_fail(stage, YOKE_BAD_INPUT,
                             "the plugins in %s that offer '%s' differ from those of rank 0; "
                             "install the same builds on every node",
                             stage->node->job->catalog->search_path, c->name);
  return yoke_comm_agree(stage->comm, status);
}

yoke_status yoke_stage_collect_offers(yoke_stage *stage, const char *name, int version,
                                      const void *const **tables) {
  static const void *const none[] = {NULL};
  *tables = none;
  if (!stage->node) return YOKE_OK;
  const yoke_job *job = stage->node->job;
  collection c = {.name = name, .version = version};
  YOKE_TRY(list_libraries(&c, job));
  const void **found =
      yoke_arena_allocate(job->catalog->arena, list_tables(&c, NULL) + 1, sizeof *found);
  if (!found) return YOKE_FAILED;
  list_tables(&c, found);
  *tables = found;
  return compare_ranks(stage, &c);
}

const char *yoke_stage_passed_over(const yoke_stage *stage) {
  const char *lines = stage->node ? stage->node->job->catalog->passed_over : NULL;
  return lines ? lines : "";
}
