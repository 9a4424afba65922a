#ifndef MD_CONSTRAINT_TROUBLE_H
#define MD_CONSTRAINT_TROUBLE_H

#include <yoke/kernel.h>

#include "md-constraint/shared.h"

YOKE_FUNCTION void note_trouble(int64_t *notes, int trouble, int64_t step, int64_t centre) {
  int64_t *note = notes + trouble * TROUBLE_COLUMNS;
  if (yoke_atomic_min_int64(note + TROUBLE_STEP, step) >= step)
    yoke_atomic_min_int64(note + TROUBLE_CENTRE, centre);
}

#endif
