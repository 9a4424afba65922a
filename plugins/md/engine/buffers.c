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

static yoke_status create_totals(md_engine *e) {
  YOKE_TRY(md_total_open(&e->pair_sums, e->stage, e->atoms, YOKE_SUM, MD_PAIR_SUMS));
  YOKE_TRY(md_total_open(&e->charged_sums, e->stage, e->atoms, YOKE_SUM, MD_CHARGED_SUMS));
  YOKE_TRY(md_total_open(&e->atom_sums, e->stage, e->atoms, YOKE_SUM, MD_ATOM_SUMS));
  YOKE_TRY(md_total_open(&e->group_sums, e->stage, e->atoms, YOKE_SUM, MD_GROUP_SUMS));
  YOKE_TRY(md_total_open(&e->mvv_sum, e->stage, e->atoms, YOKE_SUM, 1));
  YOKE_TRY(md_total_open(&e->largest_force, e->stage, e->atoms, YOKE_MAXIMUM, 1));
  return md_total_open(&e->extent, e->stage, e->atoms, YOKE_MAXIMUM, 6);
}

yoke_status md_create_buffers(md_engine *e) {
  const md_units *units = e->atoms->units;
  const yoke_type other_ticks = e->options.double_precision ? YOKE_UINT32 : YOKE_UINT64;
  const yoke_type ticks = e->options.double_precision ? YOKE_UINT64 : YOKE_UINT32;
  const buffer_plan replicated[] = {
      {&e->box, "box", YOKE_DOUBLE, 3, units->length},
      {&e->masses, "mass", YOKE_DOUBLE, 0, units->mass},
      {&e->half_kicks, "half kicks", YOKE_DOUBLE, 0, NULL},
      {&e->pair_table, "pair table", YOKE_BYTE, 0, NULL},
      {&e->excluded_types, "excluded types", YOKE_BYTE, 0, NULL},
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
      {&e->overlap.rim_waves, "rim waves", YOKE_INT32, 0, NULL},
      {&e->overlap.rim_blocks, "rim blocks", YOKE_INT32, 0, NULL},
      {&e->overlap.rim_before, "rim blocks before", YOKE_INT32, 0, NULL},
      {&e->overlap.order, "block order", YOKE_INT32, 0, NULL},
      {&e->lists.published_frame, "site_frame", YOKE_BYTE, sizeof(md_site_frame), NULL},
      {&e->lists.neighbours, "neighbours", YOKE_INT32, 0, NULL},
      {&e->lists.counts, "neighbour_count", YOKE_INT32, 0, NULL},
      {&e->lists.of_runs.sites, "site", ticks, 4, NULL},
      {&e->lists.of_runs.next_sites, "next sites", ticks, 4, NULL},
      {&e->lists.of_runs.anchors, "anchors", ticks, 4, NULL},
      {&e->lists.of_runs.carried, "carried forces", ticks, 4, NULL},
      {&e->lists.of_runs.charges, "scaled charges", ticks, 0, NULL},
      {&e->lists.of_other_precision.charges, "other scaled charges", other_ticks, 0, NULL},
      {&e->lists.of_other_precision.carried, "other carried forces", other_ticks, 4, NULL},
      {&e->lists.of_other_precision.sites, "other sites", other_ticks, 4, NULL},
      {&e->lists.of_other_precision.next_sites, "other next sites", other_ticks, 4, NULL},
      {&e->lists.of_other_precision.anchors, "other anchors", other_ticks, 4, NULL},
  };
  YOKE_TRY(create_all(e->stage, true, replicated, YOKE_COUNT(replicated)));
  YOKE_TRY(create_all(e->stage, false, partitioned, YOKE_COUNT(partitioned)));
  return create_totals(e);
}

void md_choose_site_buffers(md_engine *engine) {
  md_lists *lists = &engine->lists;
  const bool usual = engine->model->double_precision == engine->options.double_precision;
  const md_site_buffers *chosen = usual ? &lists->of_runs : &lists->of_other_precision;
  lists->sites = chosen->sites;
  lists->next_sites = chosen->next_sites;
  lists->anchors = chosen->anchors;
  lists->carried = chosen->carried;
  lists->charges = chosen->charges;
}

yoke_status md_fill_buffer(yoke_buffer *buffer, const void *values, size_t bytes) {
  YOKE_TRY(yoke_buffer_reset(buffer, (int64_t)(bytes / yoke_buffer_row_bytes(buffer))));
  void *rows = yoke_buffer_host(buffer, YOKE_WRITE);
  if (!rows) return YOKE_FAILED;
  if (bytes) memcpy(rows, values, bytes);
  return YOKE_OK;
}

yoke_status md_fill_reals(yoke_buffer *buffer, const double *values, int64_t count,
                          bool double_precision) {
  if (double_precision) return md_fill_buffer(buffer, values, count * sizeof *values);
  YOKE_TRY(
      yoke_buffer_reset(buffer, (int64_t)(count * sizeof(float) / yoke_buffer_row_bytes(buffer))));
  float *reals = yoke_buffer_host(buffer, YOKE_WRITE);
  if (!reals) return YOKE_FAILED;
  for (int64_t k = 0; k < count; k++) reals[k] = (float)values[k];
  return YOKE_OK;
}
