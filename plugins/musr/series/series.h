// A series of fits, each made by one rank alone, and the table of their results.
// All but `free` are collective.
#ifndef MUSR_SERIES_SERIES_H
#define MUSR_SERIES_SERIES_H

#include <yoke/yoke.h>

typedef struct musr_series musr_series;

// Free the series also if this fails.
yoke_status musr_series_create(yoke_stage *stage, musr_series **created);
// Stores what went well, and then fails if anything did not.
yoke_status musr_series_run(musr_series *series);
yoke_status musr_series_keep(musr_series *series, yoke_checkpoint *checkpoint);
void musr_series_free(musr_series *series);

#endif
