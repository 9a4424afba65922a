// Thermo rows in the output file: a group for each table, and in it a dataset for each column.
#include "script/state.h"

static const double SECONDS_BETWEEN_COMMITS = 1;

static void describe_unit(const md_units *units, const md_column *column,
                          char unit[MD_NAME_BYTES]) {
  const md_dimension dimension = column->quantity ? column->quantity->dimension : MD_NUMBER;
  const char *const names[] = {
      [MD_COUNT] = "1",
      [MD_NUMBER] = "1",
      [MD_SECONDS] = "s",
      [MD_CELL_ANGLE] = "degree",
      [MD_TIME] = units->time,
      [MD_LENGTH] = units->length,
      [MD_VOLUME] = units->length,
      [MD_DENSITY] = units->density,
      [MD_FORCE] = units->force,
      [MD_TEMPERATURE] = units->temperature,
      [MD_PRESSURE] = units->pressure,
      [MD_ENERGY] = units->energy,
  };
  snprintf(unit, MD_NAME_BYTES, "%s%s", column->quantity ? names[dimension] : column->facts.unit,
           dimension == MD_VOLUME ? "3" : "");
}

static yoke_status create_dataset(yoke_stage *stage, const char *group, const char *name,
                                  yoke_type type, const char *unit, yoke_dataset **dataset) {
  char path[2 * MD_NAME_BYTES];
  snprintf(path, sizeof path, "%s/%s", group, name);
  return yoke_dataset_create(
      stage,
      YOKE_SPEC(yoke_dataset_spec, .path = path, .type = type, .unit = unit, .replicated = true),
      dataset);
}

// `step` is always stored, and a keyword that is listed twice only once.
static bool needs_dataset(const md_table *table, int index) {
  const char *keyword = table->columns[index].keyword;
  for (int k = 0; k < index; k++)
    if (!strcmp(table->columns[k].keyword, keyword)) return false;
  return strcmp(keyword, "step") != 0;
}

yoke_status md_thermo_open_group(md_simulation *simulation) {
  yoke_stage *stage = simulation->stage;
  md_thermo *thermo = &simulation->script->thermo;
  md_table *table = &thermo->table;
  char group[32] = "thermo", unit[MD_NAME_BYTES];
  if (thermo->groups > 1) snprintf(group, sizeof group, "thermo_%d", thermo->groups);
  YOKE_TRY(create_dataset(stage, group, "step", YOKE_INT64, NULL, &table->steps));
  YOKE_TRY(create_dataset(stage, group, "run", YOKE_INT64, NULL, &table->runs));
  const char *signal = NULL;
  for (int k = 0; k < table->stored_count; k++) {
    md_column *column = &table->columns[k];
    if (!needs_dataset(table, k)) continue;
    const bool integer = md_column_is_integer(column);
    describe_unit(simulation->model.units, column, unit);
    YOKE_TRY(create_dataset(stage, group, column->keyword, integer ? YOKE_INT64 : YOKE_DOUBLE, unit,
                            &column->dataset));
    if (!signal && !integer && strcmp(column->keyword, "time") != 0) signal = column->keyword;
  }
  YOKE_TRY(
      yoke_attribute_text(stage, group, "energies", table->stored_per_atom ? "per atom" : "total"));
  return yoke_store_plot(stage, group, signal ? signal : "run", "step");
}

static yoke_status create_group(md_simulation *simulation) {
  md_thermo *thermo = &simulation->script->thermo;
  thermo->groups++;
  thermo->table.stored_count = thermo->table.count;
  thermo->table.stored_per_atom = md_thermo_is_per_atom(simulation);
  return md_thermo_open_group(simulation);
}

// A commit flushes the file, which is too slow for every row of a dense table.
static yoke_status commit_if_due(md_simulation *simulation) {
  md_thermo *thermo = &simulation->script->thermo;
  const double now = yoke_stage_seconds(simulation->stage);
  bool due = simulation->model.step == simulation->script->run.last ||
             now - thermo->committed_at >= SECONDS_BETWEEN_COMMITS;
  YOKE_TRY(yoke_comm_broadcast(simulation->comm, 0, &due, sizeof due));
  if (!due) return YOKE_OK;
  thermo->committed_at = now;
  return yoke_store_commit(simulation->stage);
}

yoke_status md_thermo_store_row(md_simulation *simulation) {
  const md_table *table = &simulation->script->thermo.table;
  if (!table->steps || table->stored_per_atom != md_thermo_is_per_atom(simulation))
    YOKE_TRY(create_group(simulation));
  YOKE_TRY(yoke_dataset_append(table->steps, &simulation->model.step, 1));
  YOKE_TRY(yoke_dataset_append(table->runs, &simulation->script->run.count, 1));
  for (const md_column *column = table->columns; column < table->columns + table->count; column++) {
    if (!column->dataset) continue;
    YOKE_TRY(md_column_is_integer(column)
                 ? yoke_dataset_append(column->dataset, &(int64_t){(int64_t)column->value}, 1)
                 : yoke_dataset_append(column->dataset, &column->value, 1));
  }
  return commit_if_due(simulation);
}
