#ifndef MD_FIX_ORIGINS_H
#define MD_FIX_ORIGINS_H

#include "fix.h"

// Collective. Makes an array of the atoms' unwrapped positions now, which restart files keep.
yoke_status keep_origins(md_instance *self, yoke_buffer **origins);

#endif
