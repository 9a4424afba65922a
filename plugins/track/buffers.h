// The buffers through which `track` takes hits from other stages and hands tracks to them.
#ifndef TRACK_BUFFERS_H
#define TRACK_BUFFERS_H

// A stream of hits, in order of time within the option `disorder`. A parent refills the buffers for
// each batch; an earlier stage leaves the whole stream in them. A counter on `time` is honoured.
// Where they are not replicated, a batch is rank 0's rows, then rank 1's and so on. Rows are
// numbered from 0 through all batches and ranks.
#define TRACK_IN_TUBE "tube_id" // YOKE_INT32, from 1
#define TRACK_IN_TIME "time"    // YOKE_DOUBLE, ns

// Children get each rank's next tracks, in order of their first hits, with a row for each track:
//   charge, ndf, hit_count    YOKE_INT32
//   pt, pz, azimuth, chi2     YOKE_FLOAT
//   time                      YOKE_DOUBLE
//   hit_offset                YOKE_INT32, from 0 at each call, with one more row than tracks
// and with a row for each of their hits, in order of time:
//   hit_index                 YOKE_INT64, the row of the stream
// The tracks near the end of a batch wait for the next one, so their hits may lie in earlier
// batches and on other ranks. The last of all come when the parent finishes.

#endif
