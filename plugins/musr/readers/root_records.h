// As much of ROOT's container as muon data needs: records by name, and the strings in them.
#ifndef MUSR_READERS_ROOT_RECORDS_H
#define MUSR_READERS_ROOT_RECORDS_H

#include "readers/reading.h"

// Unpacks the newest TFolder of this name. `contents->bytes` is NULL where there is none.
yoke_status musr_root_folder(musr_reading *reading, musr_cursor file, const char *name,
                             musr_cursor *contents);

// Steps over an object and returns what follows its head, or an overrun cursor if it is none.
musr_cursor musr_root_object(musr_cursor *cursor);

// Finds the next object that starts with a TObject and a string: a TObjString, or whatever has a
// name. `object_at` is the offset of its head.
bool musr_root_next_string(musr_cursor *contents, musr_string *string, int64_t *object_at);

// The run headers of the two kinds of file, to be read after the histograms.
yoke_status musr_read_musr_root_header(musr_reading *reading, musr_cursor header);
yoke_status musr_read_lem_header(musr_reading *reading, musr_cursor header);

#endif
