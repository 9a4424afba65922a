// The room that the Kubo-Toyabe functions need, in doubles. The host reads this too.
#ifndef MUSR_TABLE_SIZES_H
#define MUSR_TABLE_SIZES_H

enum {
  MUSR_COLUMN_LENGTH = 33000, // no power of two, which would put a row's parts in one cache set
  MUSR_COLUMN_PARTS = 4,      // a value, and its slopes by frequency, width and hopping rate
  MUSR_COLUMN_SIZE = MUSR_COLUMN_PARTS * MUSR_COLUMN_LENGTH,
  MUSR_STATIC_TABLE_SIZE = MUSR_COLUMN_SIZE + 1,
  MUSR_DYNAMIC_TABLE_SIZE = MUSR_STATIC_TABLE_SIZE + MUSR_COLUMN_SIZE
};

#endif
