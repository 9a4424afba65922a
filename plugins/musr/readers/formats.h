// The data formats: their words on a RUN line, their readers and their signatures.
#ifndef MUSR_READERS_FORMATS_H
#define MUSR_READERS_FORMATS_H

#include "readers/reading.h"

typedef struct musr_format {
  const char *word;
  const char *extension; // NULL where the beamline decides
  musr_reader *read;
} musr_format;

// Fails with a list of the known words.
yoke_status musr_format_find(yoke_stage *stage, const musr_source *source,
                             const musr_format **format);

// The word of the binary format whose signature the file has, or NULL.
const char *musr_format_guess(musr_cursor file);
// Says that the file is not of the `expected` kind, and what it seems to be.
yoke_status musr_refuse_foreign(musr_reading *reading, musr_cursor file, const char *expected);

musr_reader musr_read_psi_bin, musr_read_mdu, musr_read_mud, musr_read_nexus, musr_read_root;
musr_reader musr_read_wkm, musr_read_ascii, musr_read_dat, musr_read_db;

#endif
