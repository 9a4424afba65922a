// What exchanges between the ranks of a node need: memory that other processes can open.
#include "backend/gpu/gpu.h"

#include <string.h>

// The runtime carves smaller allocations out of blocks of this size, and shares whole blocks.
enum { SHARED_BLOCK_BYTES = 2 << 20 };

_Static_assert(sizeof(GPU(IpcMemHandle_t)) <= sizeof(yoke_share), "a handle fits a share");

yoke_status yoke_gpu_share_create(yoke_device *device, size_t *bytes, void **memory,
                                  yoke_share *share) {
  *bytes = (*bytes + SHARED_BLOCK_BYTES - 1) / SHARED_BLOCK_BYTES * SHARED_BLOCK_BYTES;
  YOKE_TRY(yoke_gpu_allocate(device, YOKE_MEMORY_DEVICE, *bytes, memory));
  GPU(IpcMemHandle_t) handle;
  const yoke_status status = yoke_gpu_check(device->error, GPU(IpcGetMemHandle)(&handle, *memory),
                                            "offer GPU memory to other ranks");
  if (status == YOKE_OK)
    memcpy(share, &handle, sizeof handle);
  else
    yoke_gpu_release(device, YOKE_MEMORY_DEVICE, *memory);
  return status;
}

yoke_status yoke_gpu_share_destroy(yoke_device *device, void *memory) {
  return yoke_gpu_check(device->error, GPU(Free)(memory), "free shared GPU memory");
}

yoke_status yoke_gpu_share_open(yoke_device *device, const yoke_share *share, void **memory) {
  GPU(IpcMemHandle_t) handle;
  memcpy(&handle, share, sizeof handle);
  return yoke_gpu_check(device->error,
                        GPU(IpcOpenMemHandle)(memory, handle, GPU(IpcMemLazyEnablePeerAccess)),
                        "open another rank's GPU memory");
}

void yoke_gpu_share_close(yoke_device *device, void *memory) {
  (void)device;
  (void)GPU(IpcCloseMemHandle)(memory);
}

// A copy within a card may run as a kernel, and would then queue behind all teams of a long one.
yoke_status yoke_gpu_queue_create_urgent(yoke_device *device, yoke_queue **queue) {
  int least = 0, greatest = 0;
  GPU(Stream_t) stream = NULL;
  GPU(Error_t) result = GPU(DeviceGetStreamPriorityRange)(&least, &greatest);
  if (result == GPU(Success))
    result = GPU(StreamCreateWithPriority)(&stream, GPU(StreamNonBlocking), greatest);
  *queue = (yoke_queue *)stream;
  return yoke_gpu_check(device->error, result, "create a stream");
}
