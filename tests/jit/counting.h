// What the tests of the jit share: a jit that counts its compilations, and short ways to buffers.
#ifndef YOKE_TESTS_JIT_COUNTING_H
#define YOKE_TESTS_JIT_COUNTING_H

#include "support/fixture.h"

#include <limits.h>

extern const yoke_source jit_test_kernels[];

// cmocka's set-up and tear-down of a stage whose jit has an empty cache of its own.
int counting_start(void **state);
int counting_end(void **state);
#define COUNTING_TEST(test) cmocka_unit_test_setup_teardown(test, counting_start, counting_end)

// Replaces the jit, as a new process would, and returns the status of its creation.
yoke_status counting_restart(yoke_stage *stage, const yoke_backend *compiler, const char *target);
// Since the last call.
int counting_take(void);
// A scratch folder that holds $YOKE_CACHE, which is its "cache".
const char *counting_path(const char *name, char path[PATH_MAX]);
// NULL, with a note, where the back end was not built.
const yoke_backend *counting_load(const char *name);
// Takes the cache's only entry out of it.
yoke_binary counting_take_entry(yoke_stage *stage);
bool binary_contains(yoke_binary binary, const char *text);

// "main.c", and "part/inner.h" for it to include.
yoke_status build_texts(yoke_stage *stage, const char *main, const char *inner,
                        yoke_program **program);
yoke_program *build_file(yoke_stage *stage, const char *file);
// Zeros where `values` is NULL.
yoke_buffer *make_buffer(yoke_stage *stage, yoke_type type, int64_t rows, const void *values);
const void *read_buffer(yoke_buffer *buffer);
// What the kernel `answer` writes to its one int32_t.
int32_t ask(yoke_stage *stage, yoke_program *program);

#define ANSWER_KERNEL                                                                              \
  "#include \"part/inner.h\"\nYOKE_FLAT(answer, (int32_t *, out)) { *out = ANSWER; }\n"

#endif
