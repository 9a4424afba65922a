// `yoke new-plugin`: the project in template/, under a name of the user's.
#include "driver/driver.h"

#include <ctype.h>
#include <errno.h>
#include <libgen.h>
#include <limits.h>
#include <sys/stat.h>
#include <unistd.h>

extern const yoke_source yoke_template[];

#define NAME_MARK "PLUGIN_NAME"
#define SYMBOL_MARK "PLUGIN_SYMBOL"

typedef struct project {
  yoke_error *error;
  const char *folder, *name;
  char symbol[YOKE_NAME_LIMIT + 1]; // the name as C can spell it
} project;

// yoke's own groups in the output, and the targets that CMake and its generators make.
static bool is_reserved(const char *name) {
  static const char *const reserved[] = {"run",        "timing",     "all",           "clean",
                                         "depend",     "help",       "install",       "test",
                                         "preinstall", "edit_cache", "rebuild_cache", "Makefile",
                                         "CMakeFiles", "Testing",    "default_target"};
  for (int i = 0; i < YOKE_COUNT(reserved); i++)
    if (strcmp(name, reserved[i]) == 0) return true;
  return false;
}

static yoke_status check_name(yoke_error *error, const yoke_catalog *catalog, const char *name) {
  if (!yoke_is_name(name) || !isalpha((unsigned char)name[0]))
    return yoke_fail(error, YOKE_BAD_INPUT,
                     "'%.80s' cannot name a plugin; start with a letter, and use up to %d "
                     "letters, digits, - and _",
                     name, YOKE_NAME_LIMIT);
  if (is_reserved(name))
    return yoke_fail(error, YOKE_BAD_INPUT,
                     "yoke or CMake has its own use for the name '%s'; try 'my-%s'", name, name);
  for (const yoke_catalog_entry *entry = catalog->first; entry; entry = entry->next)
    if (strcmp(entry->name, name) == 0)
      return yoke_fail(error, YOKE_BAD_INPUT, "a plugin called '%s' would hide %s; try 'my-%s'",
                       name, entry->path, name);
  return YOKE_OK;
}

static bool skip_mark(const char **text, const char *mark) {
  if (strncmp(*text, mark, strlen(mark)) != 0) return false;
  *text += strlen(mark);
  return true;
}

static void fill_in(const project *self, const char *text, FILE *file) {
  while (*text) {
    if (skip_mark(&text, NAME_MARK))
      fputs(self->name, file);
    else if (skip_mark(&text, SYMBOL_MARK))
      fputs(self->symbol, file);
    else
      fputc(*text++, file);
  }
}

static const char *path_of(const project *self, const yoke_source *source, char path[PATH_MAX]) {
  snprintf(path, PATH_MAX, "%s/%s", self->folder, source->name);
  return path;
}

static yoke_status write_files(const project *self) {
  char path[PATH_MAX];
  for (const yoke_source *source = yoke_template; source->name; source++) {
    FILE *file = fopen(path_of(self, source, path), "wx");
    if (file) {
      fill_in(self, source->text, file);
      const bool is_written = !ferror(file);
      if (fclose(file) == 0 && is_written) continue;
    }
    return yoke_fail(self->error, YOKE_FAILED, "cannot write %s: %s", path, strerror(errno));
  }
  return YOKE_OK;
}

static void remove_project(const project *self) {
  char path[PATH_MAX];
  for (const yoke_source *source = yoke_template; source->name; source++)
    unlink(path_of(self, source, path));
  rmdir(self->folder);
}

static yoke_status make_folder(const project *self) {
  if (mkdir(self->folder, ACCESSPERMS) == 0) return YOKE_OK;
  if (errno == EEXIST)
    return yoke_fail(self->error, YOKE_BAD_INPUT,
                     "%s exists already; move it away, or choose another name", self->folder);
  return yoke_fail(self->error, YOKE_BAD_INPUT, "cannot make the folder %s: %s", self->folder,
                   strerror(errno));
}

yoke_status yoke_driver_new_plugin(yoke_driver *driver) {
  project self = {.error = &driver->session.error, .folder = driver->arguments.operand};
  char *copy = yoke_arena_print(&driver->arena, "%s", self.folder);
  if (!copy) return YOKE_FAILED;
  self.name = basename(copy);
  YOKE_TRY(check_name(self.error, &driver->catalog, self.name));
  for (int i = 0; self.name[i]; i++) self.symbol[i] = self.name[i];
  for (char *dash; (dash = strchr(self.symbol, '-'));) *dash = '_';

  YOKE_TRY(make_folder(&self));
  const yoke_status status = write_files(&self);
  if (status != YOKE_OK) {
    remove_project(&self);
    return status;
  }
  printf("The plugin '%s' is in %s, with a README. In that folder:\n\n"
         "  cmake -B build && cmake --build build\n"
         "  yoke run job.yaml --plugin-path build\n",
         self.name, self.folder);
  return YOKE_OK;
}
