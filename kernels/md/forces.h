// One atom's force: what many-body terms have stored, and the sum over its pairs.
#ifndef MD_FORCES_H
#define MD_FORCES_H

#include "md/motion.h"
#include "md/pair.h"

YOKE_FUNCTION md_vector sum_forces(const md_site_frame *frame, const md_pair_data *data,
                                   const md_site *sites, const md_site *site, int32_t atom,
                                   yoke_list_reader list) {
  const md_pair_row row = md_pair_row_of(data, site, atom);
  md_real x = 0, y = 0, z = 0;
  while (yoke_list_next(&list)) {
    md_site batch[YOKE_LIST_BATCH];
    md_load_batch(&list, sites, batch);
    YOKE_SUM_LOOP(x, y, z)
    for (int k = 0; k < yoke_list_size(&list); k++) {
      const int32_t j = list.entries[k];
      const md_pair_term term = md_chosen_between(frame, &row, site, &batch[k], j,
                                                  md_plain_choice(MD_ALL_STYLES, j != atom));
      x += term.force * term.separation.x;
      y += term.force * term.separation.y;
      z += term.force * term.separation.z;
    }
  }
  for (int k = 0; k < md_weighed_count(frame, data->specials, atom); k++) {
    const md_pair_term term = md_special_between(
        frame, &row, sites, site, md_specials_of(frame, data->specials, atom), k, MD_ALL_STYLES);
    x += term.force * term.separation.x;
    y += term.force * term.separation.y;
    z += term.force * term.separation.z;
  }
  const md_vector force = {x, y, z};
  return force;
}

// Keeps the lowest id of the first step at which any force was not finite.
YOKE_FUNCTION void report_bad_force(md_alarms *alarms, int64_t step, int64_t id) {
  if (yoke_atomic_min_int64(&alarms->bad_force_step, step) >= step)
    yoke_atomic_min_int64(&alarms->bad_force_atom, id);
}

YOKE_FUNCTION void md_find_force(const md_site_frame *frame, const md_motion *motion, int64_t i,
                                 const md_site *site, const md_pair_data *data,
                                 const int32_t *neighbours, const int32_t *neighbour_count,
                                 const md_site *sites, const int64_t *ids, const double *forces,
                                 md_alarms *alarms, double force[3]) {
  md_vector sum = {0, 0, 0};
  if (MD_PAIR_STYLE_COUNT)
    sum = sum_forces(frame, data, sites, site, (int32_t)i,
                     md_neighbours(frame, neighbours, neighbour_count, (int32_t)i));
  force[0] = sum.x, force[1] = sum.y, force[2] = sum.z;
  if (motion->reads_forces) md_add_times(1, forces + 3 * i, force);
  if (!yoke_is_finite(force[0] + force[1] + force[2]))
    report_bad_force(alarms, motion->step, ids[i]);
}

#endif
