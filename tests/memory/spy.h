// Counts what the memory manager asks of the real back end.
#ifndef YOKE_TESTS_MEMORY_SPY_H
#define YOKE_TESTS_MEMORY_SPY_H

#include "tools.h"

typedef struct spy_counts {
  int64_t allocations, releases, events, follows, event_waits, queue_waits, captures;
  int64_t bytes[YOKE_WITHIN_DEVICE + 1]; // copied, by direction
} spy_counts;

int spy_start_test(void **state);
int spy_start_graph_test(void **state);
int spy_end_test(void **state);

// The back end has no graphs in the first kind of test, and its own or lent ones in the second.
#define SPIED_TEST(test) cmocka_unit_test_setup_teardown(test, spy_start_test, spy_end_test)
#define GRAPH_TEST(test) cmocka_unit_test_setup_teardown(test, spy_start_graph_test, spy_end_test)

// The counts since the last call.
spy_counts spy_take(void);
// Refuses allocations of device memory that would bring the rank above this.
void spy_limit_device_memory(uint64_t bytes);

// `count` where host and device are apart, and zero where nothing needs copying or ordering.
int64_t if_apart(int64_t count);

#endif
