// Chooses the atoms that other ranks, or other periodic images, need as ghosts, and packs them.
#include "md/cells.h"
#include "md/site.h"

// Runs twice: with cursors from zero to count, and with cursors from each link's start to list.
YOKE_FLAT(choose_ghosts, (int32_t, lists), (md_map, to_fractions), (md_bounds, interior),
          (int32_t, link_count), (const md_link *, links), (const double *, positions),
          (int32_t *, cursors), (int32_t *, sent_atoms), (int32_t *, sent_links)) {
  const int64_t i = yoke_item(0);
  double fractions[3];
  md_apply(&to_fractions, positions + 3 * i, fractions);
  if (md_within(&interior, fractions)) return;
  for (int32_t link = 0; link < link_count; link++) {
    if (!md_within(&links[link].bounds, fractions)) continue;
    const int32_t k = yoke_atomic_add_int32(&cursors[link], 1);
    if (!lists) continue;
    sent_atoms[k] = (int32_t)i;
    sent_links[k] = link;
  }
}

// These positions only serve to sort the ghosts into cells, and to tell their images apart.
YOKE_FLAT(pack_positions, (md_image_geometry, geometry), (const md_link *, links),
          (const int32_t *, sent_atoms), (const int32_t *, sent_links), (const double *, positions),
          (double *, outbox)) {
  const int64_t k = yoke_item(0), i = sent_atoms[k];
  double shift[3], step[3];
  md_multiply(geometry.edges, links[sent_links[k]].image, shift);
  md_step_into_cell(&geometry.grid, positions + 3 * i, step);
  YOKE_UNROLL
  for (int axis = 0; axis < 3; axis++)
    outbox[3 * k + axis] = positions[3 * i + axis] + step[axis] + shift[axis];
}

YOKE_FLAT(pack_sites, (md_site_frame, frame), (const md_link *, links),
          (const int32_t *, sent_atoms), (const int32_t *, sent_links), (const md_site *, sites),
          (md_site *, outbox)) {
  const int64_t k = yoke_item(0);
  const double *image = links[sent_links[k]].image;
  md_site site = sites[sent_atoms[k]];
  site.x += md_ticks_of(image[0] * frame.turns_per_edge[0]);
  site.y += md_ticks_of(image[1] * frame.turns_per_edge[1]);
  site.z += md_ticks_of(image[2] * frame.turns_per_edge[2]);
  outbox[k] = site;
}

// Only atoms outside `interior` can have ghosts in their lists.
YOKE_FLAT(mark_rim, (md_map, to_fractions), (md_bounds, interior), (const double *, positions),
          (int32_t *, rim_waves)) {
  const int64_t i = yoke_item(0);
  double fractions[3];
  md_apply(&to_fractions, positions + 3 * i, fractions);
  if (!md_within(&interior, fractions)) yoke_atomic_add_int32(&rim_waves[i / MD_WAVE], 1);
}

// The last block may be short, and joins the rim to stay the last. One more item ends the scan.
YOKE_FLAT(mark_rim_blocks, (int64_t, blocks), (int64_t, waves_per_block),
          (const int32_t *, rim_waves), (int32_t *, rim_blocks)) {
  const int64_t block = yoke_item(0);
  bool on_rim = block >= blocks - 1;
  for (int64_t k = 0; !on_rim && k < waves_per_block; k++)
    on_rim = rim_waves[block * waves_per_block + k] > 0;
  rim_blocks[block] = on_rim;
}

// The interior's blocks, and then the rim's.
YOKE_FLAT(order_blocks, (int64_t, blocks), (const int32_t *, rim_before), (int32_t *, order)) {
  const int64_t block = yoke_item(0), before = rim_before[block];
  const bool on_rim = rim_before[block + 1] > before;
  order[on_rim ? blocks - rim_before[blocks] + before : block - before] = (int32_t)block;
}
