#include "store/archive.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <sys/file.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

// Room for HDF5's own records, and for the status that is written last.
enum { SPARE_BYTES = 256 << 10 };
// The kernel's own "not supported", which Lustre and Cray's DVS let through.
enum { KERNEL_ENOTSUPP = 524 };

void yoke_archive_refuse(yoke_archive *archive, const char *reason) {
  if (archive->failed) return;
  archive->failed = true;
  archive->error_number = 0;
  snprintf(archive->reason, sizeof archive->reason, "%s", reason);
}

void yoke_archive_fail(yoke_archive *archive, int error_number) {
  if (archive->failed) return;
  yoke_archive_refuse(archive, strerror(error_number));
  archive->error_number = error_number;
}

void yoke_archive_explain(yoke_archive *archive, const char *subject) {
  const size_t length = strlen(archive->reason);
  snprintf(archive->reason + length, sizeof archive->reason - length, " (%s)", subject);
}

void yoke_archive_inherit(yoke_archive *archive, const yoke_archive *other) {
  if (other->failed) yoke_archive_refuse(archive, other->reason);
  yoke_archive_watch(archive);
}

// HDF5 passes errno on only as part of its text.
static herr_t keep_innermost(unsigned depth, const H5E_error2_t *entry, void *context) {
  static const char marker[] = "errno = ";
  yoke_archive *archive = context;
  if (depth > 0) return 0;
  const char *number = strstr(entry->desc, marker);
  if (number)
    yoke_archive_fail(archive, (int)strtol(number + strlen(marker), NULL, 10));
  else
    yoke_archive_refuse(archive, entry->desc);
  return 0;
}

static herr_t note_failure(hid_t stack, void *context) {
  yoke_archive *archive = context;
  if (!archive->failed) H5Ewalk2(stack, H5E_WALK_UPWARD, keep_innermost, archive);
  yoke_archive_fail(archive, EIO);
  return 0;
}

void yoke_archive_watch(yoke_archive *archive) {
  H5Eset_auto2(H5E_DEFAULT, archive ? note_failure : NULL, archive);
}

// HDF5_USE_FILE_LOCKING has the last word on `locked`.
static void try_to_open(yoke_archive *archive, const char *path, yoke_archive_mode mode,
                        bool locked) {
  archive->failed = false;
  const hid_t access = H5Pcreate(H5P_FILE_ACCESS);
  H5Pset_file_locking(access, locked, false);
  H5Pset_fclose_degree(access, H5F_CLOSE_STRONG);
  // Without a cache of chunks, rows take their disk space when they are written.
  H5Pset_cache(access, 0, 0, 0, 0);
  if (mode == YOKE_ARCHIVE_CREATE) {
    const hid_t creation = H5Pcreate(H5P_FILE_CREATE);
    H5Pset_userblock(creation, archive->user_bytes);
    archive->file = H5Fcreate(path, H5F_ACC_TRUNC, creation, access);
    H5Pclose(creation);
  } else {
    archive->file =
        H5Fopen(path, mode == YOKE_ARCHIVE_READ ? H5F_ACC_RDONLY : H5F_ACC_RDWR, access);
  }
  H5Pclose(access);
}

static void unlock(const yoke_archive *archive) {
  void *descriptor = NULL;
  if (H5Fget_vfd_handle(archive->file, H5P_DEFAULT, &descriptor) >= 0)
    flock(*(int *)descriptor, LOCK_UN);
}

// A file is updated only by the run that has just closed it, so a lock on it is a reader's.
void yoke_archive_open(yoke_archive *archive, const char *path, yoke_archive_mode mode) {
  // HDF5's exit handler crashes on a file that could not be closed.
  H5dont_atexit();
  yoke_archive_watch(archive);
  if (path != archive->path.text)
    snprintf(archive->path.text, sizeof archive->path.text, "%s", path);
  try_to_open(archive, path, mode, !archive->is_shared);
  const int why = archive->failed ? archive->error_number : 0;
  if (why == ENOLCK || why == ENOSYS || why == EOPNOTSUPP || why == KERNEL_ENOTSUPP ||
      (why == EWOULDBLOCK && mode == YOKE_ARCHIVE_UPDATE))
    try_to_open(archive, path, mode, false);
  if (archive->is_shared && !archive->failed) unlock(archive);
}

void yoke_archive_create(yoke_archive *archive, const char *path) {
  snprintf(archive->path.text, sizeof archive->path.text, "%s", path);
  unlink(path);
  archive->descriptor = open(path, O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (archive->descriptor < 0) yoke_archive_fail(archive, errno);
  if (yoke_archive_reserve(archive, 0)) yoke_archive_open(archive, path, YOKE_ARCHIVE_CREATE);
}

void yoke_archive_close(yoke_archive *archive) {
  if (archive->file > 0) H5Fclose(archive->file);
  archive->file = H5I_INVALID_HID;
  yoke_archive_watch(NULL);
}

bool yoke_archive_reserve(yoke_archive *archive, uint64_t bytes) {
  hsize_t size = 0;
  if (archive->failed || (archive->file > 0 && H5Fget_filesize(archive->file, &size) < 0))
    return false;
  bytes += SPARE_BYTES;
  struct rlimit limit;
  if (getrlimit(RLIMIT_FSIZE, &limit) == 0 && size + bytes > limit.rlim_cur)
    yoke_archive_fail(archive, EFBIG);
  else if (fallocate(archive->descriptor, FALLOC_FL_KEEP_SIZE, (off_t)size, (off_t)bytes) &&
           (errno == ENOSPC || errno == EDQUOT || errno == EFBIG))
    yoke_archive_fail(archive, errno); // any other error says that space cannot be reserved here
  return !archive->failed;
}

// HDF5 records the file's new length before it extends the file, and cannot open it in between.
bool yoke_archive_flush(yoke_archive *archive) {
  hsize_t size = 0;
  struct stat file;
  if (archive->failed || H5Fget_filesize(archive->file, &size) < 0) return false;
  if (fstat(archive->descriptor, &file) ||
      (file.st_size < (off_t)size && ftruncate(archive->descriptor, (off_t)size)))
    yoke_archive_fail(archive, errno);
  return !archive->failed && H5Fflush(archive->file, H5F_SCOPE_LOCAL) >= 0;
}

// Cutting the file to its own size frees what lies behind it.
void yoke_archive_finish(yoke_archive *archive) {
  yoke_archive_close(archive);
  if (archive->descriptor < 0) return;
  struct stat file;
  if (fstat(archive->descriptor, &file) || ftruncate(archive->descriptor, file.st_size) ||
      fsync(archive->descriptor))
    yoke_archive_fail(archive, errno);
  if (close(archive->descriptor)) yoke_archive_fail(archive, errno);
  archive->descriptor = -1;
}

void yoke_archive_publish(yoke_archive *archive, const char *path) {
  yoke_archive_finish(archive);
  if (!archive->failed && rename(archive->path.text, path)) yoke_archive_fail(archive, errno);
  if (archive->failed)
    unlink(archive->path.text);
  else
    yoke_archive_sync_folder(archive, path);
}

// One that cannot be opened may still be written to, and some file systems cannot sync any.
void yoke_archive_sync_folder(yoke_archive *archive, const char *path) {
  yoke_path copy;
  snprintf(copy.text, sizeof copy.text, "%s", path);
  const int folder = open(dirname(copy.text), O_RDONLY | O_CLOEXEC);
  if (folder < 0) return;
  if (fsync(folder) && errno != EINVAL) yoke_archive_fail(archive, errno);
  close(folder);
}

bool yoke_archive_has(const yoke_archive *archive, const char *path) {
  htri_t exists = 0;
  // It is an error to HDF5 if a group on the way is missing too.
  H5E_BEGIN_TRY { exists = H5Lexists(archive->file, path, H5P_DEFAULT); }
  H5E_END_TRY
  return exists > 0;
}

void yoke_archive_require_stored(yoke_archive *archive, hid_t dataset) {
  enum { FREELY_CLAIMED_BYTES = 64 << 20, MAX_PACKING = 4096 };
  const hid_t space = H5Dget_space(dataset), type = H5Dget_type(dataset);
  const hid_t creation = H5Dget_create_plist(dataset);
  const double claimed = (double)H5Sget_simple_extent_npoints(space) * (double)H5Tget_size(type);
  const bool lies_elsewhere =
      H5Pget_layout(creation) == H5D_VIRTUAL || H5Pget_external_count(creation) > 0;
  H5Pclose(creation);
  H5Tclose(type);
  H5Sclose(space);
  if (claimed <= FREELY_CLAIMED_BYTES || lies_elsewhere) return;
  const double stored = (double)H5Dget_storage_size(dataset);
  if (claimed <= FREELY_CLAIMED_BYTES + MAX_PACKING * stored) return;
  char reason[160];
  snprintf(reason, sizeof reason,
           "its shape claims %.3g bytes, and the file holds %.3g of it; was it ever written?",
           claimed, stored);
  yoke_archive_refuse(archive, reason);
}

hid_t yoke_archive_text_type(void) {
  const hid_t type = H5Tcopy(H5T_C_S1);
  H5Tset_size(type, H5T_VARIABLE);
  H5Tset_cset(type, H5T_CSET_UTF8);
  return type;
}

hid_t yoke_archive_link_properties(void) {
  const hid_t properties = H5Pcreate(H5P_LINK_CREATE);
  H5Pset_create_intermediate_group(properties, 1);
  H5Pset_char_encoding(properties, H5T_CSET_UTF8);
  return properties;
}

hid_t yoke_archive_number_type(yoke_type type) {
  switch (type) {
  case YOKE_BYTE: return H5T_NATIVE_UINT8;
  case YOKE_INT32: return H5T_NATIVE_INT32;
  case YOKE_UINT32: return H5T_NATIVE_UINT32;
  case YOKE_INT64: return H5T_NATIVE_INT64;
  case YOKE_UINT64: return H5T_NATIVE_UINT64;
  case YOKE_FLOAT: return H5T_NATIVE_FLOAT;
  case YOKE_DOUBLE: return H5T_NATIVE_DOUBLE;
  }
  return H5I_INVALID_HID;
}
