#include "backend/check/module.h"

#include "backend/check/device.h"
#include "backend/check/queue.h"

#include <dlfcn.h>

struct yoke_module {
  yoke_host_library library;
  yoke_kernel *kernels;
};

typedef struct table_work {
  check_work work;
  void *table;
  size_t bytes;
  char values[];
} table_work;

yoke_status check_module_load(yoke_device *device, const yoke_binary *binary,
                              yoke_module **module) {
  yoke_host_library library;
  YOKE_TRY(yoke_host_load(device->error, binary, &library));
  *module = yoke_allocate(device->error, 1, sizeof **module);
  if (!*module) {
    yoke_host_unload(&library);
    return YOKE_FAILED;
  }
  (*module)->library = library;
  return YOKE_OK;
}

void check_module_unload(yoke_device *device, yoke_module *module) {
  check_queues_finish(device);
  while (module->kernels) {
    yoke_kernel *kernel = module->kernels;
    module->kernels = kernel->next;
    free(kernel);
  }
  yoke_host_unload(&module->library);
  free(module);
}

yoke_status check_module_kernel(yoke_device *device, yoke_module *module, const char *name,
                                yoke_kernel **kernel) {
  const yoke_entry *entry;
  YOKE_TRY(yoke_host_find_entry(device->error, &module->library, name, &entry));
  const size_t name_bytes = strlen(name) + 1;
  yoke_kernel *made = *kernel = yoke_allocate(device->error, 1, sizeof *made + name_bytes);
  if (!made) return YOKE_FAILED;
  *made = (yoke_kernel){module->kernels, entry, dlsym(module->library.handle, "yoke_check")};
  memcpy(made->name, name, name_bytes);
  module->kernels = made;
  return YOKE_OK;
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
  YOKE_TRY(yoke_host_find_table(device->error, &module->library, name, bytes, &table));
  table_work *fill = check_queue_add(device, queue, sizeof *fill + bytes, run_table);
  if (!fill) return YOKE_FAILED;
  fill->table = table;
  fill->bytes = bytes;
  if (bytes) memcpy(fill->values, values, bytes);
  return YOKE_OK;
}
