// What placement asks of hwloc.
#ifndef YOKE_PLACEMENT_TOPOLOGY_H
#define YOKE_PLACEMENT_TOPOLOGY_H

#include "base/error.h"

#include <hwloc.h>

// Hardware threads by the operating system's numbers: plain bytes, which can go to other ranks.
enum { YOKE_CPU_WORDS = 128 };
typedef struct yoke_cpus {
  unsigned long words[YOKE_CPU_WORDS];
} yoke_cpus;

yoke_cpus yoke_cpus_from(hwloc_const_cpuset_t set);
bool yoke_cpus_overlap(const yoke_cpus *a, const yoke_cpus *b);
bool yoke_cpus_equal(const yoke_cpus *a, const yoke_cpus *b);
yoke_cpus yoke_cpus_common(const yoke_cpus *a, const yoke_cpus *b);
// "0-15,64-79"
void yoke_cpus_format(const yoke_cpus *cpus, char *text, size_t size);

// The whole node, also the part outside this process's cgroup, so that all its ranks see the same.
yoke_status yoke_topology_load(yoke_error *error, bool with_cards, hwloc_topology_t *topology);

// The CPUs closest to a PCI address; all of them if the address is unknown.
yoke_cpus yoke_topology_near(hwloc_topology_t topology, const char *pci);

// The cores that have a thread in `cpus`: their number, and those threads of a range of them.
int yoke_topology_count_cores(hwloc_topology_t topology, const yoke_cpus *cpus);
yoke_cpus yoke_topology_take_cores(hwloc_topology_t topology, const yoke_cpus *cpus, int first,
                                   int count);

// Where this process may run now. True if that is less than it is allowed: someone has bound it.
bool yoke_topology_binding(hwloc_topology_t topology, yoke_cpus *cpus);
// Whether nobody has set a memory policy for this process.
bool yoke_topology_memory_is_free(hwloc_topology_t topology);

// These return false where the system refuses, which costs speed and nothing else.
bool yoke_topology_bind_threads(hwloc_topology_t topology, const yoke_cpus *cpus);
bool yoke_topology_bind_memory(hwloc_topology_t topology, const yoke_cpus *cpus);

#endif
