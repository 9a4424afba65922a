// Large writes by all ranks together, where HDF5 is built for MPI.
//
// The first rank lays out the file and writes all that is small, in any build. For a large append
// it closes the file, all ranks open it, write their own rows and close it, and it goes on alone.
#ifndef YOKE_STORE_PARALLEL_H
#define YOKE_STORE_PARALLEL_H

#include "store/file.h"
#include "store/series.h"

#define YOKE_NEVER_COLLECTIVE INT64_MAX

// Refuses a way of writing that this build does not have.
yoke_status yoke_parallel_check(yoke_error *error, yoke_writing writing);

// Collective. From how many bytes on an append is collective, for files beside the first rank's
// `path`, which exists.
yoke_status yoke_parallel_choose(yoke_session *session, yoke_comm *comm, yoke_writing writing,
                                 const char *path, int64_t *threshold);

// Collective. Appends all ranks' rows to a series that is YOKE_SERIES_COLLECTIVE.
// The first rank passes its archive, which gets any rank's failure to write. The others pass NULL,
// and of their series only the shape and the path count.
yoke_status yoke_parallel_append(yoke_session *session, yoke_comm *comm, yoke_archive *archive,
                                 yoke_series *series, const void *rows, int64_t count);

#endif
