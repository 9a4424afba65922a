// The embedded-atom method. One pass sums each atom's density; a second, which knows the slopes of
// its neighbours' embedding energies, sums its force.
#include <yoke/kernel.h>

#include "md-manybody/shared.h"
#include "md/neighbours.h"

#ifndef TYPES
#define TYPES 0 // all pairs of types have the same functions
#endif

typedef struct YOKE_ALIGNED(16) cubic {
  md_real c0, c1, c2, c3;
} cubic;

typedef struct place {
  int32_t interval;
  md_real part;
} place;

YOKE_FUNCTION place place_on_grid(md_real steps, int32_t last) {
  const int32_t interval = (int32_t)yoke_max((md_real)0, yoke_min(steps, (md_real)last));
  const place at = {interval, yoke_min(steps - (md_real)interval, (md_real)1)};
  return at;
}

YOKE_FUNCTION md_real value_at(const cubic *function, place at) {
  const cubic *c = &function[at.interval];
  return ((c->c3 * at.part + c->c2) * at.part + c->c1) * at.part + c->c0;
}

// By steps of the grid.
YOKE_FUNCTION md_real slope_at(const cubic *function, place at) {
  const cubic *c = &function[at.interval];
  return (3 * c->c3 * at.part + 2 * c->c2) * at.part + c->c1;
}

typedef struct pair {
  md_vector separation;
  md_real distance;
  place at;
  int32_t received, given, energy; // where its functions start
  bool acts;
} pair;

// A pair that does not act is put at the grid's start, so that no branch has to guard the loads.
YOKE_FUNCTION pair pair_of(const md_site_frame *frame, const eam_grids *grids,
                           const eam_functions *functions, const md_site *site,
                           const md_site *other, bool is_padding) {
  const eam_functions *own = &functions[TYPES ? (int)site->tag * TYPES + (int)other->tag : 0];
  const md_vector separation = md_separation(frame, site, other);
  const md_real r2 = md_length2(separation), distance = yoke_fast_sqrt(r2);
  const bool acts =
      (r2 < (md_real)grids->cutoff2) & !is_padding & (!TYPES || own->pair != NOT_ACTING);
  const md_real steps = acts ? distance * (md_real)grids->per_distance : 0;
  const pair found = {separation,
                      distance,
                      place_on_grid(steps, grids->last_distance),
                      own->received,
                      TYPES ? own->given : own->received,
                      acts || !TYPES ? own->pair : 0,
                      acts};
  return found;
}

YOKE_FLAT(embed, (md_site_frame, frame), (const md_site *, sites), (const int32_t *, neighbours),
          (const int32_t *, neighbour_count), (eam_grids, grids),
          (const eam_functions *, functions), (const cubic *, cubics), (md_real *, energies),
          (md_real *, slopes)) {
  const int32_t i = (int32_t)yoke_item(0);
  const md_site site = sites[i];
  md_real density = 0;
  yoke_list_reader list = md_neighbours(&frame, neighbours, neighbour_count, i);
  while (yoke_list_next(&list)) {
    md_site batch[YOKE_LIST_BATCH];
    md_load_batch(&list, sites, batch);
    YOKE_SUM_LOOP(density)
    for (int k = 0; k < yoke_list_size(&list); k++) {
      const pair p = pair_of(&frame, &grids, functions, &site, &batch[k], list.entries[k] == i);
      const md_real received = value_at(cubics + p.received, p.at);
      density += p.acts ? received : 0;
    }
  }
  const int32_t embedding = functions[TYPES ? (int)site.tag * TYPES : 0].embedding;
  md_real energy = 0, slope = 0;
  if (embedding != NOT_ACTING) {
    const place at = place_on_grid(density * (md_real)grids.per_density, grids.last_density);
    slope = slope_at(cubics + embedding, at) * (md_real)grids.per_density;
    const md_real excess = yoke_max(density - (md_real)grids.largest_density, (md_real)0);
    energy = value_at(cubics + embedding, at) + slope * excess;
  }
  energies[i] = energy;
  slopes[i] = slope;
}

typedef struct term {
  md_real force, energy; // the force is over the distance
} term;

YOKE_FUNCTION term term_of(const eam_grids *grids, const cubic *cubics, const pair *p,
                           md_real own_slope, md_real other_slope) {
  const md_real inverse = yoke_fast_reciprocal(p->distance);
  const md_real energy = value_at(cubics + p->energy, p->at) * inverse;
  const md_real by_steps = own_slope * slope_at(cubics + p->received, p->at) +
                           other_slope * slope_at(cubics + p->given, p->at) +
                           slope_at(cubics + p->energy, p->at) * inverse;
  const md_real force = (energy * inverse - by_steps * (md_real)grids->per_distance) * inverse;
  const term found = {p->acts ? force : 0, p->acts ? energy : 0};
  return found;
}

YOKE_FLAT(add_forces, (md_site_frame, frame), (const md_site *, sites),
          (const int32_t *, neighbours), (const int32_t *, neighbour_count), (eam_grids, grids),
          (const eam_functions *, functions), (const cubic *, cubics), (const md_real *, slopes),
          (double *, forces)) {
  const int32_t i = (int32_t)yoke_item(0);
  const md_site site = sites[i];
  const md_real slope = slopes[i];
  md_real x = 0, y = 0, z = 0;
  yoke_list_reader list = md_neighbours(&frame, neighbours, neighbour_count, i);
  while (yoke_list_next(&list)) {
    md_site batch[YOKE_LIST_BATCH];
    md_load_batch(&list, sites, batch);
    YOKE_SUM_LOOP(x, y, z)
    for (int k = 0; k < yoke_list_size(&list); k++) {
      const int32_t j = list.entries[k];
      const pair p = pair_of(&frame, &grids, functions, &site, &batch[k], j == i);
      const md_real force = term_of(&grids, cubics, &p, slope, slopes[p.acts ? j : i]).force;
      x += force * p.separation.x, y += force * p.separation.y, z += force * p.separation.z;
    }
  }
  double *force = forces + 3 * (int64_t)i;
  force[0] += x, force[1] += y, force[2] += z;
}

YOKE_FLAT(add_shares, (md_site_frame, frame), (const md_site *, sites),
          (const int32_t *, neighbours), (const int32_t *, neighbour_count), (eam_grids, grids),
          (const eam_functions *, functions), (const cubic *, cubics), (const md_real *, slopes),
          (const md_real *, energies), (double *, shares)) {
  const int32_t i = (int32_t)yoke_item(0);
  const md_site site = sites[i];
  md_real xx = 0, yy = 0, zz = 0, xy = 0, xz = 0, yz = 0, energy = 0;
  yoke_list_reader list = md_neighbours(&frame, neighbours, neighbour_count, i);
  while (yoke_list_next(&list))
    for (int k = 0; k < yoke_list_size(&list); k++) {
      const int32_t j = list.entries[k];
      const md_site other = sites[j];
      const pair p = pair_of(&frame, &grids, functions, &site, &other, j == i);
      const term t = term_of(&grids, cubics, &p, slopes[i], slopes[j]);
      const md_real x = p.separation.x, y = p.separation.y, z = p.separation.z;
      xx += t.force * x * x, yy += t.force * y * y, zz += t.force * z * z;
      xy += t.force * x * y, xz += t.force * x * z, yz += t.force * y * z;
      energy += t.energy;
    }
  const md_real twice[MD_PAIR_SUMS] = {xx, yy, zz, xy, xz, yz, energy + 2 * energies[i]};
  YOKE_UNROLL
  for (int c = 0; c < MD_PAIR_SUMS; c++) shares[(int64_t)i * MD_PAIR_SUMS + c] += 0.5 * twice[c];
}
