// Creates the engine's buffers, all empty. Those named in <yoke/md.h> are public.
#include "engine/state.h"

#include <string.h>

typedef struct buffer_plan {
  yoke_buffer **buffer;
  const char *name;
  yoke_type type;
  int64_t width;
  const char *unit;
} buffer_plan;

static yoke_status create_all(yoke_stage *stage, bool replicated, const buffer_plan *plans,
                              int count) {
  for (const buffer_plan *plan = plans; plan < plans + count; plan++)
    YOKE_TRY(yoke_buffer_create(stage,
                                YOKE_SPEC(yoke_buffer_spec, .name = plan->name, .type = plan->type,
                                          .row_shape = {plan->width}, .unit = plan->unit,
                                          .replicated = replicated),
                                plan->buffer));
  return YOKE_OK;
}

yoke_status md_create_buffers(md_engine *e) {
  const md_units *units = e->atoms->units;
  const yoke_type real = e->options.double_precision ? YOKE_DOUBLE : YOKE_FLOAT;
  const yoke_type ticks = e->options.double_precision ? YOKE_UINT64 : YOKE_UINT32;
  const buffer_plan replicated[] = {
      {&e->box, "box", YOKE_DOUBLE, 3, units->length},
      {&e->masses, "mass", YOKE_DOUBLE, 0, units->mass},
      {&e->half_kicks, "half kicks", YOKE_DOUBLE, 0, NULL},
      {&e->pair_table, "pair table", real, 0, NULL},
      {&e->migration.territories, "territories", YOKE_BYTE, sizeof(md_bounds), NULL},
  };
  const buffer_plan partitioned[] = {
      {&e->alarms, "alarms", YOKE_BYTE, sizeof(md_alarms), NULL},
      {&e->migration.destinations, "destinations", YOKE_INT32, 0, NULL},
      {&e->migration.leaving, "leaving", YOKE_INT64, 0, NULL},
      {&e->migration.leavers, "leavers", YOKE_INT32, 0, NULL},
      {&e->migration.outbox, "migration outbox", YOKE_UINT32, 0, NULL},
      {&e->migration.inbox, "migration inbox", YOKE_UINT32, 0, NULL},
      {&e->cells.of_atom, "cell of atom", YOKE_INT32, 0, NULL},
      {&e->cells.tickets, "tickets", YOKE_INT32, 0, NULL},
      {&e->cells.members, "cell members", YOKE_INT32, 0, NULL},
      {&e->cells.order, "order", YOKE_INT32, 0, NULL},
      {&e->cells.counts, "cell counts", YOKE_INT32, 0, NULL},
      {&e->cells.starts, "cell starts", YOKE_INT32, 0, NULL},
      {&e->halo.links, "links", YOKE_BYTE, sizeof(md_link), NULL},
      {&e->halo.cursors, "link cursors", YOKE_INT32, 0, NULL},
      {&e->halo.sent_atoms, "sent atoms", YOKE_INT32, 0, NULL},
      {&e->halo.sent_links, "sent links", YOKE_INT32, 0, NULL},
      {&e->lists.published_frame, "site_frame", YOKE_BYTE, sizeof(md_site_frame), NULL},
      {&e->lists.neighbours, "neighbours", YOKE_INT32, 0, NULL},
      {&e->lists.counts, "neighbour_count", YOKE_INT32, 0, NULL},
      {&e->lists.sites, "site", ticks, 4, NULL},
      {&e->lists.next_sites, "next sites", ticks, 4, NULL},
      {&e->lists.anchors, "anchors", ticks, 4, NULL},
      {&e->pair_sums.partials, "partial pair sums", YOKE_DOUBLE, MD_PAIR_SUMS, NULL},
      {&e->pair_sums.result, "pair sums", YOKE_DOUBLE, MD_PAIR_SUMS, NULL},
      {&e->atom_sums.partials, "partial atom sums", YOKE_DOUBLE, MD_ATOM_SUMS, NULL},
      {&e->atom_sums.result, "atom sums", YOKE_DOUBLE, MD_ATOM_SUMS, NULL},
      {&e->largest_force.partials, "partial largest force", YOKE_DOUBLE, 0, NULL},
      {&e->largest_force.result, "largest force", YOKE_DOUBLE, 0, NULL},
      {&e->extent.partials, "partial extent", YOKE_DOUBLE, 6, NULL},
      {&e->extent.result, "extent", YOKE_DOUBLE, 6, NULL},
  };
  YOKE_TRY(create_all(e->stage, true, replicated, YOKE_COUNT(replicated)));
  return create_all(e->stage, false, partitioned, YOKE_COUNT(partitioned));
}

yoke_status md_fill_buffer(yoke_buffer *buffer, const void *values, size_t bytes) {
  YOKE_TRY(yoke_buffer_reset(buffer, (int64_t)(bytes / yoke_buffer_row_bytes(buffer))));
  void *rows = yoke_buffer_host(buffer, YOKE_WRITE);
  if (!rows) return YOKE_FAILED;
  memcpy(rows, values, bytes);
  return YOKE_OK;
}
