// Shorthands for tests on buffers of single uint32_t.
#ifndef YOKE_TESTS_MEMORY_TOOLS_H
#define YOKE_TESTS_MEMORY_TOOLS_H

#include "memory/memory.h"
#include "support/fixture.h"

yoke_buffer *make_stored(yoke_stage *stage, const char *name, int64_t rows, yoke_storage storage);
yoke_buffer *make(yoke_stage *stage, const char *name, int64_t rows);

// The kernels of kernels.h.
yoke_program *test_kernels(yoke_stage *stage);

// These write or expect start, start + 1, ... in the rows from `first` on.
void count_on_host(yoke_buffer *buffer, int64_t first, int64_t rows, uint32_t start);
void count_on_device(yoke_buffer *buffer, int64_t first, int64_t rows, uint32_t start);
void assert_counts(yoke_buffer *buffer, int64_t first, int64_t rows, uint32_t start);

// to = 3 to + from, in all rows of `to`.
yoke_status mix_in(yoke_buffer *from, yoke_buffer *to, yoke_stream *stream);

// The status of the host's access.
yoke_status touch(yoke_buffer *buffer, yoke_access access, int64_t first, int64_t rows);
uint32_t row_of(yoke_buffer *buffer, int64_t row);

#endif
