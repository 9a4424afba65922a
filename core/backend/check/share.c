// The memory is a file without a name, which others open through /proc. As on a GPU, they can do so
// only on the same node, and only while its owner has it. Each holds a lock on it, by which the
// owner finds out that it frees the memory too soon.
#include "backend/check/share.h"

#include "backend/check/device.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

typedef struct handle {
  int process, file;
  ino_t inode;
  size_t bytes;
} handle;

_Static_assert(sizeof(handle) <= sizeof(yoke_share), "a handle fits a share");

static yoke_status give_up(yoke_device *device, int file, const char *action) {
  yoke_error_set(device->error, "cannot %s: %s", action, strerror(errno));
  if (file >= 0) close(file);
  return YOKE_FAILED;
}

yoke_status check_share_create(yoke_device *device, size_t *bytes, void **memory,
                               yoke_share *share) {
  *bytes = check_whole_pages(*bytes);
  const int file = memfd_create("yoke", MFD_CLOEXEC);
  struct stat facts;
  if (file < 0 || ftruncate(file, (off_t)*bytes) != 0 || fstat(file, &facts) != 0)
    return give_up(device, file, "offer device memory to other ranks");
  YOKE_TRY(check_block_map(device->error, &device->blocks, file, *bytes, memory));
  check_poison(device->blocks->back, *bytes);
  memcpy(share, &(handle){getpid(), file, facts.st_ino, *bytes}, sizeof(handle));
  return YOKE_OK;
}

yoke_status check_share_destroy(yoke_device *device, void *memory) {
  const check_block *block = device->blocks;
  while (block && block->front != memory) block = block->next;
  const bool is_unused = block && flock(block->file, LOCK_EX | LOCK_NB) == 0;
  check_block_destroy(&device->blocks, memory);
  if (is_unused) return YOKE_OK;
  return yoke_fail(device->error, YOKE_FAILED,
                   "device memory is freed while another rank has it open");
}

yoke_status check_share_open(yoke_device *device, const yoke_share *share, void **memory) {
  handle theirs;
  memcpy(&theirs, share, sizeof theirs);
  char path[64];
  snprintf(path, sizeof path, "/proc/%d/fd/%d", theirs.process, theirs.file);
  const int file = open(path, O_RDWR | O_CLOEXEC);
  struct stat facts;
  errno = file < 0 ? errno : ESTALE; // for a number that has passed to another file
  if (file < 0 || fstat(file, &facts) != 0 || facts.st_ino != theirs.inode ||
      flock(file, LOCK_SH | LOCK_NB) != 0)
    return give_up(device, file, "open another rank's device memory");
  return check_block_map(device->error, &device->blocks, file, theirs.bytes, memory);
}

void check_share_close(yoke_device *device, void *memory) {
  check_block_destroy(&device->blocks, memory);
}
