// Reads a file that yoke has written. Local. What it returns lives until `close`.
#ifndef YOKE_STORE_READER_H
#define YOKE_STORE_READER_H

#include "base/error.h"

typedef struct yoke_reader yoke_reader;

// Refuses a file that is not yoke's, or of a later format.
yoke_status yoke_reader_open(yoke_error *error, const char *path, yoke_reader **reader);
void yoke_reader_close(yoke_reader *reader);

bool yoke_reader_has(yoke_reader *reader, const char *path);
// The names of the datasets directly in a group, in alphabetical order.
yoke_status yoke_reader_list(yoke_reader *reader, const char *group, char ***names, int64_t *count);

// All elements of a dataset, whatever its shape.
yoke_status yoke_reader_texts(yoke_reader *reader, const char *path, char ***texts, int64_t *count);
yoke_status yoke_reader_numbers(yoke_reader *reader, const char *path, double **values,
                                int64_t *count);

#endif
