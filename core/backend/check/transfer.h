// The queued work that needs no kernel: entries of the back end's table.
#ifndef YOKE_BACKEND_CHECK_TRANSFER_H
#define YOKE_BACKEND_CHECK_TRANSFER_H

#include "backend/backend.h"

yoke_status check_copy(yoke_device *device, yoke_queue *queue, yoke_direction direction, void *to,
                       const void *from, size_t bytes);
yoke_status check_zero(yoke_device *device, yoke_queue *queue, void *memory, size_t bytes);
yoke_status check_gemm(yoke_device *device, yoke_queue *queue, const yoke_gemm *gemm);
yoke_status check_plan_create(yoke_device *device, const yoke_transform *transform,
                              yoke_plan **plan, size_t *workspace_bytes);
yoke_status check_transform(yoke_device *device, yoke_queue *queue,
                            const yoke_transform_call *call);

#endif
