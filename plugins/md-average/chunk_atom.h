// What other styles need of compute chunk/atom.
#ifndef MD_AVERAGE_CHUNK_ATOM_H
#define MD_AVERAGE_CHUNK_ATOM_H

#include "bins.h"

// The compute with this ID, or a refusal if it has another style.
yoke_status chunks_find(md_instance *self, const char *id, md_instance **compute);
// Without bins, its plan has no axes.
const bins *chunks_bins(const md_instance *compute);
// As last laid out.
int64_t chunks_count(const md_instance *compute);
// Of a bin, from 0; other chunks fill the box as it was when they were laid out.
double chunks_volume(md_instance *compute, int64_t chunk);

// Collective. Lays the chunks out, unless another fix holds them, and keeps their number up to the
// step `last`, or while `holder` exists if that is INT64_MAX.
yoke_status chunks_hold(md_instance *compute, const md_instance *holder, int64_t last);

#endif
