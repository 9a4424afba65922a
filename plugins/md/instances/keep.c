// Instances in a checkpoint.
#include "bonded/bonded.h"
#include "checkpoint/members.h"
#include "engine/total.h"
#include "instances/state.h"
#include "script/state.h"

// The order of fixes is not that of their definitions, since one may take another's place.
yoke_status md_instances_keep_order(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  const md_roster *fixes = md_roster_of(simulation, MD_FIX);
  for (int place = 0; place < fixes->count; place++) {
    char name[32];
    snprintf(name, sizeof name, "fix order/%d", place);
    const char *id = fixes->items[place]->id;
    YOKE_TRY(yoke_checkpoint_text(checkpoint, name, &id));
    int k = place;
    while (k < fixes->count && strcmp(fixes->items[k]->id, id) != 0) k++;
    if (k == fixes->count)
      return yoke_stage_fail(simulation->stage, YOKE_BAD_INPUT,
                             "the checkpoint does not define its fix '%s'", id);
    md_instance *fix = fixes->items[k];
    fixes->items[k] = fixes->items[place];
    fixes->items[place] = fix;
  }
  return YOKE_OK;
}

// They count from the oldest, since a style may make more once it is asked for results.
static yoke_status keep_totals(md_total *total, yoke_checkpoint *checkpoint, int *count) {
  if (!total) return YOKE_OK;
  YOKE_TRY(keep_totals(total->next, checkpoint, count));
  char name[32];
  int64_t rows = 0;
  snprintf(name, sizeof name, "totals/%d", (*count)++);
  YOKE_TRY(yoke_checkpoint_count(checkpoint, name, &rows));
  return rows < 0 ? YOKE_OK : yoke_checkpoint_buffer(checkpoint, name, total->partials);
}

// A hybrid may have one style several times.
static yoke_status open_group(const md_record *record, yoke_checkpoint *checkpoint,
                              yoke_checkpoint **group) {
  int number = 1;
  for (const md_record *other = record->older; other; other = other->older)
    number += other->instance.style && !strcmp(other->label, record->label);
  char name[320];
  snprintf(name, sizeof name, "instances/%s/%d", record->label, number);
  return yoke_checkpoint_group(checkpoint, name, group);
}

static yoke_status keep_instance(md_record *record, yoke_checkpoint *checkpoint) {
  md_instance *instance = &record->instance;
  yoke_checkpoint *group = NULL, *own = NULL;
  YOKE_TRY(open_group(record, checkpoint, &group));
  if (instance->kept_count)
    YOKE_TRY(
        yoke_checkpoint_values(group, "kept", YOKE_DOUBLE, instance->kept, instance->kept_count));
  YOKE_TRY(keep_totals(record->totals, group, &(int){0}));
  if (record->output_path)
    YOKE_TRY(
        md_keep_stream(record->simulation, group, "file", record->output_path, &record->output));
  if (!instance->style->keep) return YOKE_OK;
  YOKE_TRY(yoke_checkpoint_group(group, "own", &own));
  return instance->style->keep(instance, own);
}

// The next step may ask for the virial of forces that were found before a fix moved the atoms.
static yoke_status keep_potential(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  static const md_member MEMBERS[] = {
      MD_MEMBER(md_instances, pair_totals), MD_MEMBER(md_instances, kspace.totals), {0}};
  md_instances *instances = simulation->instances;
  YOKE_TRY(md_dynamics_finish(simulation));
  YOKE_TRY(md_keep_struct(simulation->stage, checkpoint, "potential", MEMBERS, instances));
  YOKE_TRY(yoke_checkpoint_values(checkpoint, "potential/coulomb_energy", YOKE_DOUBLE,
                                  &simulation->script->pair.coulomb_energy, 1));
  return md_bonded_keep_totals(simulation, checkpoint);
}

// Oldest first, so that an instance finds restored what it was defined with.
static yoke_status keep_records(md_record *record, yoke_checkpoint *checkpoint) {
  if (!record) return YOKE_OK;
  YOKE_TRY(keep_records(record->older, checkpoint));
  return record->instance.style ? keep_instance(record, checkpoint) : YOKE_OK;
}

yoke_status md_instances_keep(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  YOKE_TRY(keep_potential(simulation, checkpoint));
  YOKE_TRY(keep_records(simulation->instances->newest, checkpoint));
  if (simulation->resuming) simulation->instances->epoch++;
  return YOKE_OK;
}
