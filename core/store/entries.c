#include "store/entries.h"

#include <errno.h>

// Values as HDF5 wants them.
typedef struct described {
  hid_t type, space;
  const char **texts;
  const void *data;
} described;

static described describe(yoke_archive *archive, const yoke_values *values) {
  const bool is_scalar = !values->count && values->bytes;
  const hsize_t count = is_scalar ? 1 : values->count;
  described result = {.space =
                          is_scalar ? H5Screate(H5S_SCALAR) : H5Screate_simple(1, &count, NULL),
                      .data = values->data};
  if (values->type != YOKE_TEXTS) {
    result.type = H5Tcopy(yoke_archive_number_type(values->type));
    return result;
  }
  result.type = yoke_archive_text_type();
  result.data = result.texts = calloc(count + 1, sizeof *result.texts);
  if (!result.texts) yoke_archive_fail(archive, ENOMEM);
  const char *text = values->data;
  for (hsize_t k = 0; result.texts && k < count; k++, text += strlen(text) + 1)
    result.texts[k] = text;
  return result;
}

static void release(described *values) {
  H5Tclose(values->type);
  H5Sclose(values->space);
  free(values->texts);
}

static hid_t open_or_make_group(yoke_archive *archive, const char *path) {
  if (yoke_archive_has(archive, path)) return H5Oopen(archive->file, path, H5P_DEFAULT);
  const hid_t links = yoke_archive_link_properties();
  const hid_t group = H5Gcreate2(archive->file, path, links, H5P_DEFAULT, H5P_DEFAULT);
  H5Pclose(links);
  return group;
}

void yoke_entry_attribute(yoke_archive *archive, const char *path, const char *name,
                          const yoke_values *values) {
  const hid_t owner = open_or_make_group(archive, path);
  if (H5Aexists(owner, name) > 0) H5Adelete(owner, name);
  described content = describe(archive, values);
  const hid_t attribute =
      H5Acreate2(owner, name, content.type, content.space, H5P_DEFAULT, H5P_DEFAULT);
  if (values->bytes) H5Awrite(attribute, content.type, content.data);
  H5Aclose(attribute);
  release(&content);
  H5Oclose(owner);
}

void yoke_entry_dataset(yoke_archive *archive, const char *path, const yoke_values *values) {
  if (yoke_archive_has(archive, path)) H5Ldelete(archive->file, path, H5P_DEFAULT);
  described content = describe(archive, values);
  const hid_t links = yoke_archive_link_properties();
  const hid_t dataset =
      H5Dcreate2(archive->file, path, content.type, content.space, links, H5P_DEFAULT, H5P_DEFAULT);
  if (values->bytes) H5Dwrite(dataset, content.type, H5S_ALL, H5S_ALL, H5P_DEFAULT, content.data);
  H5Dclose(dataset);
  H5Pclose(links);
  release(&content);
}

void yoke_entry_link(yoke_archive *archive, const char *path, const char *target) {
  if (strrchr(path, '/') == path && yoke_archive_has(archive, path)) return;
  const hid_t links = yoke_archive_link_properties();
  H5Lcreate_hard(archive->file, target, archive->file, path, links, H5P_DEFAULT);
  H5Pclose(links);
}
