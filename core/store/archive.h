// An open HDF5 file. One thread uses it at a time.
//
// HDF5 reports every call that fails to the archive, which keeps the first failure. So a sequence
// of calls needs one look at `failed`, at its end.
#ifndef YOKE_STORE_ARCHIVE_H
#define YOKE_STORE_ARCHIVE_H

#include "base/error.h"

#include <hdf5.h>
#include <limits.h>

enum { YOKE_FORMAT_VERSION = 1 };

typedef enum yoke_archive_mode {
  YOKE_ARCHIVE_READ,
  YOKE_ARCHIVE_CREATE,
  YOKE_ARCHIVE_UPDATE
} yoke_archive_mode;

// A user's path, and what yoke adds to it.
typedef struct yoke_path {
  char text[PATH_MAX + 64];
} yoke_path;

typedef struct yoke_archive {
  yoke_path path;
  hid_t file;
  int descriptor; // of the same file, for what HDF5 cannot do; a reader has none
  bool is_shared; // takes no lock, so that anyone can read it while it is written
  int user_bytes; // that a new file leaves free at its start
  bool failed;
  int error_number; // errno, where the failure came from the system
  char reason[512];
} yoke_archive;

// Directs the failures of this thread's HDF5 calls to the archive, or, for NULL, nowhere.
void yoke_archive_watch(yoke_archive *archive);
void yoke_archive_fail(yoke_archive *archive, int error_number);
void yoke_archive_refuse(yoke_archive *archive, const char *reason);
// Adds to the reason of a failure what it concerns.
void yoke_archive_explain(yoke_archive *archive, const char *subject);
// Takes over the failure of another archive, which is closed, and watches.
void yoke_archive_inherit(yoke_archive *archive, const yoke_archive *other);

// Also watches. Does without a lock where the file system has none.
void yoke_archive_open(yoke_archive *archive, const char *path, yoke_archive_mode mode);
// Opens a new file and its descriptor, in the place of any file of that name.
void yoke_archive_create(yoke_archive *archive, const char *path);
// Closes all that is open in the file, but not the descriptor.
void yoke_archive_close(yoke_archive *archive);

// Sets aside disk space for `bytes` more and for closing the file, since HDF5 does not recover
// from a write that fails. False once the archive has failed.
bool yoke_archive_reserve(yoke_archive *archive, uint64_t bytes);

// False once the archive has failed.
bool yoke_archive_flush(yoke_archive *archive);

// Closes what is still open of the file and its descriptor, with the file on disk and the space
// that was set aside given back.
void yoke_archive_finish(yoke_archive *archive);
// Finishes the file and gives it the name `path`, for good. After a failure, removes it instead.
void yoke_archive_publish(yoke_archive *archive, const char *path);
// Puts the folder that holds `path` on disk.
void yoke_archive_sync_folder(yoke_archive *archive, const char *path);

bool yoke_archive_has(const yoke_archive *archive, const char *path);

// Fails the archive if the dataset's shape claims far more than its file holds, packed or not.
void yoke_archive_require_stored(yoke_archive *archive, hid_t dataset);

// For the caller to close: UTF-8 of any length, and link properties that make missing groups.
hid_t yoke_archive_text_type(void);
hid_t yoke_archive_link_properties(void);

hid_t yoke_archive_number_type(yoke_type type);

#endif
