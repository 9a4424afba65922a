#include "instances/published.h"

#include "instances/state.h"
#include "script/list.h"
#include "script/state.h"

enum { MOST_NAMED_COLUMNS = 64, NAME_BYTES = 128 };

typedef enum result { SCALAR, TABLE, PER_ATOM } result;

typedef struct md_publication {
  md_kind kind;
  char id[NAME_BYTES];
  result which;
  int width;  // of the result; 0: one number
  int column; // the one that the buffer holds, from 1; 0 for all
  yoke_buffer *buffer;
} md_publication;

// -1 where the instance has no such result.
static int width_of(const md_results *results, result which) {
  if (which == SCALAR) return results->has_scalar ? 0 : -1;
  if (which == TABLE) return results->has_table ? results->columns : -1;
  return results->has_per_atom ? results->atom_columns : -1;
}

static yoke_status publish(md_instance *instance, result which, int column, const char *ending) {
  md_published *published = &md_simulation_of(instance)->script->job->published;
  const md_kind kind = instance->style->kind;
  char name[2 * NAME_BYTES];
  snprintf(name, sizeof name, "%c_%s%s", kind == MD_FIX ? 'f' : 'c', instance->id, ending);
  for (int k = 0; k < published->count; k++)
    if (!strcmp(yoke_buffer_describe(published->items[k].buffer)->name, name)) return YOKE_OK;

  md_publication *grown =
      md_list_grow(instance->stage, published->items, published->count, sizeof *grown);
  if (!grown) return YOKE_FAILED;
  published->items = grown;
  md_publication *added = &grown[published->count];
  *added = (md_publication){
      .kind = kind, .which = which, .width = width_of(&instance->results, which), .column = column};
  snprintf(added->id, sizeof added->id, "%s", instance->id);
  const char *unit = which == TABLE ? md_instance_table_unit(instance) : instance->results.unit;
  YOKE_TRY(yoke_buffer_create(instance->stage,
                              YOKE_SPEC(yoke_buffer_spec, .name = name, .type = YOKE_DOUBLE,
                                        .row_shape = {column ? 0 : added->width}, .unit = unit,
                                        .replicated = which != PER_ATOM),
                              &added->buffer));
  published->count++;
  return YOKE_OK;
}

static yoke_status publish_results(md_instance *instance) {
  static const char *const endings[] = {"", ".table", ".atoms"};
  int found = 0;
  for (result which = SCALAR; which <= PER_ATOM; which++)
    if (width_of(&instance->results, which) >= 0)
      YOKE_TRY(publish(instance, which, 0, found++ ? endings[which] : ""));
  const int columns = width_of(&instance->results, TABLE);
  for (int column = 1; column <= columns && column <= MOST_NAMED_COLUMNS; column++) {
    char ending[16];
    snprintf(ending, sizeof ending, "[%d]", column);
    YOKE_TRY(publish(instance, TABLE, column, ending));
  }
  return YOKE_OK;
}

yoke_status md_published_foresee(md_simulation *simulation) {
  md_instance *instance = NULL;
  for (md_kind kind = MD_FIX; kind <= MD_COMPUTE; kind++)
    for (int k = 0; (instance = md_instance_at(simulation, kind, k)); k++)
      YOKE_TRY(publish_results(instance));
  return YOKE_OK;
}

static yoke_status fill_from_host(const md_publication *item, const double *values, int64_t rows) {
  YOKE_TRY(yoke_buffer_reset(item->buffer, rows));
  if (!rows) return YOKE_OK;
  double *to = yoke_buffer_host(item->buffer, YOKE_WRITE);
  if (!to) return YOKE_FAILED;
  if (item->column)
    for (int64_t row = 0; row < rows; row++) to[row] = values[row * item->width + item->column - 1];
  else
    memcpy(to, values, rows * yoke_buffer_row_bytes(item->buffer));
  return YOKE_OK;
}

static yoke_status fill(md_simulation *simulation, const md_publication *item) {
  md_instance *instance = md_instance_named(simulation, item->kind, item->id);
  if (!instance) return yoke_buffer_reset(item->buffer, 0);
  if (width_of(&instance->results, item->which) != item->width)
    return md_refuse(instance->origin,
                     "a stage reads %s, which had another shape at first; use a new ID",
                     yoke_buffer_describe(item->buffer)->name);
  double scalar = 0;
  const double *table = NULL;
  yoke_buffer *rows = NULL;
  switch (item->which) {
  case SCALAR: YOKE_TRY(md_scalar_of(instance, &scalar)); return fill_from_host(item, &scalar, 1);
  case TABLE:
    YOKE_TRY(md_table_of(instance, &table));
    return fill_from_host(item, table, instance->results.rows);
  default: YOKE_TRY(md_per_atom_of(instance, &rows));
  }
  YOKE_TRY(yoke_buffer_reset(item->buffer, simulation->atoms->count));
  return yoke_buffer_copy(item->buffer, 0, rows, 0, simulation->atoms->count);
}

yoke_status md_published_fill(md_simulation *simulation) {
  const md_published *published = &simulation->script->job->published;
  const int64_t step = simulation->model.step;
  const bool ends_run = step == simulation->script->run.last;
  for (int k = 0; k < published->count; k++) {
    const md_publication *item = &published->items[k];
    const char *name = yoke_buffer_describe(item->buffer)->name;
    // Later stages get the results of the last run that had the instance.
    const bool is_kept = ends_run && md_instance_named(simulation, item->kind, item->id) &&
                         yoke_stage_reader(simulation->stage, name, YOKE_READ_AFTERWARDS);
    if (is_kept || yoke_stage_child_reads(simulation->stage, name, step))
      YOKE_TRY(fill(simulation, item));
  }
  return YOKE_OK;
}

yoke_status md_published_keep(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  const md_published *published = &simulation->script->job->published;
  yoke_checkpoint *group = NULL;
  YOKE_TRY(yoke_checkpoint_group(checkpoint, "published", &group));
  for (int k = 0; k < published->count; k++) {
    yoke_buffer *buffer = published->items[k].buffer;
    const char *name = yoke_buffer_describe(buffer)->name;
    if (yoke_stage_reader(simulation->stage, name, YOKE_READ_AFTERWARDS))
      YOKE_TRY(yoke_checkpoint_buffer(group, name, buffer));
  }
  return YOKE_OK;
}

void md_published_free(md_published *published) { free(published->items); }
