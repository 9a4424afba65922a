// Recordings, as the rest of the memory manager uses them.
#ifndef YOKE_MEMORY_RECORDING_H
#define YOKE_MEMORY_RECORDING_H

#include "memory/work.h"

// Copies the work, with its name and values.
yoke_status yoke_recording_add(yoke_recording *recording, const yoke_work *work);
// The buffer is being destroyed: recordings that use it can no longer be replayed.
void yoke_recordings_forget(yoke_memory *memory, const yoke_buffer *buffer);
void yoke_recordings_release(yoke_memory *memory, const yoke_stage *stage);

#endif
