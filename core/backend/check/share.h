// Device memory that the processes of a node share: entries of the back end's table.
#ifndef YOKE_BACKEND_CHECK_SHARE_H
#define YOKE_BACKEND_CHECK_SHARE_H

#include "backend/backend.h"

yoke_status check_share_create(yoke_device *device, size_t *bytes, void **memory,
                               yoke_share *share);
yoke_status check_share_destroy(yoke_device *device, void *memory);
yoke_status check_share_open(yoke_device *device, const yoke_share *share, void **memory);
void check_share_close(yoke_device *device, void *memory);

#endif
