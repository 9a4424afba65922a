#include "store/peek.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

// An attribute can only be read whole, so one of several values is passed over.
static bool read_first(hid_t object, hid_t memory_type, void *value) {
  const bool is_attribute = H5Iget_type(object) == H5I_ATTR;
  const hid_t space = is_attribute ? H5Aget_space(object) : H5Dget_space(object);
  const hid_t single = H5Screate(H5S_SCALAR);
  const hssize_t count = H5Sget_simple_extent_npoints(space);
  herr_t outcome = -1;
  if (is_attribute && count == 1) outcome = H5Aread(object, memory_type, value);
  if (!is_attribute && count >= 1) {
    if (count > 1) H5Sselect_elements(space, H5S_SELECT_SET, 1, (const hsize_t[H5S_MAX_RANK]){0});
    outcome = H5Dread(object, memory_type, single, space, H5P_DEFAULT, value);
  }
  H5Sclose(single);
  H5Sclose(space);
  return outcome >= 0;
}

static void print_first(hid_t object, hid_t type, char *text, size_t size) {
  if (H5Tget_class(type) != H5T_STRING) {
    double number;
    if (read_first(object, H5T_NATIVE_DOUBLE, &number)) snprintf(text, size, "%.17g", number);
  } else if (H5Tis_variable_str(type) > 0) {
    char *stored = NULL;
    if (read_first(object, type, &stored) && stored) snprintf(text, size, "%s", stored);
    H5free_memory(stored);
  } else {
    const hid_t terminated = H5Tcopy(type);
    if (H5Tset_size(terminated, size) >= 0 && H5Tset_strpad(terminated, H5T_STR_NULLTERM) >= 0)
      read_first(object, terminated, text);
    H5Tclose(terminated);
  }
}

void yoke_peek(hid_t dataset, const char *attribute, char *text, size_t size) {
  H5E_BEGIN_TRY {
    const hid_t object = attribute ? H5Aopen(dataset, attribute, H5P_DEFAULT) : dataset;
    if (object >= 0) {
      const hid_t type = attribute ? H5Aget_type(object) : H5Dget_type(object);
      print_first(object, type, text, size);
      H5Tclose(type);
      if (attribute) H5Aclose(object);
    }
  }
  H5E_END_TRY
}
