// The stream's kernels, as one program.
#include "track/stream_order.h"
#include "track/stream_tracks.h"
