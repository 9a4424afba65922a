#include "store/outline.h"

#include <errno.h>
#include <search.h>

static const char *attribute_of(const yoke_task *task) {
  return task->kind == YOKE_TASK_ATTRIBUTE ? task->name : "";
}

static int compare(const void *one, const void *other) {
  const yoke_task *a = ((const yoke_item *)one)->task, *b = ((const yoke_item *)other)->task;
  const int order = strcmp(a->path, b->path);
  return order ? order : strcmp(attribute_of(a), attribute_of(b));
}

static yoke_item *find_or_append(yoke_outline *outline, yoke_task *task) {
  yoke_item **found = tfind(&(yoke_item){.task = task}, &outline->by_name, compare);
  if (found) return *found;
  yoke_item *item = calloc(1, sizeof *item);
  if (item) item->task = task;
  if (!item || !tsearch(item, &outline->by_name, compare)) {
    free(item);
    return NULL;
  }
  *(outline->last ? &outline->last->next : &outline->first) = item;
  return outline->last = item;
}

static bool continues(const yoke_series_shape *old, const yoke_series_shape *new) {
  return old->type == new->type && old->frame_rows == new->frame_rows &&
         old->row_shape[0] == new->row_shape[0] && old->row_shape[1] == new->row_shape[1];
}

// Why the task cannot take the item's place, or NULL.
static const char *objection(const yoke_item *item, const yoke_task *task) {
  const bool is_unique = task->kind == YOKE_TASK_SERIES || task->kind == YOKE_TASK_LINK;
  if (item->task->kind != task->kind || (is_unique && !item->is_inherited))
    return "the name already exists";
  if (task->kind != YOKE_TASK_SERIES) return NULL;
  const yoke_series_shape *shape = task->values.data;
  if (shape->flags & YOKE_SERIES_WHOLE || continues(&item->series.shape, shape)) return NULL;
  return "the dataset had another type or shape before the restart";
}

static void replace_task(yoke_item *item, yoke_task *task) {
  if (item->task != task) free(item->task);
  item->task = task;
  item->is_sealed = item->is_inherited = false;
  if (task->kind != YOKE_TASK_SERIES) return;
  const yoke_series_shape *shape = task->values.data;
  item->series = (yoke_series){.shape = *shape, .path = task->path};
  if (shape->flags & YOKE_SERIES_WHOLE) item->piece_count = item->sealed_rows = 0;
}

yoke_item *yoke_outline_add(yoke_archive *archive, yoke_outline *outline, const yoke_task *task) {
  yoke_task *copy = yoke_task_copy(task);
  yoke_item *item = copy ? find_or_append(outline, copy) : NULL;
  if (!item) yoke_archive_fail(archive, ENOMEM);
  if (item && item->task != copy) {
    const bool keeps_name = task->kind == YOKE_TASK_LINK && strrchr(task->path, '/') == task->path;
    const char *problem = keeps_name ? NULL : objection(item, copy);
    if (problem) yoke_archive_refuse(archive, problem);
    if (problem || keeps_name) item = NULL;
  }
  if (item)
    replace_task(item, copy);
  else
    free(copy);
  return item;
}

static void free_item(void *node) {
  yoke_item *item = node;
  free(item->series.held);
  free(item->pieces);
  free(item->task);
  free(item);
}

void yoke_outline_clear(yoke_outline *outline) {
  tdestroy(outline->by_name, free_item);
  *outline = (yoke_outline){0};
}

void yoke_item_write(yoke_archive *archive, const yoke_item *item) {
  const yoke_task *task = item->task;
  if (task->kind == YOKE_TASK_ATTRIBUTE)
    yoke_entry_attribute(archive, task->path, task->name, &task->values);
  if (task->kind == YOKE_TASK_DATASET) yoke_entry_dataset(archive, task->path, &task->values);
  if (task->kind == YOKE_TASK_LINK) yoke_entry_link(archive, task->path, task->name);
}

void yoke_item_add_piece(yoke_archive *archive, yoke_item *item, yoke_piece piece) {
  if (!piece.rows) return;
  yoke_piece *pieces = realloc(item->pieces, (item->piece_count + 1) * sizeof *pieces);
  if (!pieces) {
    yoke_archive_fail(archive, ENOMEM);
    return;
  }
  item->pieces = pieces;
  pieces[item->piece_count++] = piece;
  item->sealed_rows += piece.rows;
}
