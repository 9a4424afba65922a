// Reads the numeric datasets of any HDF5 file, also while the run's own is being written.
// Local. What it returns lives until `close`.
#ifndef YOKE_STORE_IMPORT_H
#define YOKE_STORE_IMPORT_H

#include "base/session.h"

typedef struct yoke_import yoke_import;

// By the file's signature.
bool yoke_import_recognises(yoke_session *session, const char *path);

// `path` is not copied.
yoke_status yoke_import_open(yoke_session *session, const char *path, yoke_import **import);
void yoke_import_close(yoke_import *import);

// The paths of the datasets that `find` accepts, at the root or in all groups.
yoke_status yoke_import_list(yoke_import *import, bool everywhere, const char ***paths, int *count);
// Whether there is a dataset of any kind.
bool yoke_import_has(yoke_import *import, const char *path);
// Refuses all but numbers in one to three dimensions.
yoke_status yoke_import_find(yoke_import *import, const char *path, const yoke_column **column);
yoke_status yoke_import_read(yoke_import *import, const yoke_column *column, int64_t first,
                             int64_t rows, yoke_type type, void *values);
// The type in which the file holds a column, or 0 if yoke has no such type.
yoke_type yoke_import_type(yoke_import *import, const yoke_column *column);
// The rows for one of `ranks` ranks: its own, where as many ranks wrote the column with
// yoke_export_add, and else an even share.
yoke_status yoke_import_part(yoke_import *import, const yoke_column *column, int rank, int ranks,
                             int64_t *first, int64_t *rows);
// A dataset that is one text of variable length.
yoke_status yoke_import_text(yoke_import *import, const char *path, const char **text);
// As yoke_table_peek, but leaves `text` alone where there is nothing.
void yoke_import_peek(yoke_import *import, const char *path, const char *attribute, char *text,
                      size_t size);

#endif
