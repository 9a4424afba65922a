// From the values of a job file to the stages of a job.
#include "job/document.h"
#include "job/job.h"

typedef struct job_file {
  yoke_job *job;
  yoke_error *error;
  const char *folder; // "" or "a/b/"
} job_file;

#define REFUSE(file, value, format, ...)                                                           \
  yoke_fail((file)->error, YOKE_BAD_INPUT, "%s: " format, (value)->origin, ##__VA_ARGS__)

static bool is_text(const yoke_value *value) { return value->text && !value->is_null; }

static yoke_status add_stage(const job_file *file, const yoke_value *map, yoke_job_node *parent,
                             yoke_job_node **node) {
  const yoke_value *use = map->kind == YOKE_MAP ? yoke_value_find(map, "use") : NULL;
  if (!use) return REFUSE(file, map, "a stage needs `use: PLUGIN`, with a space after the colon");
  if (!is_text(use)) return REFUSE(file, use, "'use' must be a plugin's name or path");
  const yoke_value *name = yoke_value_find(map, "name");
  if (name && !is_text(name)) return REFUSE(file, name, "'name' must be a text");

  const yoke_library *library;
  if (yoke_catalog_find(file->job->catalog, use->text, file->folder, &library) != YOKE_OK)
    return REFUSE(file, use, "%s", file->error->message);
  return yoke_job_add(file->job, parent, library, name ? name->text : NULL, map->origin, node);
}

static yoke_status read_stages(const job_file *file, yoke_entry entry, yoke_job_node *parent);

static yoke_status read_stage(const job_file *file, const yoke_value *map, yoke_job_node *parent) {
  yoke_job_node *node;
  YOKE_TRY(add_stage(file, map, parent, &node));
  for (int i = 0; i < map->count; i++) {
    const yoke_entry entry = map->entries[i];
    const char *key = entry.key->text;
    if (strcmp(key, "each") == 0)
      YOKE_TRY(read_stages(file, entry, node));
    else if (strcmp(key, "use") != 0 && strcmp(key, "name") != 0)
      YOKE_TRY(yoke_node_assign(node, key, entry.key->origin, entry.value, file->folder));
  }
  return YOKE_OK;
}

static yoke_status read_stages(const job_file *file, yoke_entry entry, yoke_job_node *parent) {
  const yoke_value *list = entry.value;
  if (list->kind != YOKE_LIST)
    return REFUSE(file, entry.key, "'%s' must be a list of stages, each starting `- use: PLUGIN`",
                  entry.key->text);
  for (int i = 0; i < list->count; i++) YOKE_TRY(read_stage(file, list->entries[i].value, parent));
  return YOKE_OK;
}

yoke_status yoke_job_read(yoke_job *job, const char *path, const char *text, size_t size) {
  yoke_arena *arena = job->catalog->arena;
  const char *slash = strrchr(path, '/');
  const job_file file = {
      job, arena->error,
      yoke_arena_print(arena, "%.*s", slash ? (int)(slash + 1 - path) : 0, path)};
  if (!file.folder) return YOKE_FAILED;
  job->folder = file.folder;

  const yoke_value *root;
  YOKE_TRY(yoke_document_read_file(arena, path, text, size, &root));
  if (root->kind != YOKE_MAP) return REFUSE(&file, root, "a job file starts with `stages:`");
  for (int i = 0; i < root->count; i++) {
    const yoke_value *key = root->entries[i].key;
    if (strcmp(key->text, "stages") != 0)
      return REFUSE(&file, key, "'%.80s' is unknown here; the only key at the top is 'stages'",
                    key->text);
    YOKE_TRY(read_stages(&file, root->entries[i], NULL));
  }
  return job->count > 0 ? YOKE_OK : REFUSE(&file, root, "the job has no stages");
}
