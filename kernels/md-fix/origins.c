// fix spring/self.
#include "md/places.h"
#include "md/totals.h"

#include "md-fix/shared.h"

YOKE_FLAT(note_origins, (const double *, box), (const double *, positions),
          (const int32_t *, images), (double *, origins)) {
  const int64_t i = yoke_item(0);
  md_unwrap(box, positions + 3 * i, images + 3 * i, origins + 3 * i);
}

// `axes` has a bit for each axis along which the springs act.
YOKE_TEAM(pull_to_origins, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (int32_t, axes), (int32_t, form), (double, uniform),
          (const double *, each), (const double *, box), (const double *, positions),
          (const int32_t *, images), (const double *, origins), (double *, forces),
          (double *, partials)) {
  double energy = 0;
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    const double stiffness = form == FOR_EACH_ATOM ? each[i] : uniform;
    double place[3];
    md_unwrap(box, positions + 3 * i, images + 3 * i, place);
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      if (!(axes >> axis & 1)) continue;
      const double offset = place[axis] - origins[3 * i + axis];
      forces[3 * i + axis] -= stiffness * offset;
      energy += 0.5 * stiffness * offset * offset;
    }
  }
  md_store_sums(&energy, 1, partials + yoke_team(0));
}
