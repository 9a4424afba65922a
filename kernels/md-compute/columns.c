// Gathers and reduces columns of one number for each atom.
#include "md/totals.h"

#include "md-compute/shared.h"

YOKE_FLAT(set_column, (uint32_t, group), (const uint32_t *, groups), (const double *, values),
          (int32_t, width), (int32_t, column), (double *, rows)) {
  const int64_t i = yoke_item(0);
  rows[width * i + column] = groups[i] & group ? values[i] : 0;
}

YOKE_FUNCTION double term_of(reduction_term term, double value) {
  if (term.squares) value *= value;
  if (term.absolute) value = yoke_abs(value);
  return term.negates ? -value : value;
}

// The sum, then the atoms.
YOKE_TEAM(sum_terms, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (reduction_term, term), (const double *, values),
          (double *, partials)) {
  double sums[2] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    sums[0] += term_of(term, values[i]);
    sums[1] += 1;
  }
  md_store_sums(sums, 2, partials + yoke_team(0) * 2);
}

YOKE_TEAM(greatest_term, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (reduction_term, term), (const double *, values),
          (double *, partials)) {
  double greatest = -INFINITY;
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (groups[i] & group && term_of(term, values[i]) > greatest)
      greatest = term_of(term, values[i]);
  }
  md_store_maxima(&greatest, 1, partials + yoke_team(0));
}

// Minus the lowest id of the atoms whose term is `sought`.
YOKE_TEAM(first_with_term, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (reduction_term, term), (const double *, values),
          (double, sought), (const int64_t *, ids), (double *, partials)) {
  double best = -INFINITY;
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (groups[i] & group && term_of(term, values[i]) == sought)
      best = yoke_max(best, -(double)ids[i]);
  }
  md_store_maxima(&best, 1, partials + yoke_team(0));
}

YOKE_TEAM(value_of_atom, (int64_t, stretch), (int64_t, count), (const double *, values),
          (double, id), (const int64_t *, ids), (double *, partials)) {
  double value = -INFINITY;
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if ((double)ids[i] == id) value = values[i];
  }
  md_store_maxima(&value, 1, partials + yoke_team(0));
}
