// The folder OUTPUT.segments, which holds 1.h5, 2.h5... from a run's first checkpoint to its end.
#ifndef YOKE_STORE_SEGMENTS_H
#define YOKE_STORE_SEGMENTS_H

#include "store/archive.h"

yoke_path yoke_segments_folder(const char *output);
yoke_path yoke_segment_path(const char *output, int64_t number);
// Where the output's next version is written.
yoke_path yoke_segments_draft(const char *output);

// Removes the draft and all segments but the first `kept`; with none kept, the folder too.
void yoke_segments_remove(const char *output, int64_t kept);

#endif
