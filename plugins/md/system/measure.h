// Sums over the atoms of a group, on the host.
#ifndef MD_SYSTEM_MEASURE_H
#define MD_SYSTEM_MEASURE_H

#include "engine/exact.h"
#include "system/system.h"

typedef struct md_members {
  md_simulation *simulation;
  md_host_atoms atoms;
  uint32_t group;
  const md_region *region; // may be NULL
} md_members;

static inline bool md_is_member(const md_members *members, int64_t row) {
  return members->atoms.groups[row] & members->group &&
         (!members->region || md_region_contains(members->region, members->atoms.position[row]));
}

static inline double md_member_mass(const md_members *members, int64_t row) {
  return members->simulation->model.masses[members->atoms.type[row] - 1];
}

// From `centre` to the atom's unwrapped position.
void md_member_offset(const md_members *members, int64_t row, const double centre[3],
                      double offset[3]);

typedef struct md_bulk {
  double count, mass;
  double centre[3], velocity[3]; // of the mass; zero where there is none
  double mvv;                    // the sum of m v . v
} md_bulk;

// Collective.
yoke_status md_members_bulk(const md_members *members, md_bulk *bulk);

// Collective. Sums a struct of up to MD_MOST_TERMS doubles over the members on all ranks. `add`
// adds the terms of one atom to such a struct.
enum { MD_MOST_TERMS = 12 };
typedef void md_adder(const md_members *members, int64_t row, const double centre[3], void *sums);
yoke_status md_members_sum(const md_members *members, md_adder *add, const double centre[3],
                           void *sums, size_t bytes);

#endif
