#include "job/catalog.h"

#include <dirent.h>

static const char suffix[] = ".so";

// The length of NAME in NAME.so, or 0.
static int stem_length(const char *file) {
  const int length = (int)strlen(file) - (int)strlen(suffix);
  return length > 0 && strcmp(file + length, suffix) == 0 ? length : 0;
}

static int is_plugin_file(const struct dirent *file) {
  return file->d_name[0] != '.' && stem_length(file->d_name) > 0;
}

// The link that holds the entry of this name, or else the empty one at the end.
static yoke_catalog_entry **link_to(yoke_catalog *catalog, const char *name) {
  yoke_catalog_entry **link = &catalog->first;
  while (*link && strcmp((*link)->name, name) != 0) link = &(*link)->next;
  return link;
}

static yoke_status add_file(yoke_catalog *catalog, const char *folder, const char *file) {
  yoke_catalog_entry *entry = yoke_arena_allocate(catalog->arena, 1, sizeof *entry);
  if (!entry) return YOKE_FAILED;
  entry->name = yoke_arena_print(catalog->arena, "%.*s", stem_length(file), file);
  entry->path = yoke_arena_print(catalog->arena, "%s/%s", folder, file);
  if (!entry->name || !entry->path) return YOKE_FAILED;
  yoke_catalog_entry **link = link_to(catalog, entry->name);
  if (!*link) *link = entry;
  return YOKE_OK;
}

// As on any search path, a folder that is not there holds nothing.
static yoke_status add_folder(yoke_catalog *catalog, const char *folder) {
  const char *earlier = catalog->search_path;
  catalog->search_path =
      earlier ? yoke_arena_print(catalog->arena, "%s:%s", earlier, folder) : folder;
  if (!catalog->search_path) return YOKE_FAILED;

  struct dirent **files = NULL;
  const int count = scandir(folder, &files, is_plugin_file, alphasort);
  if (count < 0 && !catalog->unreadable) catalog->unreadable = folder;
  yoke_status status = YOKE_OK;
  for (int i = 0; i < count; i++) {
    if (status == YOKE_OK) status = add_file(catalog, folder, files[i]->d_name);
    free(files[i]);
  }
  free(files);
  return status;
}

yoke_status yoke_catalog_add(yoke_catalog *catalog, const char *folders) {
  char *copy = yoke_arena_print(catalog->arena, "%s", folders), *rest;
  if (!copy) return YOKE_FAILED;
  for (char *folder = strtok_r(copy, ":", &rest); folder; folder = strtok_r(NULL, ":", &rest))
    YOKE_TRY(add_folder(catalog, folder));
  return YOKE_OK;
}

yoke_status yoke_catalog_load(yoke_catalog *catalog, yoke_catalog_entry *entry) {
  return entry->library ? YOKE_OK : yoke_library_load(catalog->arena, entry->path, &entry->library);
}

static yoke_status refuse_name(const yoke_catalog *catalog, const char *name) {
  yoke_error *error = catalog->arena->error;
  const char *nearest = NULL;
  for (const yoke_catalog_entry *entry = catalog->first; entry; entry = entry->next)
    nearest = yoke_spelling_nearer(name, nearest, entry->name);
  yoke_error_set(error, "there is no plugin '%s' in %s", name, catalog->search_path);
  if (nearest) yoke_error_set(error, "%s; the nearest name is '%s'", error->message, nearest);
  return yoke_fail(error, YOKE_BAD_INPUT, "%s. For a plugin of your own, add --plugin-path FOLDER",
                   error->message);
}

yoke_status yoke_catalog_find(yoke_catalog *catalog, const char *use, const char *folder,
                              const yoke_library **library) {
  if (strchr(use, '/') || stem_length(use) > 0) {
    const char *path = yoke_arena_print(catalog->arena, "%s%s", use[0] == '/' ? "" : folder, use);
    return path ? yoke_library_load(catalog->arena, path, library) : YOKE_FAILED;
  }
  yoke_catalog_entry *entry = *link_to(catalog, use);
  if (!entry) return refuse_name(catalog, use);
  YOKE_TRY(yoke_catalog_load(catalog, entry));
  *library = entry->library;
  return YOKE_OK;
}

yoke_status yoke_catalog_find_claimant(yoke_catalog *catalog, const char *path, const char *head,
                                       const yoke_library **library) {
  yoke_error *error = catalog->arena->error;
  yoke_error unloaded = {""};
  for (yoke_catalog_entry *entry = catalog->first; entry; entry = entry->next) {
    if (yoke_catalog_load(catalog, entry) != YOKE_OK) {
      yoke_error_set(&unloaded, "%s\n  not asked: %s", unloaded.message, error->message);
    } else if (entry->library->plugin.claims && entry->library->plugin.claims(path, head)) {
      *library = entry->library;
      return YOKE_OK;
    }
  }
  return yoke_fail(error, YOKE_BAD_INPUT,
                   "%s: no plugin knows this kind of input, and a job file's name ends in .yaml; "
                   "see `yoke plugins`%s",
                   path, unloaded.message);
}
