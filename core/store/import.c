#include "store/import.h"

#include "base/arena.h"
#include "store/peek.h"
#include "store/store.h"

#include <errno.h>

enum { MAX_DIMENSIONS = 3, MAX_UNIT_BYTES = 256 };
// So that a compressed chunk that two reads share is unpacked once. The slots are a prime.
enum { CACHE_BYTES = 64 << 20, CACHE_SLOTS = 10007 };

typedef struct open_dataset {
  yoke_column column; // first, so that each leads to the other
  hid_t id;
  struct open_dataset *next;
} open_dataset;

typedef struct listing {
  const char **paths;
  int count, capacity;
  bool is_made;
} listing;

struct yoke_import {
  yoke_session *session;
  const char *path;
  yoke_archive archive;
  yoke_arena arena;
  open_dataset *datasets;
  listing at_root, everywhere;
};

static void enter(yoke_session *session, yoke_archive *archive) {
  if (archive) archive->failed = false;
  yoke_store_enter(session, archive);
}

static yoke_status outcome(const yoke_import *import, const char *object) {
  if (!import->archive.failed) return YOKE_OK;
  yoke_error *error = &import->session->error;
  if (import->archive.error_number == EWOULDBLOCK)
    return yoke_fail(error, YOKE_BAD_INPUT, "%s is still being written", import->path);
  return yoke_fail(error, YOKE_BAD_INPUT, "%s: cannot read %s: %s", import->path, object,
                   import->archive.reason);
}

bool yoke_import_recognises(yoke_session *session, const char *path) {
  enter(session, NULL);
  const bool has_signature = H5Fis_hdf5(path) > 0;
  yoke_store_leave(session);
  return has_signature;
}

yoke_status yoke_import_open(yoke_session *session, const char *path, yoke_import **import) {
  yoke_import *made = yoke_allocate(&session->error, 1, sizeof *made);
  if (!made) return YOKE_FAILED;
  *made = (yoke_import){.session = session, .path = path, .arena.error = &session->error};
  enter(session, &made->archive);
  yoke_archive_open(&made->archive, path, YOKE_ARCHIVE_READ);
  yoke_store_leave(session);
  const yoke_status status = outcome(made, "it as HDF5");
  if (status != YOKE_OK) yoke_import_close(made);
  *import = status == YOKE_OK ? made : NULL;
  return status;
}

void yoke_import_close(yoke_import *import) {
  enter(import->session, NULL);
  for (const open_dataset *dataset = import->datasets; dataset; dataset = dataset->next)
    H5Dclose(dataset->id);
  yoke_archive_close(&import->archive);
  yoke_store_leave(import->session);
  yoke_arena_clear(&import->arena);
  free(import->at_root.paths);
  free(import->everywhere.paths);
  free(import);
}

// Negative, and no failure, for a group, a broken link or nothing at all.
static hid_t try_dataset(hid_t group, const char *path, hid_t access) {
  hid_t dataset = H5I_INVALID_HID;
  H5E_BEGIN_TRY { dataset = H5Dopen2(group, path, access); }
  H5E_END_TRY
  return dataset;
}

// Gives the shape, or else says why the dataset is no column.
static const char *measure(hid_t dataset, yoke_column *column) {
  const hid_t type = H5Dget_type(dataset), space = H5Dget_space(dataset);
  const H5T_class_t kind = H5Tget_class(type);
  const bool is_single = kind == H5T_FLOAT && H5Tget_size(type) <= sizeof(float);
  hsize_t size[H5S_MAX_RANK] = {0};
  const int dimensions = H5Sget_simple_extent_dims(space, size, NULL);
  H5Sclose(space);
  H5Tclose(type);
  if (kind == H5T_COMPOUND) return "holds records; store each member as a dataset of its own";
  if (kind != H5T_INTEGER && kind != H5T_FLOAT && kind != H5T_ENUM) return "holds no numbers";
  if (dimensions < 1 || dimensions > MAX_DIMENSIONS) return "does not have 1 to 3 dimensions";
  double elements = 1;
  for (int axis = 0; axis < dimensions; axis++) {
    if (axis > 0 && size[axis] == 0) return "has empty rows";
    elements *= size[axis] ? (double)size[axis] : 1;
  }
  if (elements > 0x1p56) return "is larger than any memory";
  *column = (yoke_column){.rows = (int64_t)size[0],
                          .row_shape = {(int64_t)size[1], (int64_t)size[2]},
                          .is_single = is_single};
  return NULL;
}

typedef struct visit {
  yoke_arena *arena;
  listing *list;
} visit;

static herr_t list_link(hid_t group, const char *path, const H5L_info_t *link, void *context) {
  (void)link;
  const visit *visitor = context;
  const hid_t dataset = try_dataset(group, path, H5P_DEFAULT);
  if (dataset < 0) return 0;
  const bool is_column = !measure(dataset, &(yoke_column){0});
  H5Dclose(dataset);
  if (!is_column) return 0;
  listing *list = visitor->list;
  if (list->count == list->capacity) {
    const char **paths = realloc(list->paths, (2 * list->capacity + 16) * sizeof *paths);
    if (!paths) return -1;
    list->paths = paths;
    list->capacity = 2 * list->capacity + 16;
  }
  const char *copy = yoke_arena_print(visitor->arena, "%s", path);
  if (copy) list->paths[list->count++] = copy;
  return copy ? 0 : -1;
}

yoke_status yoke_import_list(yoke_import *import, bool everywhere, const char ***paths,
                             int *count) {
  listing *list = everywhere ? &import->everywhere : &import->at_root;
  if (!list->is_made) {
    visit visitor = {&import->arena, list};
    list->count = 0;
    enter(import->session, &import->archive);
    if (everywhere)
      H5Lvisit(import->archive.file, H5_INDEX_NAME, H5_ITER_INC, list_link, &visitor);
    else
      H5Literate(import->archive.file, H5_INDEX_NAME, H5_ITER_INC, NULL, list_link, &visitor);
    yoke_store_leave(import->session);
    YOKE_TRY(outcome(import, "its contents"));
    list->is_made = true;
  }
  *paths = list->paths;
  *count = list->count;
  return YOKE_OK;
}

bool yoke_import_has(yoke_import *import, const char *path) {
  enter(import->session, NULL);
  const hid_t dataset = try_dataset(import->archive.file, path, H5P_DEFAULT);
  if (dataset >= 0) H5Dclose(dataset);
  yoke_store_leave(import->session);
  return dataset >= 0;
}

void yoke_import_peek(yoke_import *import, const char *path, const char *attribute, char *text,
                      size_t size) {
  enter(import->session, NULL);
  const hid_t dataset = try_dataset(import->archive.file, path, H5P_DEFAULT);
  if (dataset >= 0) {
    yoke_peek(dataset, attribute, text, size);
    H5Dclose(dataset);
  }
  yoke_store_leave(import->session);
}

static yoke_status describe(yoke_import *import, const char *path, open_dataset *dataset) {
  const char *objection = measure(dataset->id, &dataset->column);
  if (!objection) yoke_archive_require_stored(&import->archive, dataset->id);
  char unit[MAX_UNIT_BYTES] = "";
  yoke_peek(dataset->id, "units", unit, sizeof unit);
  YOKE_TRY(outcome(import, path));
  if (objection)
    return yoke_fail(&import->session->error, YOKE_BAD_INPUT, "%s: the dataset '%s' %s",
                     import->path, path, objection);
  dataset->column.name = yoke_arena_print(&import->arena, "%s", path);
  if (*unit) dataset->column.unit = yoke_arena_print(&import->arena, "%s", unit);
  return dataset->column.name && (!*unit || dataset->column.unit) ? YOKE_OK : YOKE_FAILED;
}

static yoke_status add_dataset(yoke_import *import, const char *path) {
  open_dataset *dataset = yoke_arena_allocate(&import->arena, 1, sizeof *dataset);
  if (!dataset) return YOKE_FAILED;
  const hid_t access = H5Pcreate(H5P_DATASET_ACCESS);
  H5Pset_chunk_cache(access, CACHE_SLOTS, CACHE_BYTES, 1);
  dataset->id = H5Dopen2(import->archive.file, path, access);
  H5Pclose(access);
  const yoke_status status = describe(import, path, dataset);
  if (status != YOKE_OK) {
    H5Dclose(dataset->id);
    return status;
  }
  dataset->next = import->datasets;
  import->datasets = dataset;
  return YOKE_OK;
}

yoke_status yoke_import_find(yoke_import *import, const char *path, const yoke_column **column) {
  const open_dataset *dataset = import->datasets;
  while (dataset && strcmp(dataset->column.name, path) != 0) dataset = dataset->next;
  if (!dataset) {
    enter(import->session, &import->archive);
    const yoke_status status = add_dataset(import, path);
    yoke_store_leave(import->session);
    YOKE_TRY(status);
    dataset = import->datasets;
  }
  *column = &dataset->column;
  return YOKE_OK;
}

yoke_status yoke_import_read(yoke_import *import, const yoke_column *column, int64_t first,
                             int64_t rows, yoke_type type, void *values) {
  const hid_t dataset = ((const open_dataset *)column)->id;
  const hsize_t start[MAX_DIMENSIONS] = {first};
  const hsize_t size[MAX_DIMENSIONS] = {rows, column->row_shape[0], column->row_shape[1]};
  enter(import->session, &import->archive);
  // With the same shape on both sides, HDF5 copies whole runs instead of single elements.
  const hid_t in_file = H5Dget_space(dataset);
  const hid_t in_memory = H5Screate_simple(1 + (size[1] > 0) + (size[2] > 0), size, NULL);
  H5Sselect_hyperslab(in_file, H5S_SELECT_SET, start, NULL, size, NULL);
  if (!import->archive.failed)
    H5Dread(dataset, yoke_archive_number_type(type), in_memory, in_file, H5P_DEFAULT, values);
  H5Sclose(in_memory);
  H5Sclose(in_file);
  yoke_store_leave(import->session);
  return outcome(import, column->name);
}

yoke_type yoke_import_type(yoke_import *import, const yoke_column *column) {
  enter(import->session, NULL);
  const hid_t stored = H5Dget_type(((const open_dataset *)column)->id);
  yoke_type type = YOKE_DOUBLE;
  while (type && H5Tequal(stored, yoke_archive_number_type(type)) <= 0) type--;
  H5Tclose(stored);
  yoke_store_leave(import->session);
  return type;
}

yoke_status yoke_import_part(yoke_import *import, const yoke_column *column, int rank, int ranks,
                             int64_t *first, int64_t *rows) {
  const int64_t share = column->rows / ranks, rest = column->rows % ranks;
  *first = rank * share + (rank < rest ? rank : rest);
  *rows = share + (rank < rest);
  const char *path = yoke_arena_print(&import->arena, YOKE_PARTS_GROUP "/%s", column->name);
  if (!path) return YOKE_FAILED;
  const yoke_column *parts = NULL;
  if (yoke_import_has(import, path)) YOKE_TRY(yoke_import_find(import, path, &parts));
  if (!parts || parts->rows != ranks || parts->row_shape[0]) return YOKE_OK;

  int64_t *counts = yoke_allocate(&import->session->error, rank + 1, sizeof *counts);
  if (!counts) return YOKE_FAILED;
  const yoke_status status = yoke_import_read(import, parts, 0, rank + 1, YOKE_INT64, counts);
  *first = 0;
  for (int lower = 0; lower < rank; lower++) *first += counts[lower];
  *rows = counts[rank];
  free(counts);
  return status;
}

yoke_status yoke_import_text(yoke_import *import, const char *path, const char **text) {
  enter(import->session, &import->archive);
  const hid_t dataset = H5Dopen2(import->archive.file, path, H5P_DEFAULT);
  const hid_t type = yoke_archive_text_type(), single = H5Screate(H5S_SCALAR);
  char *stored = NULL;
  H5Dread(dataset, type, single, H5S_ALL, H5P_DEFAULT, &stored);
  *text = yoke_arena_print(&import->arena, "%s", stored ? stored : "");
  H5free_memory(stored);
  H5Sclose(single);
  H5Tclose(type);
  H5Dclose(dataset);
  yoke_store_leave(import->session);
  return *text ? outcome(import, path) : YOKE_FAILED;
}
