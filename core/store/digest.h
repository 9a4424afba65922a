// A digest of all of a file's bytes, in the block that HDF5 leaves to its user at the start.
// HDF5 has no checksums for its own records or for texts, and may crash on damaged ones.
#ifndef YOKE_STORE_DIGEST_H
#define YOKE_STORE_DIGEST_H

#include "store/archive.h"

enum { YOKE_DIGEST_BLOCK_BYTES = 512 };

// Closes a file that was created with `user_bytes` for the block. Its descriptor, which nothing has
// moved from the start, stays open.
void yoke_digest_write(yoke_archive *archive);
// Refuses a file that differs from its digest. One that has none passes.
yoke_status yoke_digest_verify(yoke_error *error, const char *path);

#endif
