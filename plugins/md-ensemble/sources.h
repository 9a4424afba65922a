// The keywords by which computes pe and pressure choose their terms.
#ifndef MD_ENSEMBLE_SOURCES_H
#define MD_ENSEMBLE_SOURCES_H

#include "ensemble.h"

// Takes all that is left; no word means every term. `kinetic` is NULL for an energy.
yoke_status take_sources(const md_instance *self, md_words *words, int *sources, bool *kinetic);

#endif
