#include "store/parallel.h"

#include "comm/world.h"

#include <sys/file.h>
#include <sys/stat.h>

// A smaller append takes less time to stream than the file takes to open on all ranks, and its
// writing overlaps the run.
enum { COLLECTIVE_BYTES = 64 << 20 };

// What the first rank tells the others.
typedef struct invitation {
  yoke_path path;
  uint64_t inode;
  int64_t first_row;
  bool is_open;
} invitation;

#ifdef H5_HAVE_PARALLEL
enum { IS_PARALLEL = true };

static void ask_for_collective(yoke_comm *comm, hid_t access, hid_t transfer) {
  H5Pset_fapl_mpio(access, MPI_Comm_f2c(yoke_comm_native(comm)), MPI_INFO_NULL);
  H5Pset_all_coll_metadata_ops(access, true);
  H5Pset_dxpl_mpio(transfer, H5FD_MPIO_COLLECTIVE);
}
#else
enum { IS_PARALLEL = false };

static void ask_for_collective(yoke_comm *comm, hid_t access, hid_t transfer) {
  (void)comm, (void)access, (void)transfer;
}
#endif

yoke_status yoke_parallel_check(yoke_error *error, yoke_writing writing) {
  if (IS_PARALLEL || writing != YOKE_WRITING_COLLECTIVE) return YOKE_OK;
  return yoke_fail(error, YOKE_BAD_INPUT,
                   "collective writes need a parallel HDF5; build yoke with "
                   "-DYOKE_PARALLEL_HDF5=ON, or leave out --writing");
}

// Another node's disk may have another file of that name.
yoke_status yoke_parallel_choose(yoke_session *session, yoke_comm *comm, yoke_writing writing,
                                 const char *path, int64_t *threshold) {
  *threshold = YOKE_NEVER_COLLECTIVE;
  if (!IS_PARALLEL || writing == YOKE_WRITING_STREAM || yoke_comm_size(comm) == 1) return YOKE_OK;
  invitation first = {0};
  struct stat facts;
  snprintf(first.path.text, sizeof first.path.text, "%s", path);
  if (stat(path, &facts) == 0) first.inode = facts.st_ino;
  YOKE_TRY(yoke_comm_broadcast(comm, 0, &first, sizeof first));
  int32_t is_seen = stat(first.path.text, &facts) == 0 && facts.st_ino == first.inode;
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_MINIMUM, YOKE_INT32, &is_seen, 1));
  if (is_seen) *threshold = writing == YOKE_WRITING_COLLECTIVE ? 1 : COLLECTIVE_BYTES;
  if (is_seen || writing != YOKE_WRITING_COLLECTIVE) return YOKE_OK;
  return yoke_fail(&session->error, YOKE_BAD_INPUT,
                   "not all ranks see %s, so they cannot write it collectively; choose a shared "
                   "file system, or leave out --writing",
                   first.path.text);
}

// The archive's own descriptor keeps the lock that HDF5 gives up.
static invitation lend(yoke_archive *archive, yoke_series *series, int64_t rows) {
  if (archive->failed) return (invitation){0};
  yoke_series_drain(archive, series);
  if (!yoke_series_reserve(archive, series, rows)) return (invitation){0};
  yoke_series_open(archive, series);
  if (archive->failed) return (invitation){0};
  yoke_archive_close(archive);
  if (!archive->is_shared) flock(archive->descriptor, LOCK_EX | LOCK_NB);
  return (invitation){
      .path = archive->path, .first_row = series->rows, .is_open = !archive->failed};
}

static void take_back(yoke_archive *archive, yoke_series *series, int64_t rows) {
  flock(archive->descriptor, LOCK_UN);
  yoke_archive_open(archive, archive->path.text, YOKE_ARCHIVE_UPDATE);
  series->extent = series->rows += rows;
}

typedef struct share {
  const void *rows;
  int64_t before, count, total; // the rows of the lower ranks, this rank's, and all
} share;

// Every rank makes every call, whatever has failed, so that none waits for another in vain.
static void write_share(yoke_archive *attempt, yoke_comm *comm, const invitation *invited,
                        const yoke_series *like, const share *own) {
  H5dont_atexit();
  yoke_archive_watch(attempt);
  const hid_t access = H5Pcreate(H5P_FILE_ACCESS), transfer = H5Pcreate(H5P_DATASET_XFER);
  ask_for_collective(comm, access, transfer);
  attempt->file = H5Fopen(invited->path.text, H5F_ACC_RDWR, access);
  yoke_series series = {.shape = like->shape, .path = like->path};
  yoke_series_find(attempt, &series);
  yoke_series_resize(&series, invited->first_row + own->total);
  yoke_series_write(&series, invited->first_row + own->before, own->count,
                    own->count ? own->rows : "", transfer);
  yoke_series_close(&series);
  H5Pclose(transfer);
  H5Pclose(access);
  yoke_archive_close(attempt);
}

yoke_status yoke_parallel_append(yoke_session *session, yoke_comm *comm, yoke_archive *archive,
                                 yoke_series *series, const void *rows, int64_t count) {
  share own = {.rows = rows, .count = count};
  YOKE_TRY(yoke_comm_count_up(comm, count, &own.before, &own.total));
  invitation invited = archive ? lend(archive, series, own.total) : (invitation){0};
  YOKE_TRY(yoke_comm_broadcast(comm, 0, &invited, sizeof invited));
  if (!invited.is_open) return YOKE_OK;

  yoke_archive attempt = {0};
  write_share(&attempt, comm, &invited, series, &own);
  const yoke_status status = yoke_comm_agree(
      comm,
      attempt.failed ? yoke_fail(&session->error, YOKE_FAILED, "%s", attempt.reason) : YOKE_OK);
  if (archive) take_back(archive, series, own.total);
  if (archive && status != YOKE_OK) yoke_archive_refuse(archive, session->error.message);
  return YOKE_OK;
}
