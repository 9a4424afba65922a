#include "store/compare.h"

#include "store/archive.h"

#include <limits.h>
#include <math.h>

typedef struct comparison {
  yoke_error *error;
  const char *stage;
  hid_t other; // the file that is not being walked
  double tolerance;
  yoke_agreement *agreement; // NULL to look only for the names
} comparison;

// A long double holds every 64-bit integer too.
typedef struct contents {
  int rank;
  hsize_t shape[H5S_MAX_RANK], count;
  long double *values;
} contents;

static yoke_status read_contents(yoke_error *error, hid_t dataset, contents *read) {
  const hid_t space = H5Dget_space(dataset);
  read->rank = H5Sget_simple_extent_dims(space, read->shape, NULL);
  read->count = (hsize_t)H5Sget_simple_extent_npoints(space);
  H5Sclose(space);
  read->values = yoke_allocate(error, read->count, sizeof *read->values);
  if (!read->values) return YOKE_FAILED;
  if (H5Dread(dataset, H5T_NATIVE_LDOUBLE, H5S_ALL, H5S_ALL, H5P_DEFAULT, read->values) >= 0)
    return YOKE_OK;
  return yoke_fail(error, YOKE_FAILED, "cannot be read as numbers");
}

static yoke_status compare_contents(comparison *c, const contents *a, const contents *b,
                                    double tolerance) {
  yoke_error *error = c->error;
  if (a->rank != b->rank || memcmp(a->shape, b->shape, sizeof a->shape) != 0)
    return yoke_fail(error, YOKE_FAILED, "differs in shape, with %llu and %llu values",
                     (unsigned long long)a->count, (unsigned long long)b->count);
  long double largest = 0;
  for (hsize_t i = 0; i < a->count; i++)
    if (isfinite(a->values[i])) largest = fmaxl(largest, fabsl(a->values[i]));
  for (hsize_t i = 0; i < a->count; i++) {
    const long double x = a->values[i], y = b->values[i];
    if (x == y || (isnan(x) && isnan(y))) continue;
    c->agreement->first_has_nan = isnan(x);
    if (!(fabsl(x - y) <= tolerance * largest))
      return yoke_fail(error, YOKE_FAILED, "differs at element %llu: %.17Lg and %.17Lg",
                       (unsigned long long)i, x, y);
    c->agreement->widest = fmax(c->agreement->widest, (double)(fabsl(x - y) / largest));
  }
  return YOKE_OK;
}

static yoke_status compare_dataset(comparison *c, hid_t dataset, hid_t twin, double tolerance) {
  contents a = {0}, b = {0};
  yoke_status status = read_contents(c->error, dataset, &a);
  if (status == YOKE_OK) status = read_contents(c->error, twin, &b);
  if (status == YOKE_OK) status = compare_contents(c, &a, &b, tolerance);
  free(a.values);
  free(b.values);
  c->agreement->count++;
  return status;
}

static yoke_status meet_twin(comparison *c, hid_t dataset, const char *path, double tolerance) {
  const hid_t twin = H5Dopen2(c->other, path, H5P_DEFAULT);
  if (twin < 0) return yoke_fail(c->error, YOKE_FAILED, "is in only one of the outputs");
  const yoke_status status = c->agreement ? compare_dataset(c, dataset, twin, tolerance) : YOKE_OK;
  H5Dclose(twin);
  return status;
}

// A positive result ends the walk.
static herr_t visit(hid_t group, const char *name, const H5L_info_t *link, void *context) {
  comparison *c = context;
  if (link->type != H5L_TYPE_HARD) return 0;
  char path[PATH_MAX];
  snprintf(path, sizeof path, "/%s/%s", c->stage, name);
  const hid_t object = H5Oopen(group, name, H5P_DEFAULT);
  yoke_status status = YOKE_OK;
  if (H5Iget_type(object) == H5I_DATASET) {
    const hid_t type = H5Dget_type(object);
    const H5T_class_t kind = H5Tget_class(type);
    if (kind == H5T_FLOAT || kind == H5T_INTEGER)
      status = meet_twin(c, object, path, kind == H5T_FLOAT ? c->tolerance : 0);
    H5Tclose(type);
  }
  H5Oclose(object);
  if (status != YOKE_OK) yoke_error_set(c->error, "%s %s", path, c->error->message);
  return status != YOKE_OK;
}

static yoke_status walk(yoke_archive *archive, comparison *c) {
  yoke_archive_watch(archive);
  if (H5Lexists(archive->file, c->stage, H5P_DEFAULT) == 0) return YOKE_OK;
  const herr_t result =
      H5Lvisit_by_name(archive->file, c->stage, H5_INDEX_NAME, H5_ITER_INC, visit, c, H5P_DEFAULT);
  if (result < 0) yoke_error_set(c->error, "%s: %s", archive->path.text, archive->reason);
  return result ? YOKE_FAILED : YOKE_OK;
}

yoke_status yoke_outputs_compare(yoke_error *error, const char *first, const char *second,
                                 const char *stage, double tolerance, yoke_agreement *agreement) {
  yoke_archive a = {0}, b = {0};
  yoke_archive_open(&a, first, YOKE_ARCHIVE_READ);
  yoke_archive_open(&b, second, YOKE_ARCHIVE_READ);
  comparison forth = {error, stage, b.file, tolerance, agreement};
  comparison back = {error, stage, a.file, tolerance, NULL};
  yoke_status status = walk(&a, &forth);
  if (status == YOKE_OK) status = walk(&b, &back); // for what only the second has
  yoke_archive_close(&b);
  yoke_archive_close(&a);
  return status;
}
