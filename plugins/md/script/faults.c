#include "script/list.h"
#include "script/state.h"
#include "system/system.h"

enum { MAX_FAULTS = 100 };

typedef struct md_fault {
  const char *file;
  int line;
  char *message;
} md_fault;

static bool is_command(const md_words *words, const char *const *names) {
  for (; words->count > 0 && *names; names++)
    if (!strcmp(words->words[0], *names)) return true;
  return false;
}

static bool counts(const md_script *script, const md_words *words) {
  if (!script->in_doubt && !script->used_stand_in && !script->flow.guesses) return true;
  // The words that these take depend on a style, which may be missing or the wrong one.
  return words->unknown_name &&
         !is_command(words, MD_CHOICES("pair_coeff", "fix_modify", "compute_modify"));
}

static yoke_status note(md_simulation *simulation, const md_words *words) {
  md_faults *faults = &simulation->script->faults;
  for (int k = 0; k < faults->count; k++)
    if (faults->items[k].line == words->line && !strcmp(faults->items[k].file, words->file))
      return YOKE_OK;
  if (faults->count == MAX_FAULTS)
    return yoke_stage_fail(words->stage, YOKE_FAILED,
                           "%s:%d: the rest is not checked, after %d faults; is this a script?",
                           words->file, words->line, MAX_FAULTS);
  md_fault *grown = md_list_grow(words->stage, faults->items, faults->count, sizeof *grown);
  if (!grown) return YOKE_FAILED;
  faults->items = grown;
  char *message = md_text_copy(words->stage, yoke_stage_error(words->stage));
  if (!message) return YOKE_FAILED;
  grown[faults->count++] = (md_fault){words->file, words->line, message};
  return YOKE_OK;
}

bool md_box_is_known(const md_simulation *simulation) {
  const md_script *script = simulation->script;
  return !simulation->rehearsal ||
         !(script->in_doubt || script->box_has_moved || md_box_shrinks(&simulation->model.box));
}

yoke_status md_faults_judge(md_simulation *simulation, const md_words *words, yoke_status status) {
  md_script *script = simulation->script;
  if (status == YOKE_BAD_INPUT) {
    status = counts(script, words) ? note(simulation, words) : YOKE_OK;
    script->in_doubt = true;
  }
  if (script->in_doubt)
    md_system_improvise(simulation,
                        is_command(words, MD_CHOICES("create_box", "read_data", "read_restart")));
  return status;
}

yoke_status md_faults_report(md_simulation *simulation, yoke_status status) {
  md_faults *faults = &simulation->script->faults;
  for (int k = 0; k < faults->count; k++) {
    char *message = faults->items[k].message;
    if (k == faults->count - 1 && status == YOKE_OK)
      yoke_stage_set_error(simulation->stage, "%s", message);
    else
      yoke_stage_say(simulation->stage, "%s", message);
    free(message);
  }
  if (faults->count > 0) status = YOKE_BAD_INPUT;
  free(faults->items);
  *faults = (md_faults){0};
  return status;
}
