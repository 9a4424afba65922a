// Ghosts: copies of the atoms of other ranks and other periodic images, behind a rank's own rows.
// Their order depends on timing, but no result does: lists are ordered by cell and id.
#include "engine/state.h"

#include <string.h>

static yoke_status choose(md_engine *engine, bool lists) {
  const md_halo *halo = &engine->halo;
  return YOKE_LAUNCH(
      engine->programs.halo, "choose_ghosts", YOKE_GRID(engine->atoms->count),
      YOKE_VALUE(int32_t, lists), YOKE_VALUE(md_map, engine->layout.walls.to_fractions),
      YOKE_VALUE(md_bounds, engine->layout.interior), YOKE_VALUE(int32_t, halo->link_count),
      YOKE_IN(halo->links), YOKE_IN(engine->atoms->position), YOKE_INOUT(halo->cursors),
      YOKE_OUT(halo->sent_atoms), YOKE_OUT(halo->sent_links));
}

// Turns each link's count into its first row.
static yoke_status place_links(md_engine *engine) {
  md_halo *halo = &engine->halo;
  const md_link *links = yoke_buffer_host(halo->links, YOKE_READ);
  int32_t *cursors = yoke_buffer_host(halo->cursors, YOKE_READ_WRITE);
  if (!links || !cursors) return YOKE_FAILED;
  memset(halo->traffic.sent, 0, engine->ranks * sizeof *halo->traffic.sent);
  int64_t first = 0;
  for (int link = 0; link < halo->link_count; link++) {
    const int32_t count = cursors[link];
    halo->traffic.sent[links[link].rank] += count;
    cursors[link] = (int32_t)first;
    first += count;
  }
  YOKE_TRY(md_announce(engine, &halo->traffic));
  YOKE_TRY(md_atoms_check_count(engine->atoms, first));
  return md_atoms_check_count(engine->atoms, engine->atoms->count + halo->traffic.received_total);
}

static yoke_status open_outbox(md_engine *engine, yoke_buffer *array, yoke_buffer **outbox) {
  YOKE_TRY(md_scratch_like(&engine->halo.outboxes, array, outbox));
  return yoke_buffer_reset(*outbox, engine->halo.traffic.sent_total);
}

static yoke_status send_off(md_engine *engine, yoke_buffer *outbox, yoke_buffer *array) {
  const md_traffic *traffic = &engine->halo.traffic;
  YOKE_TRY(yoke_buffer_resize_halo(array, traffic->received_total));
  return yoke_comm_exchange_begin(engine->comm, outbox, traffic->sent, array, engine->atoms->count,
                                  traffic->received, NULL);
}

// For the two arrays whose rows change with the image.
static yoke_status send_off_shifted(md_engine *engine, const char *kernel, yoke_argument geometry,
                                    yoke_buffer *array) {
  const md_halo *halo = &engine->halo;
  yoke_buffer *outbox = NULL;
  YOKE_TRY(open_outbox(engine, array, &outbox));
  YOKE_TRY(YOKE_LAUNCH(engine->programs.halo, kernel, YOKE_GRID(halo->traffic.sent_total), geometry,
                       YOKE_IN(halo->links), YOKE_IN(halo->sent_atoms), YOKE_IN(halo->sent_links),
                       YOKE_ROWS(array, YOKE_READ, 0, engine->atoms->count), YOKE_OUT(outbox)));
  return send_off(engine, outbox, array);
}

yoke_status md_engine_fill_halo(md_engine *engine, yoke_buffer *array) {
  if (yoke_buffer_rows(array) != engine->atoms->count)
    return yoke_stage_fail(engine->stage, YOKE_FAILED,
                           "'%s' cannot get a halo: it does not have one row for each atom",
                           yoke_buffer_describe(array)->name);
  if (!engine->layout.has_halo) return yoke_buffer_resize_halo(array, 0);
  yoke_buffer *outbox = NULL;
  YOKE_TRY(open_outbox(engine, array, &outbox));
  YOKE_TRY(md_gather_rows(engine, engine->halo.sent_atoms, array, outbox));
  YOKE_TRY(send_off(engine, outbox, array));
  return yoke_comm_exchange_end(engine->comm);
}

yoke_status md_engine_fold_halo(md_engine *engine, yoke_buffer *sums) {
  const md_traffic *traffic = &engine->halo.traffic;
  const int64_t count = engine->atoms->count, ghosts = engine->statistics.ghosts;
  if (yoke_buffer_rows(sums) != count || yoke_buffer_halo_rows(sums) != ghosts)
    return yoke_stage_fail(engine->stage, YOKE_FAILED,
                           "'%s' needs a row for each atom and a halo row for each ghost",
                           yoke_buffer_describe(sums)->name);
  if (!engine->layout.has_halo) return YOKE_OK;
  yoke_buffer *returning = NULL, *returned = NULL;
  YOKE_TRY(md_scratch_like(&engine->atoms->reordered, sums, &returning));
  YOKE_TRY(yoke_buffer_reset(returning, ghosts));
  YOKE_TRY(yoke_buffer_copy(returning, 0, sums, count, ghosts));
  YOKE_TRY(open_outbox(engine, sums, &returned));
  YOKE_TRY(
      yoke_comm_exchange(engine->comm, returning, traffic->received, returned, 0, traffic->sent));
  return YOKE_LAUNCH(engine->programs.rows, "add_rows", YOKE_GRID(traffic->sent_total),
                     YOKE_VALUE(int32_t, (int32_t)(yoke_buffer_row_bytes(sums) / sizeof(int64_t))),
                     YOKE_IN(engine->halo.sent_atoms), YOKE_IN(returned),
                     YOKE_ROWS(sums, YOKE_READ_WRITE, 0, count));
}

yoke_status md_begin_sending_sites(md_engine *engine) {
  engine->pending.ghosts_outdated = false;
  return send_off_shifted(engine, "pack_sites",
                          (yoke_argument)YOKE_VALUE(md_site_frame, engine->lists.frame),
                          engine->lists.sites);
}

yoke_status md_send_sites(md_engine *engine) {
  YOKE_TRY(md_begin_sending_sites(engine));
  return yoke_comm_exchange_end(engine->comm);
}

yoke_status md_choose_ghosts(md_engine *engine) {
  md_halo *halo = &engine->halo;
  YOKE_TRY(yoke_buffer_reset(halo->cursors, halo->link_count));
  YOKE_TRY(yoke_buffer_zero(halo->cursors));
  YOKE_TRY(yoke_buffer_reset(halo->sent_atoms, 0));
  YOKE_TRY(yoke_buffer_reset(halo->sent_links, 0));
  YOKE_TRY(choose(engine, false));
  YOKE_TRY(place_links(engine));
  YOKE_TRY(yoke_buffer_reset(halo->sent_atoms, halo->traffic.sent_total));
  YOKE_TRY(yoke_buffer_reset(halo->sent_links, halo->traffic.sent_total));
  YOKE_TRY(choose(engine, true));
  engine->statistics.ghosts = halo->traffic.received_total;

  md_image_geometry geometry = {.grid = engine->layout.grid};
  memcpy(geometry.edges, engine->layout.walls.edges, sizeof geometry.edges);
  YOKE_TRY(send_off_shifted(engine, "pack_positions",
                            (yoke_argument)YOKE_VALUE(md_image_geometry, geometry),
                            engine->atoms->position));
  YOKE_TRY(md_mark_rim(engine));
  YOKE_TRY(yoke_comm_exchange_end(engine->comm));
  return md_engine_fill_halo(engine, engine->atoms->id);
}
