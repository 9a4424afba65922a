// Lists a rank's clusters at a rebuild, and switches off the terms that they hold.
#include "md/totals.h"

#include "md-constraint/trouble.h"

// A cluster that straddles ranks or periodic faces is listed once for each part, by the part's
// first member. There is an item more than there are atoms, so that the scan ends with the total.
YOKE_FLAT(find_leaders, (int64_t, step), (const int64_t *, member_ids), (const int32_t *, members),
          (int32_t *, leads), (int64_t *, notes)) {
  const int64_t i = yoke_item(0), atoms = yoke_item_count(0) - 1;
  int32_t leader = -1;
  bool complete = true;
  for (int k = 0; k < MEMBERS && i < atoms && member_ids[MEMBERS * i + k]; k++) {
    const int32_t j = members[MEMBERS * i + k];
    complete &= j >= 0;
    if (leader < 0 && j < atoms) leader = j;
  }
  if (!complete) note_trouble(notes, INCOMPLETE, step, member_ids[MEMBERS * i]);
  leads[i] = complete && leader == i;
}

YOKE_FLAT(list_clusters, (const int32_t *, members), (const int32_t *, types),
          (const int32_t *, starts), (listed_cluster *, clusters)) {
  const int64_t i = yoke_item(0);
  if (starts[i] == starts[i + 1]) return;
  listed_cluster *cluster = &clusters[starts[i]];
  for (int k = 0; k < MEMBERS; k++) cluster->members[k] = members[MEMBERS * i + k];
  for (int k = 0; k < TERM_TYPES; k++) cluster->types[k] = types[TERM_TYPES * i + k];
}

YOKE_FUNCTION bool is_satellite(const int32_t *members, int32_t atom) {
  return atom == members[1] || atom == members[2] || atom == members[3];
}

YOKE_FLAT(hold_bonds, (const int32_t *, members), (const int32_t *, starts), (int32_t *, bonds)) {
  const int64_t i = yoke_item(0);
  const int32_t *own = members + MEMBERS * i;
  for (int64_t k = starts[i]; k < starts[i + 1]; k++) {
    int32_t *bond = bonds + 3 * k;
    if (own[0] == i ? is_satellite(own, bond[2]) : own[0] == bond[2]) bond[0] = -yoke_abs(bond[0]);
  }
}

YOKE_FLAT(hold_angles, (const int32_t *, members), (const int32_t *, types),
          (const int32_t *, starts), (int32_t *, angles)) {
  const int64_t i = yoke_item(0);
  const int32_t *own = members + MEMBERS * i;
  if (own[0] != i || !types[TERM_TYPES * i + ANGLE_TYPE]) return;
  for (int64_t k = starts[i]; k < starts[i + 1]; k++) {
    int32_t *angle = angles + 4 * k;
    if (is_satellite(own, angle[1]) && is_satellite(own, angle[3])) angle[0] = -yoke_abs(angle[0]);
  }
}

YOKE_TEAM(count_constraints, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (const int64_t *, ids), (const int64_t *, member_ids),
          (const int32_t *, types), (double *, partials)) {
  double sum = 0;
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group) || ids[i] != member_ids[MEMBERS * i]) continue;
    for (int k = 0; k < TERM_TYPES; k++) sum += types[TERM_TYPES * i + k] != 0;
  }
  md_store_sums(&sum, 1, partials + yoke_team(0));
}
