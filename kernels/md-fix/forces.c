// Forces that are imposed atom by atom.
#include "md/totals.h"

#include "md-fix/shared.h"

YOKE_FUNCTION void field_at(const vector_field *field, const double *x, const double *y,
                            const double *z, int64_t i, double vector[3]) {
  vector[0] = field->forms[0] == FOR_EACH_ATOM ? x[i] : field->uniform[0];
  vector[1] = field->forms[1] == FOR_EACH_ATOM ? y[i] : field->uniform[1];
  vector[2] = field->forms[2] == FOR_EACH_ATOM ? z[i] : field->uniform[2];
}

YOKE_FLAT(flatten, (uint32_t, group), (const uint32_t *, groups), (double *, velocities),
          (double *, forces)) {
  const int64_t i = yoke_item(0);
  if (groups[i] & group) velocities[3 * i + 2] = forces[3 * i + 2] = 0;
}

YOKE_TEAM(set_forces, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (vector_field, field), (const double *, x),
          (const double *, y), (const double *, z), (double *, forces), (double *, partials)) {
  double before[3] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    double force[3];
    field_at(&field, x, y, z, i, force);
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      before[axis] += forces[3 * i + axis];
      if (field.forms[axis] != NOT_GIVEN) forces[3 * i + axis] = force[axis];
    }
  }
  md_store_sums(before, 3, partials + yoke_team(0) * 3);
}
