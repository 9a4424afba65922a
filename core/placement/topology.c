#include "placement/topology.h"

#include <errno.h>
#include <string.h>

yoke_cpus yoke_cpus_from(hwloc_const_cpuset_t set) {
  yoke_cpus cpus;
  hwloc_bitmap_to_ulongs(set, YOKE_CPU_WORDS, cpus.words);
  return cpus;
}

// NULL if memory has run out.
static hwloc_cpuset_t to_bitmap(const yoke_cpus *cpus) {
  hwloc_cpuset_t set = hwloc_bitmap_alloc();
  if (set) hwloc_bitmap_from_ulongs(set, YOKE_CPU_WORDS, cpus->words);
  return set;
}

bool yoke_cpus_overlap(const yoke_cpus *a, const yoke_cpus *b) {
  for (int i = 0; i < YOKE_CPU_WORDS; i++)
    if (a->words[i] & b->words[i]) return true;
  return false;
}

bool yoke_cpus_equal(const yoke_cpus *a, const yoke_cpus *b) { return !memcmp(a, b, sizeof *a); }

yoke_cpus yoke_cpus_common(const yoke_cpus *a, const yoke_cpus *b) {
  yoke_cpus common;
  for (int i = 0; i < YOKE_CPU_WORDS; i++) common.words[i] = a->words[i] & b->words[i];
  return common;
}

void yoke_cpus_format(const yoke_cpus *cpus, char *text, size_t size) {
  hwloc_cpuset_t set = to_bitmap(cpus);
  *text = '\0';
  if (set) hwloc_bitmap_list_snprintf(text, size, set);
  hwloc_bitmap_free(set);
}

yoke_status yoke_topology_load(yoke_error *error, bool with_cards, hwloc_topology_t *topology) {
  if (hwloc_topology_init(topology))
    return yoke_fail(error, YOKE_FAILED, "hwloc did not start: %s", strerror(errno));
  hwloc_topology_set_flags(*topology, HWLOC_TOPOLOGY_FLAG_INCLUDE_DISALLOWED);
  // OS devices stay filtered out: hwloc would find them by opening every card.
  if (with_cards)
    hwloc_topology_set_type_filter(*topology, HWLOC_OBJ_PCI_DEVICE, HWLOC_TYPE_FILTER_KEEP_ALL);
  if (!hwloc_topology_load(*topology)) return YOKE_OK;
  yoke_error_set(error, "hwloc cannot describe this node: %s", strerror(errno));
  hwloc_topology_destroy(*topology);
  *topology = NULL;
  return YOKE_FAILED;
}

yoke_cpus yoke_topology_near(hwloc_topology_t topology, const char *pci) {
  hwloc_obj_t device = hwloc_get_pcidev_by_busidstring(topology, pci);
  hwloc_obj_t home =
      device ? hwloc_get_non_io_ancestor_obj(topology, device) : hwloc_get_root_obj(topology);
  return yoke_cpus_from(home->cpuset);
}

// The core after `core` (NULL at first) that has a thread in `cpus`.
static hwloc_obj_t next_core(hwloc_topology_t topology, const yoke_cpus *cpus, hwloc_obj_t core) {
  const int depth = hwloc_get_type_or_below_depth(topology, HWLOC_OBJ_CORE);
  while ((core = hwloc_get_next_obj_by_depth(topology, depth, core))) {
    const yoke_cpus threads = yoke_cpus_from(core->cpuset);
    if (yoke_cpus_overlap(&threads, cpus)) break;
  }
  return core;
}

int yoke_topology_count_cores(hwloc_topology_t topology, const yoke_cpus *cpus) {
  int count = 0;
  for (hwloc_obj_t core = NULL; (core = next_core(topology, cpus, core));) count++;
  return count;
}

yoke_cpus yoke_topology_take_cores(hwloc_topology_t topology, const yoke_cpus *cpus, int first,
                                   int count) {
  yoke_cpus taken = {{0}};
  hwloc_obj_t core = NULL;
  for (int index = 0; index < first + count && (core = next_core(topology, cpus, core)); index++) {
    if (index < first) continue;
    const yoke_cpus threads = yoke_cpus_from(core->cpuset);
    for (int i = 0; i < YOKE_CPU_WORDS; i++) taken.words[i] |= threads.words[i] & cpus->words[i];
  }
  return taken;
}

bool yoke_topology_binding(hwloc_topology_t topology, yoke_cpus *cpus) {
  const yoke_cpus allowed = yoke_cpus_from(hwloc_topology_get_allowed_cpuset(topology));
  *cpus = allowed;
  hwloc_cpuset_t set = hwloc_bitmap_alloc();
  if (set && !hwloc_get_cpubind(topology, set, HWLOC_CPUBIND_THREAD)) {
    const yoke_cpus bound = yoke_cpus_from(set);
    if (yoke_cpus_overlap(&bound, &allowed)) *cpus = yoke_cpus_common(&bound, &allowed);
  }
  hwloc_bitmap_free(set);
  return !yoke_cpus_equal(cpus, &allowed);
}

bool yoke_topology_memory_is_free(hwloc_topology_t topology) {
  hwloc_membind_policy_t policy = HWLOC_MEMBIND_MIXED;
  hwloc_cpuset_t set = hwloc_bitmap_alloc();
  const bool known = set && !hwloc_get_membind(topology, set, &policy, HWLOC_MEMBIND_THREAD);
  hwloc_bitmap_free(set);
  return known && (policy == HWLOC_MEMBIND_DEFAULT || policy == HWLOC_MEMBIND_FIRSTTOUCH);
}

bool yoke_topology_bind_threads(hwloc_topology_t topology, const yoke_cpus *cpus) {
  hwloc_cpuset_t set = to_bitmap(cpus);
  const bool bound = set && !hwloc_set_cpubind(topology, set, HWLOC_CPUBIND_PROCESS);
  hwloc_bitmap_free(set);
  return bound;
}

// Not strictly: when the near memory is full, the far memory is better than none.
bool yoke_topology_bind_memory(hwloc_topology_t topology, const yoke_cpus *cpus) {
  hwloc_cpuset_t set = to_bitmap(cpus);
  const bool bound =
      set && !hwloc_set_membind(topology, set, HWLOC_MEMBIND_BIND, HWLOC_MEMBIND_THREAD);
  hwloc_bitmap_free(set);
  return bound;
}
