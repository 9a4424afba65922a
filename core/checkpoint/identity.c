#include "checkpoint/identity.h"

#include "checkpoint/entries.h"
#include "job/document.h"

#include <fcntl.h>
#include <inttypes.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

// A larger file is known by its size and by this many pieces, evenly spread.
enum { SAMPLES = 64, SAMPLE_BYTES = 1 << 16 };

// Of a path that holds no file when the job starts: an earlier stage may be yet to write it.
static const char no_file[] = "no regular file";

struct yoke_trait {
  const char *name;    // of its entry
  const char *subject; // for the user
  const char *text;
  bool is_default; // so a checkpoint from before there was such an option agrees
  const yoke_trait *next;
};

typedef struct describer {
  yoke_arena *arena;
  bool reads_files;
  const yoke_trait **end;
} describer;

static yoke_status add(describer *self, const char *name, const char *subject, const char *text,
                       bool is_default) {
  yoke_trait *trait = yoke_arena_allocate(self->arena, 1, sizeof *trait);
  if (!trait || !name || !subject || !text) return YOKE_FAILED;
  *trait = (yoke_trait){name, subject, text, is_default, NULL};
  *self->end = trait;
  self->end = &trait->next;
  return YOKE_OK;
}

static uint64_t sample_file(int file, int64_t size) {
  char piece[SAMPLE_BYTES];
  const int64_t spread = (size - SAMPLE_BYTES + SAMPLES - 2) / (SAMPLES - 1);
  const int64_t stride = spread > SAMPLE_BYTES ? spread : SAMPLE_BYTES;
  uint64_t digest = 0;
  for (int64_t offset = 0; offset < size; offset += stride) {
    const ssize_t bytes = pread(file, piece, sizeof piece, offset);
    if (bytes > 0) digest = XXH3_64bits_withSeed(piece, bytes, digest);
  }
  return digest;
}

// By contents and not by name, so that a job can be moved.
static const char *describe_file(describer *self, const char *path) {
  struct stat facts;
  if (!self->reads_files || stat(path, &facts) != 0 || !S_ISREG(facts.st_mode)) return no_file;
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return no_file;
  const uint64_t digest = sample_file(file, facts.st_size);
  close(file);
  return yoke_arena_print(self->arena, "a file of %" PRId64 " bytes with the digest %016" PRIx64,
                          (int64_t)facts.st_size, digest);
}

static const char *describe_collection(yoke_arena *arena, const yoke_value *value) {
  char *written = NULL;
  size_t size;
  FILE *file = open_memstream(&written, &size);
  if (file) yoke_document_write(value, file);
  const bool is_whole = file && fclose(file) == 0;
  if (!is_whole) yoke_error_set(arena->error, "out of host memory");
  const char *text = is_whole ? yoke_arena_print(arena, "%s", written) : NULL;
  free(written);
  return text;
}

static const char *describe_setting(describer *self, const yoke_setting *setting) {
  const yoke_value *value = setting->value;
  if (!value) return "not set";
  switch (setting->option->type) {
  case YOKE_OPTION_FLAG: return yoke_value_flag(value) ? "true" : "false";
  case YOKE_OPTION_PATH: return describe_file(self, value->text);
  default: return value->text ? value->text : describe_collection(self->arena, value);
  }
}

static yoke_status add_options(describer *self, const yoke_job_node *node) {
  const char *stage = node->stage.name;
  for (int i = 0; i < node->setting_count; i++) {
    const yoke_setting *setting = &node->settings[i];
    const char *key = setting->option->name;
    if (setting->option->type == YOKE_OPTION_OUTPUT || strcmp(key, "team_size") == 0) continue;
    const char *name = yoke_arena_print(self->arena, "options/%s/%s", stage, key);
    const bool is_file = setting->value && setting->option->type == YOKE_OPTION_PATH;
    const char *subject =
        is_file ? yoke_arena_print(self->arena, "%s (%s.%s)", setting->value->text, stage, key)
                : yoke_arena_print(self->arena, "the option %s.%s", stage, key);
    const bool is_default = !setting->value || setting->is_default;
    YOKE_TRY(add(self, name, subject, describe_setting(self, setting), is_default));
  }
  return YOKE_OK;
}

// "md [msd, spread (msd)], fit"
static const char *describe_stages(yoke_arena *arena, const yoke_job_node *node) {
  const char *text = "";
  for (; node && text; node = yoke_node_next(node)) {
    const char *name = node->stage.name, *plugin = node->library->plugin.name;
    const char *children = describe_stages(arena, yoke_job_first(node->job, node));
    text = children ? yoke_arena_print(arena, "%s%s%s", text, *text ? ", " : "", name) : NULL;
    if (text && strcmp(name, plugin) != 0) text = yoke_arena_print(arena, "%s (%s)", text, plugin);
    if (text && *children) text = yoke_arena_print(arena, "%s [%s]", text, children);
  }
  return text;
}

yoke_status yoke_identity_describe(const yoke_job *job, bool reads_files,
                                   const yoke_trait **traits) {
  static const char *const precisions[] = {"not set", "mixed", "double"};
  describer self = {job->catalog->arena, reads_files, traits};
  YOKE_TRY(add(&self, "stages", "the list of stages",
               describe_stages(self.arena, yoke_job_first(job, NULL)), false));
  YOKE_TRY(add(&self, "precision", "--precision", precisions[job->precision], false));
  YOKE_TRY(
      add(&self, "reproducible", "--reproducible", job->reproducible ? "set" : "not set", false));
  for (int i = 0; i < job->count; i++) YOKE_TRY(add_options(&self, job->nodes[i]));
  return YOKE_OK;
}

static yoke_status compare(const yoke_trait *trait, const char *kept,
                           const yoke_checkpoint_file *file) {
  yoke_session *session = file->session;
  yoke_status status = YOKE_OK;
  if (strcmp(kept, no_file) != 0 && strcmp(kept, trait->text) != 0)
    status = yoke_fail(&session->error, YOKE_BAD_INPUT,
                       "cannot restart from %s: %s was %.200s, and is now %.200s; a restart takes "
                       "the original command and input",
                       file->path, trait->subject, kept, trait->text);
  YOKE_TRY(yoke_comm_broadcast(session->world, 0, &status, sizeof status));
  if (status != YOKE_OK)
    YOKE_TRY(yoke_comm_broadcast(session->world, 0, &session->error, sizeof session->error));
  return status;
}

yoke_status yoke_identity_keep(const yoke_trait *traits, yoke_checkpoint *checkpoint) {
  for (const yoke_trait *trait = traits; trait; trait = trait->next) {
    int64_t count = 1;
    YOKE_TRY(yoke_checkpoint_count(checkpoint, trait->name, &count));
    const char *kept = count >= 0 || trait->is_default ? trait->text : "not set";
    if (count >= 0) YOKE_TRY(yoke_checkpoint_text(checkpoint, trait->name, &kept));
    if (yoke_checkpoint_restores(checkpoint)) YOKE_TRY(compare(trait, kept, checkpoint->file));
  }
  return YOKE_OK;
}
