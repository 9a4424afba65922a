// The services of <yoke/md/output.h>.
#include "instances/state.h"
#include "output/number_format.h"
#include "script/list.h"
#include "script/state.h"

#include <errno.h>

yoke_status md_open_output(md_instance *self, const char *name, bool append, FILE **stream) {
  md_record *record = md_record_of(self);
  md_simulation *simulation = record->simulation;
  if (record->output_path) return md_refuse(self->origin, "it can write only one file");
  char path[PATH_MAX];
  YOKE_TRY(md_script_output_path(simulation, self->origin, name, path));
  record->output_path = md_text_copy(self->stage, path);
  yoke_status status = record->output_path ? YOKE_OK : YOKE_FAILED;
  if (status == YOKE_OK && append) status = md_appended_files_note(simulation, path);
  if (status == YOKE_OK && !self->rehearsal && yoke_comm_rank(simulation->comm) == 0) {
    // md_instances_keep points the stream of a simulation that is resuming to its file.
    record->output = fopen(simulation->resuming ? "/dev/null" : path, append ? "ae" : "we");
    if (!record->output)
      status = md_refuse(self->origin, "cannot write %s: %s", path, strerror(errno));
  }
  *stream = record->output;
  return yoke_comm_agree(simulation->comm, status);
}

yoke_status md_flush_output(md_instance *self) {
  const md_record *record = md_record_of(self);
  if (!record->output_path) return YOKE_OK;
  yoke_status status = YOKE_OK;
  if (record->output && (fflush(record->output) != 0 || ferror(record->output)))
    status = yoke_stage_fail(self->stage, YOKE_FAILED, "cannot write %s: %s", record->output_path,
                             strerror(errno));
  return yoke_comm_agree(record->simulation->comm, status);
}

yoke_status md_words_format(md_words *words, char format[MD_FORMAT_BYTES]) {
  const char *text = NULL;
  md_number_format checked;
  YOKE_TRY(md_words_text(words, "the format", &text));
  const char *problem = md_number_format_parse(&checked, MD_REAL, text);
  if (problem) return md_refuse(words, "the format '%s' %s", text, problem);
  snprintf(format, MD_FORMAT_BYTES, "%s", checked.text);
  return YOKE_OK;
}

yoke_status md_claim_store_path(md_instance *self, char path[MD_STORE_PATH_BYTES]) {
  md_script *script = md_simulation_of(self)->script;
  const bool resuming = md_simulation_of(self)->resuming;
  const int length = snprintf(path, MD_STORE_PATH_BYTES, "%c_%s",
                              self->style->kind == MD_FIX ? 'f' : 'c', self->id);
  for (int k = 0; k < script->store_path_count; k++) {
    struct md_store_path *taken = &script->store_paths[k];
    if (strcmp(taken->name, path) != 0) continue;
    taken->uses += !resuming;
    if (taken->uses > 1) snprintf(path + length, MD_STORE_PATH_BYTES - length, ".%d", taken->uses);
    return YOKE_OK;
  }
  struct md_store_path *grown =
      md_list_grow(self->stage, script->store_paths, script->store_path_count, sizeof *grown);
  if (!grown) return YOKE_FAILED;
  script->store_paths = grown;
  struct md_store_path *added = &grown[script->store_path_count++];
  memcpy(added->name, path, length + 1);
  added->uses = 1;
  return YOKE_OK;
}
