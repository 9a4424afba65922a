#include "store/faults.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

#define REPLACEMENT __attribute__((visibility("default")))

static atomic_llong changes, reservations, fatal_change, first_refusal;

void faults_arm(int64_t kill_at, int64_t full_from) {
  changes = reservations = 0;
  fatal_change = kill_at;
  first_refusal = full_from;
}

void faults_disarm(bool prints) {
  if (prints) printf("%lld %lld\n", changes, reservations);
  faults_arm(0, 0);
}

static void change(void) {
  if (++changes == fatal_change) raise(SIGKILL);
}

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): the library's are reserved.
REPLACEMENT ssize_t pwrite(int descriptor, const void *data, size_t bytes, off_t offset) {
  change();
  return syscall(SYS_pwrite64, descriptor, data, bytes, offset);
}

REPLACEMENT int ftruncate(int descriptor, off_t bytes) {
  change();
  return (int)syscall(SYS_ftruncate, descriptor, bytes);
}

REPLACEMENT int rename(const char *from, const char *to) {
  change();
  return renameat(AT_FDCWD, from, AT_FDCWD, to);
}

REPLACEMENT int unlinkat(int folder, const char *path, int flags) {
  change();
  return (int)syscall(SYS_unlinkat, folder, path, flags);
}

REPLACEMENT int unlink(const char *path) { return unlinkat(AT_FDCWD, path, 0); }

REPLACEMENT int fallocate(int descriptor, int mode, off_t offset, off_t bytes) {
  if (++reservations < first_refusal || !first_refusal)
    return (int)syscall(SYS_fallocate, descriptor, mode, offset, bytes);
  errno = ENOSPC;
  return -1;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)
