// Judges the tracks of its parent against the truth of a simulated stream, on the first rank.
#include <string.h>

#include "ledger.h"
#include "truth.h"

// Tracks come in order of time. Among hits of one instant, that need not be the order of the rows.
enum { TIED_ROWS = 1 << 14 };

enum { HIT_INDEX, HIT_COUNT, CHARGE, PT, PZ, AZIMUTH, TIME, TRACK_COLUMNS };
static const yoke_port reads[] = {{"hit_index", "the rows of all tracks' hits"},
                                  {"hit_count", "of each track"},
                                  {"charge", "of each track"},
                                  {"pt", "of each track"},
                                  {"pz", "of each track"},
                                  {"azimuth", "of each track"},
                                  {"time", "of each track's collision"},
                                  {0}};

typedef struct track_quality {
  quality_ledger ledger;
  straw_truth_listener listener;
  yoke_buffer *buffers[TRACK_COLUMNS];
  queue tracks[TRACK_COLUMNS];
  queue times, charges, momenta, vertices; // of a batch's particles
  int64_t latest_hit;                      // the first of this rank's latest track
} track_quality;

static yoke_status add_particles(track_quality *self) {
  for (int64_t k = 0; k < self->times.end; k++) {
    quality_particle particle = {.time = *(const double *)queue_row(&self->times, k),
                                 .charge = *(const int32_t *)queue_row(&self->charges, k)};
    memcpy(particle.momentum, queue_row(&self->momenta, k), sizeof particle.momentum);
    memcpy(particle.vertex, queue_row(&self->vertices, k), sizeof particle.vertex);
    YOKE_TRY(queue_add(&self->ledger.particles, &particle, 1));
  }
  return YOKE_OK;
}

static yoke_status hear(void *state, const straw_truth_batch *batch) {
  track_quality *self = state;
  quality_ledger *ledger = &self->ledger;
  YOKE_TRY(queue_refill(ledger->stage, &self->times, batch->time));
  YOKE_TRY(queue_refill(ledger->stage, &self->charges, batch->charge));
  YOKE_TRY(queue_refill(ledger->stage, &self->momenta, batch->momentum));
  YOKE_TRY(queue_refill(ledger->stage, &self->vertices, batch->vertex));
  YOKE_TRY(add_particles(self));
  const int64_t first = ledger->hits.end;
  YOKE_TRY(queue_gather(ledger->stage, &ledger->hits, batch->hit_particle));
  quality_ledger_count_hits(ledger, first);
  ledger->settled = batch->settled;
  return YOKE_OK;
}

static yoke_status create(yoke_stage *stage, void **state) {
  track_quality *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  const yoke_value *every = yoke_stage_option(stage, "every");
  if (every && yoke_value_integer(every) > 1)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s: %s needs all tracks; leave out `every`",
                           yoke_value_origin(every), yoke_stage_name(stage));
  quality_ledger *ledger = &self->ledger;
  ledger->stage = stage;
  ledger->min_hits = yoke_option_integer(stage, "min_hits");
  ledger->purity = yoke_option_real(stage, "purity");
  ledger->figures.max_pt = yoke_option_real(stage, "max_pt");
  ledger->hits = (queue){.stage = stage, .row_bytes = sizeof(int64_t)};
  ledger->particles = (queue){.stage = stage, .row_bytes = sizeof(quality_particle)};
  for (int k = 0; k < TRACK_COLUMNS; k++)
    YOKE_TRY(yoke_buffer_find(stage, reads[k].name, &self->buffers[k]));
  const straw_truth *truth = yoke_stage_interface(stage, STRAW_TRUTH, STRAW_TRUTH_VERSION);
  if (!truth)
    return yoke_stage_fail(
        stage, YOKE_BAD_INPUT,
        "%s; the truth comes from straw-sim, which can also mix a file of events",
        yoke_stage_error(stage));
  self->listener = (straw_truth_listener){.hear = hear, .state = self, .next = *truth->listeners};
  *truth->listeners = &self->listener;
  yoke_checkpoint_enlist(stage);
  return YOKE_OK;
}

static yoke_status match_tracks(track_quality *self) {
  const queue *tracks = self->tracks;
  for (int64_t k = 0, hit = 0; k < tracks[HIT_COUNT].end; k++) {
    const quality_track track = {.time = *(const double *)queue_row(&tracks[TIME], k),
                                 .pt = *(const float *)queue_row(&tracks[PT], k),
                                 .pz = *(const float *)queue_row(&tracks[PZ], k),
                                 .azimuth = *(const float *)queue_row(&tracks[AZIMUTH], k),
                                 .charge = *(const int32_t *)queue_row(&tracks[CHARGE], k)};
    const int32_t count = *(const int32_t *)queue_row(&tracks[HIT_COUNT], k);
    YOKE_TRY(quality_ledger_match(&self->ledger, track, queue_row(&tracks[HIT_INDEX], hit), count));
    hit += count;
  }
  return YOKE_OK;
}

static yoke_status note_latest_hit(track_quality *self) {
  int64_t tracks, hits;
  YOKE_TRY(yoke_buffer_settle(self->buffers[HIT_COUNT], &tracks));
  YOKE_TRY(yoke_buffer_settle(self->buffers[HIT_INDEX], &hits));
  const int32_t *counts = yoke_buffer_host_rows(self->buffers[HIT_COUNT], YOKE_READ, 0, tracks);
  const int64_t *rows = yoke_buffer_host_rows(self->buffers[HIT_INDEX], YOKE_READ, 0, hits);
  if (!counts || !rows) return YOKE_FAILED;
  if (tracks && counts[tracks - 1]) self->latest_hit = rows[hits - counts[tracks - 1]];
  return YOKE_OK;
}

static yoke_status run(yoke_stage *stage, void *state) {
  track_quality *self = state;
  yoke_comm *comm = yoke_stage_comm(stage);
  for (int k = 0; k < TRACK_COLUMNS; k++)
    YOKE_TRY(queue_refill(stage, &self->tracks[k], self->buffers[k]));
  YOKE_TRY(yoke_comm_agree(comm, match_tracks(self)));
  YOKE_TRY(note_latest_hit(self));
  int64_t slowest = self->latest_hit;
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_MINIMUM, YOKE_INT64, &slowest, 1));
  quality_ledger_close_before(&self->ledger, slowest - TIED_ROWS);
  return YOKE_OK;
}

static yoke_status finish(yoke_stage *stage, void *state) {
  track_quality *self = state;
  self->ledger.settled = INT64_MAX;
  quality_ledger_close_before(&self->ledger, INT64_MAX);
  return quality_figures_report(stage, &self->ledger.figures);
}

static yoke_status keep(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint) {
  (void)stage;
  return quality_ledger_keep(&((track_quality *)state)->ledger, checkpoint);
}

static void destroy(void *state) {
  track_quality *self = state;
  const queue queues[] = {self->ledger.hits, self->ledger.particles, self->times,
                          self->charges,     self->momenta,          self->vertices};
  for (int k = 0; k < YOKE_COUNT(queues); k++) free(queues[k].rows);
  for (int k = 0; k < TRACK_COLUMNS; k++) free(self->tracks[k].rows);
  free(self);
}

static const yoke_option options[] = {
    {.name = "min_hits",
     .type = YOKE_OPTION_INTEGER,
     .fallback = "6",
     .minimum = 1,
     .maximum = 1e6,
     .help = "of a particle that is reconstructible, and of a track that counts"},
    {.name = "purity",
     .type = YOKE_OPTION_REAL,
     .fallback = "0.7",
     .minimum = 0.5,
     .maximum = 0.999,
     .help = "a track finds a particle that has made more than this share of its hits"},
    {.name = "max_pt",
     .type = YOKE_OPTION_REAL,
     .fallback = "1.8",
     .unit = "GeV/c",
     .minimum = 0.001,
     .maximum = 1e4,
     .help = "where the efficiency against pT ends"},
    {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD,
               .name = "track-quality",
               .version = TRACK_QUALITY_VERSION,
               .summary =
                   "efficiency, ghosts, clones and residuals of tracks in a simulated stream",
               .options = options,
               .reads = reads,
               .create = create,
               .run = run,
               .finish = finish,
               .save = keep,
               .restore = keep,
               .destroy = destroy};
