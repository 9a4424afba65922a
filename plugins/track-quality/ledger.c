#include "ledger.h"

#include <inttypes.h>

static int64_t particle_of(const quality_ledger *self, int64_t hit) {
  return *(const int64_t *)queue_row(&self->hits, hit);
}

void quality_ledger_count_hits(quality_ledger *self, int64_t first) {
  for (int64_t hit = first; hit < self->hits.end; hit++) {
    if (particle_of(self, hit) < 0) continue;
    quality_particle *particle = queue_row(&self->particles, particle_of(self, hit));
    particle->hits++;
    particle->end_of_hits = hit + 1;
  }
}

// The particle with over half of the hits, if there is one, by Boyer and Moore's vote.
static int64_t elect(const quality_ledger *self, const int64_t *hits, int32_t count) {
  int64_t leader = -1;
  for (int32_t k = 0, lead = 0; k < count; k++) {
    if (!lead) leader = particle_of(self, hits[k]);
    lead += particle_of(self, hits[k]) == leader ? 1 : -1;
  }
  return leader;
}

yoke_status quality_ledger_match(quality_ledger *self, quality_track track, const int64_t *hits,
                                 int32_t count) {
  if (count < self->min_hits) return YOKE_OK;
  for (int32_t k = 0; k < count; k++)
    if (hits[k] < self->hits.first || hits[k] >= self->hits.end)
      return yoke_stage_fail(self->stage, YOKE_BAD_INPUT,
                             "%s: there is no truth for hit %" PRId64
                             "; the tracks must be found in the hits of the nearest straw-sim",
                             yoke_stage_name(self->stage), hits[k]);
  const int64_t leader = elect(self, hits, count);
  track.first_hit = hits[0];
  for (int32_t k = 0; k < count; k++) track.shared += particle_of(self, hits[k]) == leader;
  self->figures.counts[QUALITY_TRACKS]++;
  if (leader < 0 || track.shared <= self->purity * count) {
    self->figures.counts[QUALITY_GHOSTS]++;
    return YOKE_OK;
  }
  quality_particle *particle = queue_row(&self->particles, leader);
  quality_track *best = &particle->best;
  self->figures.counts[QUALITY_CLONES] += best->shared > 0;
  if (track.shared > best->shared ||
      (track.shared == best->shared && track.first_hit < best->first_hit))
    *best = track;
  return YOKE_OK;
}

void quality_ledger_close_before(quality_ledger *self, int64_t row) {
  queue *particles = &self->particles;
  for (; particles->first < particles->end && particles->first < self->settled;
       particles->first++) {
    const quality_particle *particle = queue_row(particles, particles->first);
    if (particle->end_of_hits > row) break;
    if (particle->hits >= self->min_hits) quality_figures_add(&self->figures, particle);
  }
  if (row > self->hits.first) self->hits.first = row < self->hits.end ? row : self->hits.end;
}

#define FIELD(member, type, width)                                                                 \
  { #member, type, width, offsetof(quality_particle, member) }

yoke_status quality_ledger_keep(quality_ledger *self, yoke_checkpoint *checkpoint) {
  static const queue_field of_hits[] = {{"particle", YOKE_INT64, 1, 0}, {0}};
  static const queue_field of_particles[] = {
      FIELD(time, YOKE_DOUBLE, 1),          FIELD(momentum, YOKE_FLOAT, 3),
      FIELD(vertex, YOKE_FLOAT, 3),         FIELD(charge, YOKE_INT32, 1),
      FIELD(hits, YOKE_INT32, 1),           FIELD(end_of_hits, YOKE_INT64, 1),
      FIELD(best.time, YOKE_DOUBLE, 1),     FIELD(best.pt, YOKE_FLOAT, 1),
      FIELD(best.pz, YOKE_FLOAT, 1),        FIELD(best.azimuth, YOKE_FLOAT, 1),
      FIELD(best.charge, YOKE_INT32, 1),    FIELD(best.shared, YOKE_INT32, 1),
      FIELD(best.first_hit, YOKE_INT64, 1), {0}};
  YOKE_TRY(queue_keep(&self->hits, of_hits, checkpoint, "hits"));
  YOKE_TRY(queue_keep(&self->particles, of_particles, checkpoint, "particles"));
  YOKE_TRY(YOKE_KEEP(checkpoint, "settled", YOKE_INT64, self->settled));
  YOKE_TRY(YOKE_KEEP(checkpoint, "counts", YOKE_INT64, self->figures.counts));
  YOKE_TRY(YOKE_KEEP(checkpoint, "reconstructible", YOKE_INT64, self->figures.particles));
  YOKE_TRY(YOKE_KEEP(checkpoint, "found", YOKE_INT64, self->figures.found));
  return YOKE_KEEP(checkpoint, "residuals", YOKE_INT64, self->figures.residuals);
}
