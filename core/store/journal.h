// What a segment added to the outline, as the segment keeps it for a restart.
#ifndef YOKE_STORE_JOURNAL_H
#define YOKE_STORE_JOURNAL_H

#include "store/outline.h"

// Writes the items that are new or have got rows since the last seal.
void yoke_journal_write(yoke_archive *segment, const yoke_outline *outline, uint64_t token);
// Adds them to the outline as inherited, and returns the token.
uint64_t yoke_journal_read(yoke_archive *segment, int64_t number, yoke_outline *outline);

#endif
