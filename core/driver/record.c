#include "comm/world.h"
#include "driver/driver.h"
#include "job/document.h"
#include "store/file.h"

#include <inttypes.h>
#include <limits.h>
#include <time.h>
#include <unistd.h>

enum { NAME_BYTES = 256 };

typedef void writer(const void *subject, FILE *file);

static yoke_status note_written(yoke_session *session, const char *name, writer *write_to,
                                const void *subject) {
  char *text = NULL;
  size_t size;
  FILE *file = open_memstream(&text, &size);
  if (file) write_to(subject, file);
  const yoke_status status = file && fclose(file) == 0
                                 ? yoke_store_note(session, name, text)
                                 : yoke_fail(&session->error, YOKE_FAILED, "out of host memory");
  free(text);
  return status;
}

// Quoted so that a shell reads the same words again.
static void write_command(const void *subject, FILE *file) {
  const yoke_words *words = subject;
  for (int i = 0; i < words->count; i++) {
    const char *word = words->items[i];
    const char *quote = !*word || strpbrk(word, " \t\n'\"\\$`!&|;<>()[]{}*?#~") ? "'" : "";
    fprintf(file, "%s%s", i ? " " : "", quote);
    for (; *word; word++) *word == '\'' ? fputs("'\\''", file) : fputc(*word, file);
    fputs(quote, file);
  }
}

static void write_value(const void *subject, FILE *file) {
  const yoke_value *value = subject;
  if (value->text)
    fputs(value->text, file);
  else
    yoke_document_write(value, file);
}

static void write_plugin(const void *subject, FILE *file) {
  const yoke_library *library = subject;
  fprintf(file, "%s %s (%s, XXH3 %016" PRIx64 ")", library->plugin.name, library->plugin.version,
          library->path, library->digest);
}

static yoke_status note_all(yoke_session *session, const char *const notes[][2], int count,
                            yoke_status (*note)(yoke_session *, const char *, const char *)) {
  for (int i = 0; i < count; i++) YOKE_TRY(note(session, notes[i][0], notes[i][1]));
  return YOKE_OK;
}

static yoke_status record_summary(yoke_driver *driver) {
  static const char *const precisions[] = {"default", "mixed", "double"};
  yoke_session *session = &driver->session;
  char folder[PATH_MAX], started[32], ranks[16], mpi[256];
  const time_t now = time(NULL);
  strftime(started, sizeof started, "%FT%TZ", gmtime_r(&now, &(struct tm){0}));
  snprintf(ranks, sizeof ranks, "%d", yoke_comm_size(session->world));
  yoke_world_library(mpi, sizeof mpi);

  const char *const notes[][2] = {{"input", driver->arguments.operand},
                                  {"directory", getcwd(folder, sizeof folder) ? folder : ""},
                                  {"started", started},
                                  {"ranks", ranks},
                                  {"device", session->backend->name},
                                  {"precision", precisions[driver->arguments.precision]},
                                  {"reproducible", driver->arguments.reproducible ? "yes" : "no"},
                                  {"transport", driver->transport.name},
                                  {"transport_reason", driver->transport.reason},
                                  {"versions/yoke", YOKE_VERSION},
                                  {"versions/mpi", mpi}};
  YOKE_TRY(note_written(session, "command", write_command, &driver->arguments.typed));
  return note_all(session, notes, YOKE_COUNT(notes), yoke_store_note);
}

static yoke_status record_placement(yoke_driver *driver) {
  const yoke_place *place = &driver->place;
  char threads[16];
  snprintf(threads, sizeof threads, "%d", place->threads);
  const char *const notes[][2] = {
      {"placement/host", place->host},
      {"placement/card", place->card},
      {"placement/uuid", place->uuid},
      {"placement/pci", place->pci},
      {"placement/cpus", place->cpus},
      {"placement/threads", threads},
      {"placement/target", driver->session.backend->target(driver->session.device)}};
  return note_all(&driver->session, notes, YOKE_COUNT(notes), yoke_store_note_ranks);
}

// A path may as well name a folder, a large or binary file, or one yet to be written: not kept.
static yoke_status record_file(yoke_driver *driver, const char *name, const char *path) {
  yoke_session *session = &driver->session;
  yoke_input input = {.text = ""};
  bool kept = yoke_comm_rank(session->world) == 0 &&
              yoke_input_read(&input, &driver->arena, path) == YOKE_OK &&
              yoke_input_is_whole_text(&input);
  YOKE_TRY(yoke_comm_broadcast(session->world, 0, &kept, sizeof kept));
  return kept ? yoke_store_note(session, name, input.text) : YOKE_OK;
}

static yoke_status record_stage(yoke_driver *driver, const yoke_job_node *node) {
  char name[NAME_BYTES];
  snprintf(name, sizeof name, "versions/plugins/%s", node->stage.name);
  YOKE_TRY(note_written(&driver->session, name, write_plugin, node->library));
  for (int i = 0; i < node->setting_count; i++) {
    const yoke_setting *setting = &node->settings[i];
    if (!setting->value) continue;
    snprintf(name, sizeof name, "options/%s/%s", node->stage.name, setting->option->name);
    YOKE_TRY(note_written(&driver->session, name, write_value, setting->value));
    if (setting->option->type != YOKE_OPTION_PATH) continue;
    snprintf(name, sizeof name, "inputs/%s/%s", node->stage.name, setting->option->name);
    YOKE_TRY(record_file(driver, name, setting->value->text));
  }
  return YOKE_OK;
}

yoke_status yoke_driver_record(yoke_driver *driver) {
  YOKE_TRY(record_summary(driver));
  YOKE_TRY(record_placement(driver));
  // No stage can have a dot in its name.
  if (yoke_is_job_file(driver->arguments.operand) && yoke_input_is_whole_text(&driver->input))
    YOKE_TRY(yoke_store_note(&driver->session, "inputs/job.yaml", driver->input.text));
  for (int i = 0; i < driver->job.count; i++) YOKE_TRY(record_stage(driver, driver->job.nodes[i]));
  return YOKE_OK;
}
