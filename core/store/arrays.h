// Whole arrays from the first rank's memory, for the core's own groups. Both are collective.
#ifndef YOKE_STORE_ARRAYS_H
#define YOKE_STORE_ARRAYS_H

#include "base/session.h"

// yoke_dataset_create and one append, laid out for a dataset that will not grow.
yoke_status yoke_store_array(yoke_stage *stage, const yoke_dataset_spec *spec, const void *rows,
                             int64_t count);
// A dataset of texts. A count of 0 stores one as a scalar.
yoke_status yoke_store_text_array(yoke_stage *stage, const char *path, const char *const *texts,
                                  int count);

#endif
