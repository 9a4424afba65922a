#include "store/reader.h"

#include "base/arena.h"
#include "store/archive.h"

#include <errno.h>

enum { MAX_ELEMENTS = 1 << 26, MAX_LINKS = 1024 };

struct yoke_reader {
  yoke_error *error;
  const char *path;
  yoke_archive archive;
  yoke_arena results;
};

static void *allocate(size_t bytes, void *context) {
  yoke_reader *reader = context;
  void *memory = yoke_arena_allocate(&reader->results, 1, bytes);
  if (!memory) yoke_archive_fail(&reader->archive, ENOMEM);
  return memory;
}

static yoke_status outcome(const yoke_reader *reader, const char *object) {
  if (!reader->archive.failed) return YOKE_OK;
  return yoke_fail(reader->error, YOKE_BAD_INPUT, "%s: cannot read %s: %s", reader->path, object,
                   reader->archive.reason);
}

static yoke_status open_and_check(yoke_reader *reader) {
  yoke_archive *archive = &reader->archive;
  yoke_archive_open(archive, reader->path, YOKE_ARCHIVE_READ);
  if (archive->failed && archive->error_number == EWOULDBLOCK)
    return yoke_fail(reader->error, YOKE_BAD_INPUT, "%s is still being written", reader->path);
  YOKE_TRY(outcome(reader, "it as HDF5"));
  int version = 0;
  const hid_t attribute = H5Aopen(archive->file, "format_version", H5P_DEFAULT);
  const hid_t space = H5Aget_space(attribute);
  if (H5Sget_simple_extent_npoints(space) == 1) H5Aread(attribute, H5T_NATIVE_INT, &version);
  H5Sclose(space);
  H5Aclose(attribute);
  if (version < 1)
    return yoke_fail(reader->error, YOKE_BAD_INPUT,
                     "%s is no output of yoke: it has no format_version", reader->path);
  if (version > YOKE_FORMAT_VERSION)
    return yoke_fail(reader->error, YOKE_BAD_INPUT,
                     "%s has format_version %d, and this yoke reads up to %d; use a later one",
                     reader->path, version, YOKE_FORMAT_VERSION);
  return YOKE_OK;
}

yoke_status yoke_reader_open(yoke_error *error, const char *path, yoke_reader **reader) {
  yoke_reader *made = yoke_allocate(error, 1, sizeof *made);
  if (!made) return YOKE_FAILED;
  *made = (yoke_reader){.error = error, .path = path, .results.error = error};
  const yoke_status status = open_and_check(made);
  if (status != YOKE_OK) yoke_reader_close(made);
  *reader = status == YOKE_OK ? made : NULL;
  return status;
}

void yoke_reader_close(yoke_reader *reader) {
  yoke_archive_close(&reader->archive);
  yoke_arena_clear(&reader->results);
  free(reader);
}

bool yoke_reader_has(yoke_reader *reader, const char *path) {
  return yoke_archive_has(&reader->archive, path);
}

static char *name_of_dataset(yoke_reader *reader, hid_t group, hsize_t index) {
  const hid_t object = H5Oopen_by_idx(group, ".", H5_INDEX_NAME, H5_ITER_INC, index, H5P_DEFAULT);
  const bool is_dataset = H5Iget_type(object) == H5I_DATASET;
  H5Oclose(object);
  enum { NAME_BYTES = 256 };
  char *name = is_dataset ? allocate(NAME_BYTES, reader) : NULL;
  if (name)
    H5Lget_name_by_idx(group, ".", H5_INDEX_NAME, H5_ITER_INC, index, name, NAME_BYTES,
                       H5P_DEFAULT);
  return name;
}

yoke_status yoke_reader_list(yoke_reader *reader, const char *group, char ***names,
                             int64_t *count) {
  const hid_t opened = H5Gopen2(reader->archive.file, group, H5P_DEFAULT);
  H5G_info_t info = {0};
  H5Gget_info(opened, &info);
  if (info.nlinks > MAX_LINKS)
    yoke_archive_refuse(&reader->archive, "it is over the limit of 1024 members");
  *names = allocate(MAX_LINKS * sizeof **names, reader);
  *count = 0;
  for (hsize_t k = 0; *names && k < info.nlinks && !reader->archive.failed; k++) {
    char *name = name_of_dataset(reader, opened, k);
    if (name) (*names)[(*count)++] = name;
  }
  H5Gclose(opened);
  return outcome(reader, group);
}

static void *read_all(yoke_reader *reader, const char *path, hid_t type, int64_t *count) {
  const hid_t dataset = H5Dopen2(reader->archive.file, path, H5P_DEFAULT);
  const hid_t space = H5Dget_space(dataset), transfer = H5Pcreate(H5P_DATASET_XFER);
  H5Pset_vlen_mem_manager(transfer, allocate, reader, NULL, NULL);
  *count = H5Sget_simple_extent_npoints(space);
  if (*count > MAX_ELEMENTS)
    yoke_archive_refuse(&reader->archive, "it is over the limit of 2^26 elements");
  yoke_archive_require_stored(&reader->archive, dataset);
  void *data = reader->archive.failed ? NULL : allocate(*count * H5Tget_size(type), reader);
  if (data) H5Dread(dataset, type, H5S_ALL, H5S_ALL, transfer, data);
  H5Pclose(transfer);
  H5Sclose(space);
  H5Dclose(dataset);
  return data;
}

yoke_status yoke_reader_texts(yoke_reader *reader, const char *path, char ***texts,
                              int64_t *count) {
  const hid_t type = yoke_archive_text_type();
  *texts = read_all(reader, path, type, count);
  H5Tclose(type);
  for (int64_t k = 0; *texts && k < *count; k++)
    if (!(*texts)[k]) (*texts)[k] = allocate(1, reader);
  return outcome(reader, path);
}

yoke_status yoke_reader_numbers(yoke_reader *reader, const char *path, double **values,
                                int64_t *count) {
  *values = read_all(reader, path, H5T_NATIVE_DOUBLE, count);
  return outcome(reader, path);
}
