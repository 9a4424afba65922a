// The kernels of a three-body potential.
#include "md/fixed.h"

// Each defines add_terms.
#ifdef STILLINGER_WEBER
#include "md-manybody/sw.h"
#else
#include "md-manybody/tersoff.h"
#endif

#ifndef TYPES
#define TYPES 0 // all types are one element, and all pairs of them act
#endif

// An atom with no more bonds than this, as in most solids, has their accounts in shared memory.
// The number is odd, so that the lanes of a wave use different banks.
enum { FEW_BONDS = 5 };

typedef struct surroundings {
  const md_site_frame *frame;
  const md_site *sites;
  // For each ordered pair of types, the second's element or NOT_ACTING; then each type's element.
  const int32_t *partners;
  md_site site;
  int32_t atom;
  int32_t *bonded;
  int count; // may exceed MOST_BONDS
} surroundings;

YOKE_FUNCTION int32_t element_of(const surroundings *around, const md_site *other) {
  return TYPES ? around->partners[(int)around->site.tag * TYPES + (int)other->tag] : 0;
}

YOKE_FUNCTION void find_bonded(surroundings *around, yoke_list_reader list, md_real cutoff2) {
  while (yoke_list_next(&list)) {
    md_site batch[YOKE_LIST_BATCH];
    md_load_batch(&list, around->sites, batch);
    for (int k = 0; k < yoke_list_size(&list); k++) {
      const md_real r2 = md_length2(md_separation(around->frame, &batch[k], &around->site));
      if (r2 >= cutoff2 || list.entries[k] == around->atom) continue;
      if (element_of(around, &batch[k]) == NOT_ACTING) continue;
      if (around->count < MOST_BONDS) around->bonded[around->count] = list.entries[k];
      around->count++;
    }
  }
}

YOKE_FUNCTION void make_bonds(const surroundings *around, cluster *atom) {
  atom->element = TYPES ? around->partners[TYPES * TYPES + (int)around->site.tag] : 0;
  for (int j = 0; j < atom->count; j++) {
    const md_site other = around->sites[around->bonded[j]];
    const md_vector d = md_separation(around->frame, &other, &around->site);
    const md_real length = yoke_fast_sqrt(md_length2(d)), inverse = yoke_fast_reciprocal(length);
    const bond found = {{d.x * inverse, d.y * inverse, d.z * inverse}, length};
    const account empty = {{0}};
    atom->bonds[j] = found;
    atom->accounts[j] = empty;
    if (ELEMENTS > 1) atom->elements[j] = element_of(around, &other);
  }
}

// The atom's own force is minus the very integers that its neighbours get, so momentum is exact.
// The neighbours get theirs here only if the bonds are many.
YOKE_FUNCTION void deal_out(const surroundings *around, const cluster *atom, md_fixed *sums,
                            double result[SUMS]) {
  md_fixed own[SUMS];
  bool fits = around->count <= MOST_BONDS;
  YOKE_UNROLL
  for (int c = 0; c < SUMS; c++) own[c] = md_fixed_of(atom->own.sums[c], &fits);
  for (int j = 0; j < atom->count; j++) {
    YOKE_UNROLL
    for (int c = 0; c < SUMS; c++) {
      const md_fixed x = md_fixed_of(atom->accounts[j].sums[c], &fits);
      if (atom->count > FEW_BONDS) md_add_fixed(sums + (int64_t)around->bonded[j] * SUMS + c, x);
      for (int w = 0; w < MD_FIXED_WORDS && !SHARES; w++) own[c].words[w] -= x.words[w];
    }
  }
  YOKE_UNROLL
  for (int c = 0; c < SUMS; c++) result[c] += fits ? md_fixed_value(own[c]) : NAN;
}

// Adjacent members add to adjacent sums, which costs the memory far less than a row for each.
YOKE_FUNCTION void post_accounts(const account *accounts, const int32_t *addresses, int count,
                                 md_fixed *sums) {
  for (int k = yoke_member(); k < count * SUMS; k += yoke_team_size()) {
    const int64_t row = addresses[k / SUMS];
    bool fits = true; // or else the account's atom has said so
    if (row != MD_NOWHERE)
      md_add_fixed(sums + row * SUMS + k % SUMS,
                   md_fixed_of(accounts[k / SUMS].sums[k % SUMS], &fits));
  }
}

YOKE_TEAM(scatter, (int32_t, count), (md_site_frame, frame), (const md_site *, sites),
          (const int32_t *, neighbours), (const int32_t *, neighbour_count), (double, cutoff),
          (const int32_t *, partners), (const md_real *, parameters), (md_fixed *, sums),
          (double *, results)) {
  YOKE_SHARED account few_accounts[ATOMS_PER_TEAM * FEW_BONDS];
  YOKE_SHARED int32_t addresses[ATOMS_PER_TEAM * FEW_BONDS];
  const int32_t first = (int32_t)yoke_team(0) * ATOMS_PER_TEAM;
  const int atoms = yoke_min(count - first, (int32_t)ATOMS_PER_TEAM);
  if (atoms <= 0) return;
  for (int a = yoke_member(); a < atoms; a += yoke_team_size()) {
    const int32_t i = first + a, own = a * FEW_BONDS;
    bond bonds[MOST_BONDS];
    account accounts[MOST_BONDS];
    int32_t bonded[MOST_BONDS], elements[ELEMENTS > 1 ? MOST_BONDS : 1];
    surroundings around = {&frame, sites, partners, sites[i], i, bonded, 0};
    find_bonded(&around, md_neighbours(&frame, neighbours, neighbour_count, i),
                (md_real)(cutoff * cutoff));
    const bool few = around.count <= FEW_BONDS;
    for (int j = 0; j < FEW_BONDS; j++)
      addresses[own + j] = few && j < around.count ? bonded[j] : MD_NOWHERE;
    cluster atom = {bonds,    few ? few_accounts + own : accounts,
                    elements, yoke_min(around.count, (int)MOST_BONDS),
                    0,        {{0}}};
    make_bonds(&around, &atom);
    add_terms(&atom, parameters);
    deal_out(&around, &atom, sums, results + (int64_t)i * SUMS);
  }
  yoke_barrier();
  post_accounts(few_accounts, addresses, atoms * FEW_BONDS, sums);
}

YOKE_FLAT(collect, (const md_fixed *, sums), (double *, results)) {
  results[yoke_item(0)] += md_fixed_value(sums[yoke_item(0)]);
}
