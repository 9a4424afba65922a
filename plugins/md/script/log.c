#include "script/state.h"
#include "script/syntax.h"

#include <errno.h>

static bool prints(const md_simulation *simulation) {
  return !simulation->rehearsal && !simulation->resuming && yoke_comm_rank(simulation->comm) == 0;
}

static void print_to(FILE *stream, const char *format, va_list values) {
  if (!stream) return;
  va_list copy;
  va_copy(copy, values);
  vfprintf(stream, format, copy);
  va_end(copy);
}

void md_log(md_simulation *simulation, const char *format, ...) {
  const md_logs *logs = &simulation->script->logs;
  va_list values;
  va_start(values, format);
  print_to(logs->screen.stream, format, values);
  print_to(logs->file.stream, format, values);
  va_end(values);
}

void md_warn(md_simulation *simulation, const char *format, ...) {
  if (!prints(simulation)) return;
  char text[1024];
  va_list values;
  va_start(values, format);
  vsnprintf(text, sizeof text, format, values);
  va_end(values);
  md_log_flush(simulation);
  yoke_stage_say(simulation->stage, "WARNING: %s", text);
  FILE *log = simulation->script->logs.file.stream;
  if (log) fprintf(log, "WARNING: %s\n", text);
}

void md_log_echo(md_simulation *simulation, const char *command) {
  const md_logs *logs = &simulation->script->logs;
  if (logs->screen.stream && logs->echo & MD_ECHO_SCREEN)
    fprintf(logs->screen.stream, "%s\n", command);
  if (logs->file.stream && logs->echo & MD_ECHO_LOG) fprintf(logs->file.stream, "%s\n", command);
}

void md_log_flush(md_simulation *simulation) {
  const md_logs *logs = &simulation->script->logs;
  if (logs->screen.stream) fflush(logs->screen.stream);
  if (logs->file.stream) fflush(logs->file.stream);
}

static yoke_status close_file(yoke_stage *stage, md_log_file *file) {
  FILE *stream = file->stream;
  if (!stream) return YOKE_OK;
  file->stream = NULL;
  const bool lost_lines = ferror(stream);
  const bool failed = (stream == stdout ? fflush(stream) : fclose(stream)) != 0;
  if (!failed && !lost_lines) return YOKE_OK;
  return yoke_stage_fail(stage, YOKE_FAILED, "cannot write %s: %s", file->path,
                         failed ? strerror(errno) : "lines were lost; is the disk full?");
}

static yoke_status open_here(const md_words *words, bool append, md_log_file *file) {
  file->stream = fopen(file->path, append ? "ae" : "we");
  if (!file->stream) return md_refuse(words, "cannot write %s: %s", file->path, strerror(errno));
  return YOKE_OK;
}

// Collective. Closes what was open. A NULL name opens nothing.
static yoke_status open_file(md_simulation *simulation, const md_words *words, const char *name,
                             bool append, md_log_file *file) {
  YOKE_TRY(yoke_comm_agree(simulation->comm, close_file(simulation->stage, file)));
  if (!name) return YOKE_OK;
  YOKE_TRY(md_script_output_path(simulation, words, name, file->path));
  if (append) YOKE_TRY(md_appended_files_note(simulation, file->path));
  return yoke_comm_agree(simulation->comm,
                         prints(simulation) ? open_here(words, append, file) : YOKE_OK);
}

static const char *unless_none(const char *name) { return strcmp(name, "none") ? name : NULL; }

static void use_standard_output(md_logs *logs) {
  logs->screen = (md_log_file){stdout, "the standard output"};
}

yoke_status md_log_begin(md_simulation *simulation) {
  md_logs *logs = &simulation->script->logs;
  const md_job *job = simulation->script->job;
  const md_words place = {.stage = job->stage, .file = job->source.path, .line = 1};
  logs->echo = job->echo;
  logs->started = yoke_stage_seconds(job->stage);
  if (simulation->resuming) return YOKE_OK;
  if (job->screen)
    YOKE_TRY(open_file(simulation, &place, unless_none(job->screen), false, &logs->screen));
  else if (prints(simulation))
    use_standard_output(logs);
  YOKE_TRY(open_file(simulation, &place, unless_none(job->log), false, &logs->file));
  // Log readers know the format by the first eight characters.
  md_log(simulation, "LAMMPS (22 Jul 2025) log format, written by yoke %s\n", MD_VERSION);
  return YOKE_OK;
}

yoke_status md_log_keep(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  static const md_member MEMBERS[] = {MD_MEMBER(md_logs, echo),
                                      MD_MEMBER(md_logs, screen.path),
                                      MD_MEMBER(md_logs, file.path),
                                      {0}};
  md_logs *logs = &simulation->script->logs;
  YOKE_TRY(md_keep_struct(simulation->stage, checkpoint, "logs", MEMBERS, logs));
  if (simulation->script->job->screen) {
    YOKE_TRY(md_keep_stream(simulation, checkpoint, "logs/screen", logs->screen.path,
                            &logs->screen.stream));
  } else if (simulation->resuming && yoke_comm_rank(simulation->comm) == 0) {
    use_standard_output(logs);
    md_thermo_print_header(simulation); // the log file, which has it, is not open yet
  }
  return md_keep_stream(simulation, checkpoint, "logs/file", logs->file.path, &logs->file.stream);
}

yoke_status md_log_end(md_simulation *simulation) {
  md_logs *logs = &simulation->script->logs;
  const int seconds = (int)(yoke_stage_seconds(simulation->stage) - logs->started);
  md_log(simulation, "Total wall time: %d:%02d:%02d\n", seconds / 3600, seconds / 60 % 60,
         seconds % 60);
  YOKE_TRY(open_file(simulation, NULL, NULL, false, &logs->file));
  return open_file(simulation, NULL, NULL, false, &logs->screen);
}

void md_log_close(md_simulation *simulation, yoke_status status) {
  md_logs *logs = &simulation->script->logs;
  if (logs->file.stream && status != YOKE_OK && status != YOKE_STOPPED)
    fprintf(logs->file.stream, "ERROR: %s\n", yoke_stage_error(simulation->stage));
  md_log_flush(simulation);
  if (logs->file.stream) fclose(logs->file.stream);
  if (logs->screen.stream && logs->screen.stream != stdout) fclose(logs->screen.stream);
}

static yoke_status log_command(md_simulation *simulation, md_words *words) {
  const char *name = NULL;
  YOKE_TRY(md_words_text(words, "the file name", &name));
  return open_file(simulation, words, unless_none(name), md_words_accept(words, "append"),
                   &simulation->script->logs.file);
}

static yoke_status echo_command(md_simulation *simulation, md_words *words) {
  int choice = 0;
  YOKE_TRY(md_words_choice(words, "style", md_echo_names, &choice));
  simulation->script->logs.echo = choice;
  return YOKE_OK;
}

yoke_status md_log_to_file(md_simulation *simulation, const md_words *words, const char *name,
                           bool append, const char *text) {
  md_log_file file = {0};
  YOKE_TRY(open_file(simulation, words, name, append, &file));
  if (file.stream) fprintf(file.stream, "%s\n", text);
  return open_file(simulation, words, NULL, false, &file);
}

static yoke_status print_text(md_simulation *simulation, md_words *words, const char *text) {
  enum { FILE_NAME, APPEND, SCREEN, UNIVERSE };
  static const char *const keywords[] = {"file", "append", "screen", "universe", NULL};
  const char *name = NULL;
  bool append = false, screen = true, universe = false;
  while (md_words_left(words)) {
    int keyword = 0;
    YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
    if (keyword == SCREEN || keyword == UNIVERSE) {
      YOKE_TRY(md_words_flag(words, keywords[keyword], keyword == SCREEN ? &screen : &universe));
      continue;
    }
    YOKE_TRY(md_words_text(words, "the file name", &name));
    append = keyword == APPEND;
  }
  if (screen) md_log(simulation, "%s\n", text);
  md_log_flush(simulation);
  return name ? md_log_to_file(simulation, words, name, append, text) : YOKE_OK;
}

static yoke_status print_command(md_simulation *simulation, md_words *words) {
  const char *text = NULL;
  YOKE_TRY(md_words_text(words, "the text", &text));
  char *substituted = NULL;
  yoke_status status = md_syntax_substitute(simulation, words, text, &substituted);
  if (status == YOKE_OK) status = print_text(simulation, words, substituted);
  free(substituted);
  return status;
}

const md_command md_log_commands[] = {{"echo", echo_command},
                                      {"info", md_command_info},
                                      {"log", log_command},
                                      {"print", print_command},
                                      {0}};
