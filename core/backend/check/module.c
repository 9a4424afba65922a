#include "backend/check/module.h"

#include "backend/check/device.h"
#include "backend/check/queue.h"

typedef struct table_work {
  check_work work;
  void *table;
  size_t bytes;
  char values[];
} table_work;

yoke_status check_module_load(yoke_device *device, const yoke_binary *binary,
                              yoke_module **module) {
  return yoke_host_load(device->error, binary, module);
}

void check_module_unload(yoke_device *device, yoke_module *module) {
  check_queues_finish(device);
  yoke_host_unload(module);
}

yoke_status check_module_kernel(yoke_device *device, yoke_module *module, const char *name,
                                yoke_kernel **kernel) {
  return yoke_host_find_kernel(device->error, module, name, "yoke_check", kernel);
}

static yoke_status run_table(yoke_device *device, check_work *work) {
  (void)device;
  const table_work *fill = (table_work *)work;
  memcpy(fill->table, fill->values, fill->bytes);
  return YOKE_OK;
}

yoke_status check_module_table(yoke_device *device, yoke_queue *queue, yoke_module *module,
                               const char *name, const void *values, size_t bytes) {
  void *table;
  YOKE_TRY(yoke_host_find_table(device->error, module, name, bytes, &table));
  table_work *fill = check_queue_add(device, queue, sizeof *fill + bytes, run_table);
  if (!fill) return YOKE_FAILED;
  fill->table = table;
  fill->bytes = bytes;
  if (bytes) memcpy(fill->values, values, bytes);
  return YOKE_OK;
}
