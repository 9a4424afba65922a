#include "store/task.h"

static const void *keep(char **to, const void *from, size_t bytes) {
  if (!bytes) return NULL;
  *to += bytes;
  return memcpy(*to - bytes, from, bytes);
}

yoke_task *yoke_task_copy(const yoke_task *task) {
  const size_t path_bytes = task->path ? strlen(task->path) + 1 : 0;
  const size_t name_bytes = task->name ? strlen(task->name) + 1 : 0;
  yoke_task *copy = malloc(sizeof *copy + task->values.bytes + path_bytes + name_bytes);
  if (!copy) return NULL;
  *copy = *task;
  char *free_space = (char *)(copy + 1);
  copy->values.data = keep(&free_space, task->values.data, task->values.bytes);
  copy->path = keep(&free_space, task->path, path_bytes);
  copy->name = keep(&free_space, task->name, name_bytes);
  return copy;
}
