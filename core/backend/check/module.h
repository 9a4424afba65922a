// Loaded programs, their kernels and their tables.
#ifndef YOKE_BACKEND_CHECK_MODULE_H
#define YOKE_BACKEND_CHECK_MODULE_H

#include "backend/host/host.h"

// Entries of the back end's table.
yoke_status check_module_load(yoke_device *device, const yoke_binary *binary, yoke_module **module);
void check_module_unload(yoke_device *device, yoke_module *module);
yoke_status check_module_kernel(yoke_device *device, yoke_module *module, const char *name,
                                yoke_kernel **kernel);
yoke_status check_module_table(yoke_device *device, yoke_queue *queue, yoke_module *module,
                               const char *name, const void *values, size_t bytes);

#endif
