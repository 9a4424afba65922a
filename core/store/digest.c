#include "store/digest.h"

#include "base/write.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <unistd.h>
#include <xxhash.h>

#define LABEL "yoke XXH3 "

typedef struct digest {
  char line[sizeof LABEL + 17]; // with 16 digits and a line feed
} digest;

// Of what follows the block. False, with errno, if that cannot be read.
static bool find_digest(int file, digest *found) {
  XXH3_state_t *state = XXH3_createState();
  if (!state) return false;
  XXH3_64bits_reset(state);
  char piece[1 << 16];
  ssize_t bytes;
  for (off_t offset = YOKE_DIGEST_BLOCK_BYTES;
       (bytes = pread(file, piece, sizeof piece, offset)) > 0; offset += bytes)
    XXH3_64bits_update(state, piece, bytes);
  snprintf(found->line, sizeof found->line, LABEL "%016" PRIx64 "\n", XXH3_64bits_digest(state));
  XXH3_freeState(state);
  return bytes == 0;
}

void yoke_digest_write(yoke_archive *archive) {
  yoke_archive_close(archive);
  if (archive->failed) return;
  digest made;
  if (!find_digest(archive->descriptor, &made) ||
      !yoke_write_all(archive->descriptor, &made, sizeof made))
    yoke_archive_fail(archive, errno);
}

yoke_status yoke_digest_verify(yoke_error *error, const char *path) {
  const int file = open(path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return yoke_fail(error, YOKE_BAD_INPUT, "%s: %s", path, strerror(errno));
  digest kept, present;
  // Without one, a file starts with an empty block or with HDF5's signature.
  const bool has_digest = pread(file, &kept, sizeof kept, 0) == sizeof kept && kept.line[0] &&
                          memcmp(&kept, "\211HDF", 4) != 0;
  yoke_status status = YOKE_OK;
  if (has_digest && !find_digest(file, &present))
    status = yoke_fail(error, YOKE_BAD_INPUT, "%s: %s", path, strerror(errno));
  else if (has_digest && memcmp(&kept, &present, sizeof kept) != 0)
    status = yoke_fail(error, YOKE_BAD_INPUT,
                       "%s is damaged: it has been cut or changed since it was written; restart "
                       "from a sound copy, or start anew with --force",
                       path);
  close(file);
  return status;
}
