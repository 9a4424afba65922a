// Attributes, regions and measures of groups, for formulas and styles.
#include "md/values.h"
#include "md/outline.h"
#include "md/totals.h"

YOKE_FUNCTION double unwrapped(const md_prism *box, const double *position, const int32_t *image,
                               int axis) {
  const double *edges = box->edges[axis];
  return position[axis] + edges[0] * image[0] + edges[1] * image[1] + edges[2] * image[2];
}

YOKE_FLAT(fill, (double, value), (double *, values)) { values[yoke_item(0)] = value; }

YOKE_FLAT(copy_column, (int32_t, width), (int32_t, column), (const double *, rows),
          (double *, values)) {
  values[yoke_item(0)] = rows[yoke_item(0) * width + column];
}

// Those that are no column of doubles already.
YOKE_FLAT(find_attribute, (int32_t, kind), (int32_t, axis), (md_prism, box), (const int64_t *, id),
          (const int32_t *, type), (const double *, mass), (const double *, position),
          (const int32_t *, image), (double *, values)) {
  const int64_t i = yoke_item(0);
  if (kind == MD_ATTRIBUTE_ID || kind == MD_ATTRIBUTE_MOLECULE) values[i] = (double)id[i];
  if (kind == MD_ATTRIBUTE_TYPE) values[i] = type[i];
  if (kind == MD_ATTRIBUTE_MASS) values[i] = mass[type[i] - 1];
  if (kind == MD_ATTRIBUTE_IMAGE) values[i] = image[3 * i + axis];
  YOKE_UNROLL
  for (int k = 0; k < 3; k++) {
    if (k != axis) continue;
    if (kind == MD_ATTRIBUTE_UNWRAPPED)
      values[i] = unwrapped(&box, &position[3 * i], &image[3 * i], k);
    if (kind != MD_ATTRIBUTE_SCALED && kind != MD_ATTRIBUTE_SCALED_UNWRAPPED) continue;
    double fractions[3];
    md_prism_fractions(&box, &position[3 * i], fractions);
    values[i] = fractions[k] + (kind == MD_ATTRIBUTE_SCALED ? 0 : image[3 * i + k]);
  }
}

// The value of the atom with this id, and how many have it.
YOKE_TEAM(pick_atom, (int64_t, stretch), (int64_t, count), (int64_t, wanted), (int32_t, width),
          (int32_t, column), (const int64_t *, id), (const double *, rows), (double *, partials)) {
  double sums[2] = {0, 0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (id[i] != wanted) continue;
    sums[0] += rows[i * width + column];
    sums[1] += 1;
  }
  md_store_sums(sums, 2, &partials[2 * yoke_team(0)]);
}

// The group's charge, and its atoms.
YOKE_TEAM(sum_charge, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (const double *, charge), (double *, partials)) {
  double sums[2] = {0, 0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    sums[0] += charge[i];
    sums[1] += 1;
  }
  md_store_sums(sums, 2, &partials[2 * yoke_team(0)]);
}

YOKE_FLAT(mask_groups, (md_prism, box), (int32_t, outline_count), (const md_outline *, outlines),
          (const double *, position), (const uint32_t *, groups), (uint32_t *, masked)) {
  const int64_t i = yoke_item(0);
  double image[3];
  md_prism_wrap(&box, &position[3 * i], image);
  masked[i] = md_outlines_hold(outlines, outline_count, image) ? groups[i] : 0;
}

YOKE_TEAM(sum_bulk, (int64_t, stretch), (int64_t, count), (uint32_t, group), (md_prism, box),
          (const uint32_t *, groups), (const int32_t *, type), (const double *, mass),
          (const double *, position), (const int32_t *, image), (const double *, velocity),
          (const double *, force), (double *, partials)) {
  double sums[MD_BULK_COLUMNS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    const double m = mass[type[i] - 1];
    sums[MD_BULK_COUNT] += 1;
    sums[MD_BULK_MASS] += m;
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      const double v = velocity[3 * i + axis];
      sums[MD_BULK_MVV] += m * v * v;
      sums[MD_BULK_MOMENT + axis] += m * unwrapped(&box, &position[3 * i], &image[3 * i], axis);
      sums[MD_BULK_MOMENTUM + axis] += m * v;
      sums[MD_BULK_FORCE + axis] += force[3 * i + axis];
    }
  }
  md_store_sums(sums, MD_BULK_COLUMNS, &partials[MD_BULK_COLUMNS * yoke_team(0)]);
}

YOKE_TEAM(sum_spin, (int64_t, stretch), (int64_t, count), (uint32_t, group), (md_prism, box),
          (md_point, centre), (const uint32_t *, groups), (const int32_t *, type),
          (const double *, mass), (const double *, position), (const int32_t *, image),
          (const double *, velocity), (const double *, force), (double *, partials)) {
  double sums[MD_SPIN_COLUMNS] = {0};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    const double m = mass[type[i] - 1], *v = &velocity[3 * i], *f = &force[3 * i];
    double r[3];
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++)
      r[axis] = unwrapped(&box, &position[3 * i], &image[3 * i], axis) - centre.at[axis];
    YOKE_UNROLL
    for (int axis = 0; axis < 3; axis++) {
      const int a = (axis + 1) % 3, b = (axis + 2) % 3;
      sums[MD_SPIN_MRR + axis] += m * r[axis] * r[axis];
      sums[MD_SPIN_MRR + 5 - axis] += m * r[a] * r[b];
      sums[MD_SPIN_MOMENTUM + axis] += m * (r[a] * v[b] - r[b] * v[a]);
      sums[MD_SPIN_TORQUE + axis] += r[a] * f[b] - r[b] * f[a];
    }
  }
  md_store_sums(sums, MD_SPIN_COLUMNS, &partials[MD_SPIN_COLUMNS * yoke_team(0)]);
}

// For each axis, the greatest of -x and of x.
YOKE_TEAM(find_bounds, (int64_t, stretch), (int64_t, count), (uint32_t, group),
          (const uint32_t *, groups), (const double *, position), (double *, partials)) {
  double maxima[6] = {-INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY};
  MD_FOR_TEAM_ATOMS (i, stretch, count) {
    if (!(groups[i] & group)) continue;
    YOKE_UNROLL
    for (int k = 0; k < 6; k++)
      maxima[k] = yoke_max(maxima[k], (k % 2 ? 1 : -1) * position[3 * i + k / 2]);
  }
  md_store_maxima(maxima, 6, &partials[6 * yoke_team(0)]);
}
