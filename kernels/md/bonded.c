// The kernels of one kind of term, with the styles that md/bonded_style.h lists.
#include "md/bonded_term.h"
#include "md/fixed.h"
#include "md/totals.h"

enum { ENERGY = 6, COLUMNS };

// A sum that is this far from zero stands for one that is not finite.
#define SPOILT 0x1p61

// Only addends near the limit could undo it.
YOKE_FUNCTION void spoil(md_fixed *sum) {
  yoke_atomic_max_int64(&sum->words[MD_FIXED_WORDS - 1], (int64_t)(1.5 * SPOILT));
}

YOKE_FUNCTION void note_strain(md_strains *strains, int level, int64_t step, int64_t row) {
  if (yoke_atomic_min_int64(&strains->step[level], step) >= step)
    yoke_atomic_min_int64(&strains->row[level], row);
}

// The second atom's force is minus the very integers that the others get, so momentum is exact.
YOKE_FLAT(scatter_forces, (md_site_frame, frame), (const md_site *, sites), (const int32_t *, rows),
          (const md_real *, table), (md_end_pair_rules, rules), (const md_real *, end_pairs),
          (const double *, charges), (int64_t, step), (md_fixed *, sums), (md_strains *, strains)) {
  const term_tables in = {&frame, sites, rows, table, &rules, end_pairs, charges};
  term t;
  if (!evaluate(&in, yoke_item(0), &t)) return;
  if (t.response.strain) note_strain(strains, t.response.strain - 1, step, yoke_item(0));
  if (MD_END_PAIRS) {
    t.forces[0] = plus(t.forces[0], t.pair_force, t.span);
    t.forces[LAST] = plus(t.forces[LAST], -t.pair_force, t.span);
  }
  md_fixed balance[3] = {{{0}}};
  bool fits = true;
  YOKE_UNROLL
  for (int k = 0; k <= LAST; k++) {
    if (k == 1) continue;
    const md_real force[3] = {t.forces[k].x, t.forces[k].y, t.forces[k].z};
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      const md_fixed x = md_fixed_of(force[axis], &fits);
      md_add_fixed(sums + 3 * (int64_t)t.atoms[k] + axis, x);
      for (int w = 0; w < MD_FIXED_WORDS; w++) balance[axis].words[w] -= x.words[w];
    }
  }
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++)
    md_add_fixed(sums + 3 * (int64_t)t.atoms[1] + axis, balance[axis]);
  if (!fits) spoil(sums + 3 * (int64_t)t.atoms[LAST > 1]);
}

// Both start as zeros.
YOKE_FUNCTION void tally(const term *t, md_real own[COLUMNS], md_real pair[COLUMNS]) {
  YOKE_UNROLL
  for (int k = 0; k <= LAST; k++)
    if (k != 1) MD_ADD_VIRIAL(own, t->places[k], t->forces[k]);
  own[ENERGY] = t->response.energy;
  if (!MD_END_PAIRS) return;
  const md_vector force = times(t->pair_force, t->span);
  MD_ADD_VIRIAL(pair, t->span, force);
  pair[ENERGY] = t->pair_energy;
}

YOKE_TEAM(sum_terms, (int64_t, stretch), (int64_t, count), (md_site_frame, frame),
          (const md_site *, sites), (const int32_t *, rows), (const md_real *, table),
          (md_end_pair_rules, rules), (const md_real *, end_pairs), (const double *, charges),
          (const int32_t *, starts), (double *, partials)) {
  const term_tables in = {&frame, sites, rows, table, &rules, end_pairs, charges};
  const int64_t first = yoke_team(0) * stretch, end = starts[yoke_min(first + stretch, count)];
  double sums[MD_BONDED_SUMS] = {0};
  for (int64_t k = starts[first] + yoke_member(); k < end; k += yoke_team_size()) {
    term t;
    md_real own[COLUMNS] = {0}, pair[COLUMNS] = {0};
    if (!evaluate(&in, k, &t)) continue;
    tally(&t, own, pair);
    YOKE_UNROLL
    for (int c = 0; c < COLUMNS; c++) sums[c] += own[c], sums[MD_END_PAIR_SUMS + c] += pair[c];
    sums[MD_END_PAIR_COULOMB] += t.pair_coulomb;
  }
  md_store_sums(sums, MD_BONDED_SUMS, partials + yoke_team(0) * MD_BONDED_SUMS);
}

// As in LAMMPS, a term's atoms get equal shares, and so do the two of a pair term.
YOKE_FLAT(scatter_shares, (md_site_frame, frame), (const md_site *, sites), (const int32_t *, rows),
          (const md_real *, table), (md_end_pair_rules, rules), (const md_real *, end_pairs),
          (const double *, charges), (int32_t, of_terms), (int32_t, of_pairs), (md_fixed *, sums)) {
  const term_tables in = {&frame, sites, rows, table, &rules, end_pairs, charges};
  term t;
  md_real own[COLUMNS] = {0}, pair[COLUMNS] = {0};
  if (!evaluate(&in, yoke_item(0), &t)) return;
  tally(&t, own, pair);
  YOKE_UNROLL
  for (int k = 0; k <= LAST; k++) {
    const bool is_end = of_pairs && (k == 0 || k == LAST);
    YOKE_UNROLL
    for (int c = 0; c < COLUMNS; c++) {
      const md_real share = (of_terms ? own[c] / MD_TERM_ATOMS : 0) + (is_end ? pair[c] / 2 : 0);
      md_fixed *sum = sums + COLUMNS * (int64_t)t.atoms[k] + c;
      bool fits = true;
      md_add_fixed(sum, md_fixed_of(share, &fits));
      if (!fits) spoil(sum);
    }
  }
}

YOKE_FLAT(collect, (const md_fixed *, sums), (double *, results)) {
  const md_fixed sum = sums[yoke_item(0)];
  const bool spoilt = yoke_abs((double)sum.words[MD_FIXED_WORDS - 1]) >= SPOILT;
  results[yoke_item(0)] += spoilt ? NAN : md_fixed_value(sum);
}
