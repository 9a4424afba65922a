// A plugin's own file. The first rank writes it under another name, a piece at a time, and renames
// it once it is whole and on disk.
#include "store/store.h"
#include "timing/timers.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CHUNK_BYTES = 1 << 20 };

typedef struct export {
  yoke_session *session;
  bool writes; // on the first rank
  const char *path;
  char draft[PATH_MAX + 32];
  yoke_archive archive;

  // Of the entry in hand.
  hid_t dataset;
  yoke_type type;
  int dimensions;
  hsize_t start[2], size[2];
}
export;

static yoke_status outcome(const export *file) {
  if (!file->archive.failed) return YOKE_OK;
  return yoke_fail(&file->session->error, YOKE_FAILED, "cannot write %s: %s", file->path,
                   file->archive.reason);
}

static yoke_status write_rows(void *context, const void *rows, int64_t count) {
  export *file = context;
  if (count == 0 || file->archive.failed) return outcome(file);
  file->size[0] = count;
  const hid_t in_file = H5Dget_space(file->dataset);
  const hid_t in_memory = H5Screate_simple(file->dimensions, file->size, NULL);
  H5Sselect_hyperslab(in_file, H5S_SELECT_SET, file->start, NULL, file->size, NULL);
  H5Dwrite(file->dataset, yoke_archive_number_type(file->type), in_memory, in_file, H5P_DEFAULT,
           rows);
  H5Sclose(in_memory);
  H5Sclose(in_file);
  file->start[0] += count;
  return outcome(file);
}

// With checksums, so that a damaged file is refused when it is read.
static void create_dataset(export *file, const yoke_file_entry *entry, int64_t rows,
                           size_t row_bytes) {
  file->type = entry->type;
  file->dimensions = 1 + (entry->width > 0);
  file->start[0] = 0;
  file->size[0] = rows;
  file->size[1] = entry->width;
  const hsize_t most = CHUNK_BYTES / row_bytes + 1;
  const hsize_t chunk[] = {file->size[0] < most ? file->size[0] : most, entry->width};
  if (!yoke_archive_reserve(&file->archive, (rows + chunk[0]) * row_bytes + rows / 64)) return;
  const hid_t space = H5Screate_simple(file->dimensions, file->size, NULL);
  const hid_t links = yoke_archive_link_properties(), layout = H5Pcreate(H5P_DATASET_CREATE);
  if (rows > 0 && H5Pset_chunk(layout, file->dimensions, chunk) >= 0) H5Pset_fletcher32(layout);
  file->dataset = H5Dcreate2(file->archive.file, entry->path, yoke_archive_number_type(entry->type),
                             space, links, layout, H5P_DEFAULT);
  H5Pclose(layout);
  H5Pclose(links);
  H5Sclose(space);
  const yoke_values unit = yoke_one_text(entry->unit ? entry->unit : "1");
  yoke_entry_attribute(&file->archive, entry->path, "units", &unit);
}

static yoke_status write_entry(export *file, yoke_comm *comm, const yoke_file_entry *entry) {
  if (entry->text) {
    const yoke_values text = yoke_one_text(entry->text);
    if (file->writes && yoke_archive_reserve(&file->archive, text.bytes))
      yoke_entry_dataset(&file->archive, entry->path, &text);
    return yoke_comm_agree(comm, outcome(file));
  }
  const size_t row_bytes = yoke_type_size(entry->type) * (entry->width ? entry->width : 1);
  const int64_t own = entry->partitioned || file->writes ? entry->count : 0;
  int64_t rows = own;
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_SUM, YOKE_INT64, &rows, 1));
  file->dataset = H5I_INVALID_HID;
  if (file->writes) create_dataset(file, entry, rows, row_bytes);
  const yoke_status status = yoke_comm_funnel(comm, row_bytes, entry->rows, own, write_rows, file);
  if (file->dataset >= 0) H5Dclose(file->dataset);
  return status == YOKE_OK ? yoke_comm_agree(comm, outcome(file)) : status;
}

static void open_draft(export *file) {
  yoke_archive *archive = &file->archive;
  struct stat facts;
  snprintf(file->draft, sizeof file->draft, "%s.%ld.part", file->path, (long)getpid());
  if (stat(file->path, &facts) == 0 && !S_ISREG(facts.st_mode)) {
    yoke_archive_fail(archive, EEXIST); // a rename would replace a device or a pipe
    return;
  }
  archive->descriptor = open(file->draft, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
  if (archive->descriptor < 0) yoke_archive_fail(archive, errno);
  if (yoke_archive_reserve(archive, 0))
    yoke_archive_open(archive, file->draft, YOKE_ARCHIVE_CREATE);
}

static yoke_status close_draft(export *file, yoke_status status) {
  yoke_archive *archive = &file->archive;
  yoke_archive_close(archive);
  if (archive->descriptor < 0) return status;
  if (fsync(archive->descriptor)) yoke_archive_fail(archive, errno);
  yoke_archive_release(archive);
  if (status == YOKE_OK && !archive->failed && rename(file->draft, file->path))
    yoke_archive_fail(archive, errno);
  if (status == YOKE_OK) status = outcome(file);
  if (status != YOKE_OK) unlink(file->draft);
  return status;
}

yoke_status yoke_store_file(yoke_stage *stage, const char *path, const yoke_file_entry *entries,
                            int count) {
  yoke_session *session = stage->session;
  const double start = yoke_timers_now(session->timers);
  export file = {.session = session,
                 .writes = yoke_comm_rank(stage->comm) == 0,
                 .path = path,
                 .archive.descriptor = -1};
  // Not every build of HDF5 is thread-safe.
  yoke_writer *writer = session->store ? session->store->writer : NULL;
  if (writer) yoke_writer_pause(writer);
  if (file.writes) open_draft(&file);
  yoke_status status = yoke_comm_agree(stage->comm, outcome(&file));
  for (int k = 0; k < count && status == YOKE_OK; k++)
    status = write_entry(&file, stage->comm, &entries[k]);
  if (file.writes) status = close_draft(&file, status);
  if (writer) yoke_writer_resume(writer);
  yoke_timers_charge(session->timers, YOKE_COST_IO, start, 0);
  return yoke_comm_agree(stage->comm, status);
}
