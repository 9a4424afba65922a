// Queues a kernel, to be run behind a fence and in a shuffled order.
#ifndef YOKE_BACKEND_CHECK_LAUNCH_H
#define YOKE_BACKEND_CHECK_LAUNCH_H

#include "backend/backend.h"

yoke_status check_launch(yoke_device *device, yoke_queue *queue, const yoke_launch *launch);

#endif
