// Writes an HDF5 file apart from the run's, entry by entry; "store/import.h" reads it.
// All but the last two are collective over the ranks that opened it, and fail on all of them alike.
#ifndef YOKE_STORE_EXPORT_H
#define YOKE_STORE_EXPORT_H

#include "base/session.h"

typedef struct yoke_export yoke_export;

// The file is PATH.part until `close`, so only one job may write a path. `path` is not copied.
yoke_status yoke_export_open(yoke_session *session, yoke_comm *comm, const char *path,
                             yoke_export **file);
// Numbers get checksums. Of partitioned rows, the file also keeps how many each rank had, for
// yoke_import_part. The rows are not needed after the call.
yoke_status yoke_export_add(yoke_export *file, const yoke_file_entry *entry);
// Where `status` is YOKE_OK on all ranks, syncs the file, renames it and syncs its folder. Unless
// it was written collectively, the file has a digest for yoke_export_verify.
// Otherwise, and after a failure, PATH stays as it was. Frees `file`.
yoke_status yoke_export_close(yoke_export *file, yoke_status status);

// Local. Refuses such a file if it has been cut or changed.
yoke_status yoke_export_verify(yoke_session *session, const char *path);
// Local. Removes such a file, and what a killed job left of its successor.
void yoke_export_remove(const char *path);

#endif
