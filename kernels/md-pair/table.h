#ifndef MD_PAIR_TABLE_H
#define MD_PAIR_TABLE_H

#include "md-pair/table_shared.h"
#include "md/pair_input.h"

// Each is one load.
typedef struct YOKE_ALIGNED(2 * sizeof(md_real)) table_line {
  md_real c0, c1;
} table_line;

typedef struct YOKE_ALIGNED(16) table_cubic {
  md_real c0, c1, c2, c3;
} table_cubic;

YOKE_FUNCTION md_real table_polynomial(const md_real *bins, int terms, int bin, md_real x) {
  if (terms == 1) return bins[bin];
  if (terms == 2) {
    const table_line line = ((const table_line *)bins)[bin];
    return line.c0 + x * line.c1;
  }
  const table_cubic cubic = ((const table_cubic *)bins)[bin];
  return cubic.c0 + x * (cubic.c1 + x * (cubic.c2 + x * cubic.c3));
}

// Below a table's first distance it gives NaN, which stops the run.
YOKE_FUNCTION md_real table_value(md_pair_input pair, int terms, bool of_energy) {
  const md_real *c = pair.coefficients, bins = pair.table[0];
  const md_real place = (pair.r2 - c[TABLE_INNER2]) * c[TABLE_BINS_PER_R2];
  const md_real whole = yoke_floor(yoke_min(yoke_max(place, (md_real)0), bins - 1));
  const int bin = (int)(c[TABLE_FIRST_BIN] + whole + (of_energy ? bins : 0));
  const md_real value = table_polynomial(pair.table + TABLE_HEAD, terms, bin, place - whole);
  return place < 0 ? (md_real)NAN : value;
}

YOKE_FUNCTION md_real table_lookup_force(md_pair_input pair) { return table_value(pair, 1, false); }
YOKE_FUNCTION md_real table_lookup_energy(md_pair_input pair) { return table_value(pair, 1, true); }
YOKE_FUNCTION md_real table_linear_force(md_pair_input pair) { return table_value(pair, 2, false); }
YOKE_FUNCTION md_real table_linear_energy(md_pair_input pair) { return table_value(pair, 2, true); }
YOKE_FUNCTION md_real table_spline_force(md_pair_input pair) { return table_value(pair, 4, false); }
YOKE_FUNCTION md_real table_spline_energy(md_pair_input pair) { return table_value(pair, 4, true); }

#endif
