// Sends atoms to the ranks that own their positions: any distance, in one round.
#include "engine/state.h"

// Keeps image counts far from overflow.
static const double MOST_TURNS_AT_START = 1 << 24;
// Up to this many atoms, a wait for the device takes as long as sorting them.
enum { SMALL_SYSTEM = 1 << 17 };

static yoke_status locate(md_engine *engine, md_occasion occasion) {
  md_migration *migration = &engine->migration;
  md_atoms *atoms = engine->atoms;
  md_walls walls = engine->layout.walls;
  for (int axis = 0; axis < 3; axis++)
    if (occasion != MD_IN_RUN && walls.most_turns[axis] > 0)
      walls.most_turns[axis] = engine->repeats_rebuild ? 0 : MOST_TURNS_AT_START;
  const md_bounds whole = {.high = {1, 1, 1}};
  const md_bounds home =
      md_layout_territory(occasion == MD_BETWEEN_RUNS ? whole : engine->subdomains[engine->rank]);

  migration->located = atoms->count;
  YOKE_TRY(yoke_buffer_reset(migration->destinations, atoms->count));
  YOKE_TRY(yoke_buffer_reset(engine->cells.tickets, atoms->count));
  YOKE_TRY(yoke_buffer_reset(migration->leaving, engine->ranks > 1 ? engine->ranks : 0));
  YOKE_TRY(yoke_buffer_zero(migration->leaving));
  return YOKE_LAUNCH(engine->programs.migrate, "locate", YOKE_GRID(atoms->count),
                     YOKE_VALUE(md_walls, walls), YOKE_VALUE(int32_t, engine->rank),
                     YOKE_VALUE(md_bounds, home), YOKE_IN(migration->territories),
                     YOKE_IN(atoms->id), YOKE_INOUT(atoms->position), YOKE_INOUT(atoms->image),
                     YOKE_OUT(migration->destinations), YOKE_OUT(engine->cells.tickets),
                     YOKE_INOUT(migration->leaving), YOKE_INOUT(engine->alarms));
}

static yoke_status list_leavers(md_engine *engine) {
  md_migration *migration = &engine->migration;
  int64_t *leaving = yoke_buffer_host(migration->leaving, YOKE_READ_WRITE), first = 0;
  if (!leaving) return YOKE_FAILED;
  for (int rank = 0; rank < engine->ranks; rank++) {
    migration->traffic.sent[rank] = leaving[rank];
    leaving[rank] = first;
    first += migration->traffic.sent[rank];
  }
  YOKE_TRY(yoke_buffer_reset(migration->leavers, first));
  YOKE_TRY(YOKE_LAUNCH(engine->programs.migrate, "list_leavers", YOKE_GRID(engine->atoms->count),
                       YOKE_VALUE(int32_t, engine->rank), YOKE_IN(migration->destinations),
                       YOKE_IN(engine->cells.tickets), YOKE_IN(migration->leaving),
                       YOKE_OUT(migration->leavers)));
  return md_announce(engine, &migration->traffic);
}

static int32_t words_of(const md_atoms *atoms, int array) {
  return (int32_t)(yoke_buffer_row_bytes(atoms->arrays[array]) / 4);
}

static yoke_status pack(md_engine *engine, int32_t record_words) {
  md_migration *migration = &engine->migration;
  const md_atoms *atoms = engine->atoms;
  const int64_t leavers = migration->traffic.sent_total;
  YOKE_TRY(yoke_buffer_reset(migration->outbox, leavers * record_words));
  for (int32_t k = 0, offset = 0; k < atoms->array_count; offset += words_of(atoms, k++))
    YOKE_TRY(YOKE_LAUNCH(
        engine->programs.rows, "pack_rows", YOKE_GRID(leavers),
        YOKE_VALUE(int32_t, words_of(atoms, k)), YOKE_VALUE(int32_t, record_words),
        YOKE_VALUE(int32_t, offset), YOKE_IN(migration->leavers),
        YOKE_ROWS(atoms->arrays[k], YOKE_READ, 0, atoms->count),
        YOKE_ROWS(migration->outbox, k ? YOKE_READ_WRITE : YOKE_WRITE, 0, YOKE_ALL_ROWS)));
  return YOKE_OK;
}

static yoke_status unpack(md_engine *engine, int32_t record_words) {
  const md_atoms *atoms = engine->atoms;
  const int64_t arrivals = engine->migration.traffic.received_total;
  for (int32_t k = 0, offset = 0; k < atoms->array_count; offset += words_of(atoms, k++)) {
    YOKE_TRY(yoke_buffer_resize(atoms->arrays[k], atoms->count + arrivals));
    YOKE_TRY(YOKE_LAUNCH(engine->programs.rows, "unpack_rows", YOKE_GRID(arrivals),
                         YOKE_VALUE(int32_t, words_of(atoms, k)), YOKE_VALUE(int32_t, record_words),
                         YOKE_VALUE(int32_t, offset), YOKE_IN(engine->migration.inbox),
                         YOKE_ROWS(atoms->arrays[k], YOKE_WRITE, atoms->count, arrivals)));
  }
  return YOKE_OK;
}

static yoke_status exchange(md_engine *engine) {
  md_migration *migration = &engine->migration;
  md_traffic *traffic = &migration->traffic;
  int32_t record_words = 0;
  for (int k = 0; k < engine->atoms->array_count; k++) record_words += words_of(engine->atoms, k);
  YOKE_TRY(pack(engine, record_words));

  // The boxes' rows are words, because plugins may add arrays and so lengthen the records.
  for (int rank = 0; rank < engine->ranks; rank++) {
    traffic->sent[rank] *= record_words;
    traffic->received[rank] *= record_words;
  }
  YOKE_TRY(yoke_buffer_reset(migration->inbox, traffic->received_total * record_words));
  YOKE_TRY(yoke_comm_exchange(engine->comm, migration->outbox, traffic->sent, migration->inbox, 0,
                              traffic->received));
  return unpack(engine, record_words);
}

// Only where a loss ends the run anyway. Until then, lost atoms crowd the cells at the rim, which
// in a large system could take very long.
bool md_heeds_losses_late(const md_engine *engine, md_occasion occasion) {
  const md_model *model = engine->model;
  const bool alone = engine->ranks == 1 && !engine->layout.has_halo;
  return occasion == MD_IN_RUN && alone && engine->atoms->count <= SMALL_SYSTEM &&
         model->lists.check && !model->may_lose_atoms && !model->topology.has_molecules;
}

static yoke_status wrap_and_keep_all(md_engine *engine) {
  // The check of the lists has just fetched the alarms, so this does not wait.
  YOKE_TRY(md_fail_on_alarms(engine));
  YOKE_TRY(locate(engine, MD_IN_RUN));
  engine->migration.located = 0;
  engine->migration.staying = engine->atoms->count;
  return YOKE_OK;
}

yoke_status md_migrate(md_engine *engine, md_occasion occasion) {
  if (md_heeds_losses_late(engine, occasion)) return wrap_and_keep_all(engine);
  md_migration *migration = &engine->migration;
  int64_t lost_here = 0, lost_anywhere = 0;
  YOKE_TRY(locate(engine, occasion));
  YOKE_TRY(md_heed_alarms(engine, &lost_here, &lost_anywhere));
  engine->model->atom_count -= lost_anywhere;
  migration->staying = engine->atoms->count - lost_here;
  if (engine->ranks == 1 || occasion == MD_BETWEEN_RUNS) return YOKE_OK;

  YOKE_TRY(list_leavers(engine));
  migration->staying += migration->traffic.received_total - migration->traffic.sent_total;
  YOKE_TRY(md_atoms_check_count(engine->atoms,
                                engine->atoms->count + migration->traffic.received_total));
  return exchange(engine);
}
