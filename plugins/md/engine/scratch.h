// Scratch buffers, one for each size of row that is asked for.
#ifndef MD_ENGINE_SCRATCH_H
#define MD_ENGINE_SCRATCH_H

#include <yoke/yoke.h>

enum { MD_MAX_ROW_SIZES = 64 };

typedef struct md_scratch {
  yoke_stage *stage;
  const char *purpose; // starts the buffers' names
  yoke_buffer *buffers[MD_MAX_ROW_SIZES];
  int count;
} md_scratch;

// The buffer whose rows are as large as those of `model`, which must be a multiple of 4 bytes.
yoke_status md_scratch_like(md_scratch *scratch, const yoke_buffer *model, yoke_buffer **buffer);

#endif
