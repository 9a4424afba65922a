// What a stage knows of itself: its options and its messages.
#include "backend/backend.h"
#include "job/job.h"
#include "timing/timers.h"

const char *yoke_stage_name(const yoke_stage *stage) { return stage->name; }
const char *yoke_stage_device(const yoke_stage *stage) { return stage->session->backend->name; }

yoke_comm *yoke_stage_comm(yoke_stage *stage) { return stage->comm; }

yoke_precision yoke_stage_precision(const yoke_stage *stage) {
  return stage->node ? stage->node->job->precision : YOKE_PRECISION_DEFAULT;
}

bool yoke_stage_only_checks(const yoke_stage *stage) {
  return stage->node && stage->node->job->only_checks;
}

bool yoke_stage_reproducible(yoke_stage *stage) {
  if (!stage->node) return false;
  stage->node->heeds_reproducible = true;
  return stage->node->job->reproducible;
}

const yoke_value *yoke_stage_option(yoke_stage *stage, const char *name) {
  yoke_job_node *node = stage->node;
  if (!node) return NULL;
  const yoke_setting *setting = yoke_node_setting(node, name);
  if (!setting) snprintf(node->undeclared_option, sizeof node->undeclared_option, "%s", name);
  return setting ? setting->value : NULL;
}

const char *yoke_stage_path(yoke_stage *stage, const char *option, const char *path) {
  const yoke_setting *setting = stage->node ? yoke_node_setting(stage->node, option) : NULL;
  if (!setting || !setting->value) {
    yoke_stage_set_error(stage, "%s has no value for '%s'", stage->name, option);
    return NULL;
  }
  return yoke_arena_print(stage->node->job->catalog->arena, "%s%s",
                          *path == '/' ? "" : setting->folder, path);
}

bool yoke_stage_is_child(const yoke_stage *stage) { return stage->node && stage->node->parent; }

const char *yoke_stage_parent_name(const yoke_stage *stage) {
  return yoke_stage_is_child(stage) ? stage->node->parent->stage.name : NULL;
}

void yoke_stage_vfail(yoke_stage *stage, const char *format, va_list values) {
  yoke_error_vset(&stage->session->error, format, values);
}

const char *yoke_stage_error(const yoke_stage *stage) { return stage->session->error.message; }

static bool speaks(const yoke_stage *stage) {
  return !stage->comm || yoke_comm_rank(stage->comm) == 0;
}

void yoke_stage_vsay(yoke_stage *stage, const char *format, va_list values) {
  if (!speaks(stage)) return;
  if (stage->node) yoke_progress_erase(&stage->node->job->progress);
  // In one piece, so that a launcher does not put rows of stdout inside it.
  yoke_error line;
  yoke_error_vset(&line, format, values);
  fprintf(stderr, "%s: %s\n", stage->name, line.message);
}

void yoke_stage_progress(yoke_stage *stage, int64_t done, int64_t total, const char *unit) {
  if (!stage->node || stage->is_solo || !speaks(stage)) return;
  yoke_progress_update(&stage->node->job->progress, yoke_timers_now(stage->session->timers),
                       stage->name, done, total, unit);
}

bool yoke_option_flag(yoke_stage *stage, const char *name) {
  const yoke_value *value = yoke_stage_option(stage, name);
  return value && yoke_value_flag(value);
}

int64_t yoke_option_integer(yoke_stage *stage, const char *name) {
  const yoke_value *value = yoke_stage_option(stage, name);
  return value ? yoke_value_integer(value) : 0;
}

double yoke_option_real(yoke_stage *stage, const char *name) {
  const yoke_value *value = yoke_stage_option(stage, name);
  return value ? yoke_value_real(value) : 0;
}

const char *yoke_option_text(yoke_stage *stage, const char *name) {
  const yoke_value *value = yoke_stage_option(stage, name);
  return value ? yoke_value_text(value) : NULL;
}
