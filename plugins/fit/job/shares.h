// Which rows of each set a rank takes.
#ifndef FIT_JOB_SHARES_H
#define FIT_JOB_SHARES_H

#include "job/cells.h"

typedef struct fit_share {
  int64_t rows;         // of the whole set
  int64_t first, count; // this rank's; they follow those of lower ranks
  bool is_given;        // by a partitioned buffer, whose rows stay where they are
} fit_share;

// The length of a set's columns in files, which must agree; -1 if it has none.
yoke_status fit_measure_files(const fit_cells *cells, int64_t *rows);

// Collective. The sets that are free to move are laid end to end and cut into equal parts.
yoke_status fit_deal_rows(yoke_stage *stage, const fit_cells *sets, int set_count,
                          fit_share *shares);

// The share of a rank that holds `count` rows of a partitioned buffer. Collective.
yoke_status fit_locate_part(yoke_stage *stage, int64_t count, fit_share *share);

#endif
