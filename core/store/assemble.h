// Writes the file of the output's own name from the outline and the segments. It is replaced in one
// step, and stays as it was after a failure, which goes to `outcome`.
#ifndef YOKE_STORE_ASSEMBLE_H
#define YOKE_STORE_ASSEMBLE_H

#include "store/outline.h"

// The root attribute by which a view is known: the number of sealed segments.
#define YOKE_VIEW_ATTRIBUTE "sealed_segments"

// A view: its series are virtual datasets, of the sealed rows and those committed since.
void yoke_assemble_view(yoke_archive *outcome, const char *output, const yoke_outline *outline,
                        int64_t sealed);
// A file that holds those rows itself, as that of a run without checkpoints does.
void yoke_assemble_whole(yoke_archive *outcome, const char *output, const yoke_outline *outline,
                         int64_t sealed);

#endif
