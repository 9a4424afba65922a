// The mean and the spread of each type's lengths or angles, as LAMMPS prints them.
#include "constraint.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

typedef int64_t tally[TALLY_COLUMNS];

static yoke_status clear(yoke_buffer *buffer, int types) {
  YOKE_TRY(yoke_buffer_reset(buffer, types));
  tally *rows = yoke_buffer_host(buffer, YOKE_WRITE);
  if (!rows) return YOKE_FAILED;
  for (int k = 0; k < types; k++) {
    rows[k][TALLY_COUNT] = rows[k][TALLY_SUM] = 0;
    rows[k][TALLY_MAXIMUM] = rows[k][TALLY_MINIMUM] = INT64_MIN;
  }
  return YOKE_OK;
}

static yoke_status print_type(md_instance *self, const char *label, int type, double scale,
                              int64_t *row) {
  yoke_comm *comm = yoke_stage_comm(self->stage);
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_SUM, YOKE_INT64, row + TALLY_COUNT, 2));
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_MAXIMUM, YOKE_INT64, row + TALLY_MAXIMUM, 2));
  if (!row[TALLY_COUNT]) return YOKE_OK;
  const double mean = TALLY_SUM_UNIT * (double)row[TALLY_SUM] / (double)row[TALLY_COUNT];
  const double spread = TALLY_UNIT * (double)(row[TALLY_MAXIMUM] + row[TALLY_MINIMUM]);
  char line[128];
  snprintf(line, sizeof line, "%-6s %3d   %-9.6g %-11.6g %8" PRId64, label, type, scale * mean,
           scale * spread, row[TALLY_COUNT]);
  md_print(self, line);
  return YOKE_OK;
}

yoke_status print_statistics(md_instance *self) {
  const constraints *fix = self->state;
  const int bonds = term_types(self, MD_BOND), angles = term_types(self, MD_ANGLE);
  YOKE_TRY(clear(fix->tallies, bonds + angles));
  YOKE_TRY(tally_shapes(self));
  tally *rows = yoke_buffer_host(fix->tallies, YOKE_READ_WRITE);
  const double *lengths = yoke_buffer_host(fix->lengths, YOKE_READ);
  if (!rows || !lengths) return YOKE_FAILED;
  char line[128];
  snprintf(line, sizeof line, "%s stats (type/ave/delta/count) on step %" PRId64, method_of(self),
           md_state_of(self)->step);
  md_print(self, line);
  for (int type = 1; type <= bonds; type++)
    if (fix->held.bonds[type])
      YOKE_TRY(print_type(self, "Bond:", type, lengths[type], rows[type - 1]));
  for (int type = 1; type <= angles; type++)
    if (fix->held.angles[type])
      YOKE_TRY(print_type(self, "Angle:", type, 180 / acos(-1), rows[bonds + type - 1]));
  return YOKE_OK;
}
