// The life of one instance.
#include "engine/total.h"
#include "instances/state.h"
#include "script/list.h"
#include "system/system.h"
#include "values/values.h"

#include <stdio.h>

md_simulation *md_simulation_of(const md_instance *instance) {
  return ((const md_record *)instance)->simulation;
}

// The origin outlives the command, and names the instance: "in.melt:7: fix 1: ...".
static yoke_status keep_texts(md_record *record, const char *id, const char *group,
                              const md_words *words) {
  yoke_stage *stage = record->simulation->stage;
  const md_style *style = record->instance.style;
  char label[256];
  if (style)
    snprintf(label, sizeof label, "%s %s", md_kind_name(style->kind),
             style->kind >= MD_PAIR ? style->name : id);
  else
    snprintf(label, sizeof label, "%s", words->count ? words->words[0] : id);
  record->instance.id = record->id = md_text_copy(stage, id);
  record->instance.group_name = record->group_name = md_text_copy(stage, group);
  record->file = md_text_copy(stage, words->file);
  record->label = md_text_copy(stage, label);
  record->origin = (md_words){.services = &md_service_table,
                              .stage = stage,
                              .file = record->file,
                              .line = words->line,
                              .words = &record->label,
                              .count = 1,
                              .next = 1};
  return record->id && record->group_name && record->file && record->label ? YOKE_OK : YOKE_FAILED;
}

yoke_status md_instance_create(md_simulation *simulation, const md_style *style, const char *id,
                               const char *group, md_words *words, md_instance **created) {
  md_record *record = yoke_stage_allocate(simulation->stage, 1, sizeof *record);
  *created = record ? &record->instance : NULL;
  if (!record) return YOKE_FAILED;
  record->simulation = simulation;
  record->older = simulation->instances->newest;
  simulation->instances->newest = record;
  record->instance = (md_instance){.services = &md_service_table,
                                   .stage = simulation->stage,
                                   .style = style,
                                   .group = md_system_find_group(simulation->system, group),
                                   .origin = &record->origin,
                                   .rehearsal = simulation->rehearsal};
  YOKE_TRY(keep_texts(record, id, group, words));
  words->services = &md_service_table;
  if (!style) return YOKE_OK;
  record->instance.state = yoke_stage_allocate(simulation->stage, style->state_size, 1);
  if (!record->instance.state) return YOKE_FAILED;
  return style->create ? style->create(&record->instance, words) : YOKE_OK;
}

static void release(md_record *record) {
  for (int k = 0; k < record->buffer_count; k++) {
    if (record->simulation->atoms)
      md_atoms_remove_array(record->simulation->atoms, record->buffers[k]);
    yoke_buffer_destroy(record->buffers[k]);
  }
  free(record->buffers);
  if (record->output) fclose(record->output);
  free(record->output_path);
  while (record->totals) {
    md_total *total = record->totals;
    record->totals = total->next;
    md_total_close(total);
    free(total);
  }
}

void md_instance_destroy(md_instance *instance) {
  if (!instance) return;
  md_record *record = md_record_of(instance);
  if (instance->state && instance->style->destroy) instance->style->destroy(instance);
  md_roster_remove_owned(instance);
  md_values_release(record->simulation, instance);
  release(record);
  md_record **link = &record->simulation->instances->newest;
  while (*link != record) link = &(*link)->older;
  *link = record->older;
  free(instance->state);
  free(record->id);
  free(record->group_name);
  free(record->file);
  free(record->label);
  free(record);
}

yoke_status md_instance_prepare(md_instance *instance) {
  md_record *record = md_record_of(instance);
  const md_simulation *simulation = record->simulation;
  if (record->prepared_after == simulation->instances->commands) return YOKE_OK;
  // A group can be deleted, and its bit given to another.
  instance->group = md_system_find_group(simulation->system, instance->group_name);
  if (!instance->group)
    return md_refuse(instance->origin, "its group '%s' has been deleted", instance->group_name);
  record->prepared_after = simulation->instances->commands; // first, as instances may form a ring
  const md_style *style = instance->style;
  const yoke_status status = style && style->prepare ? style->prepare(instance) : YOKE_OK;
  if (status != YOKE_OK) record->prepared_after = 0;
  return status;
}
