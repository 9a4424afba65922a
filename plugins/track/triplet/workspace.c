#include "triplet/workspace.h"

#include "stream/scratch.h"
#include "triplet/tables.h"

enum {
  ALIGNMENT = 128,
  BUDGET_BYTES = 1 << 30,
  MOST_SHARED_BYTES = 56 << 10 // within what any card grants a team
};

// About what collisions at 20 MHz need, in hundredths of a bunch's hits.
static const int32_t usual_shares[TRIPLET_ROOM_COUNT] = {125, 20, 100, 800, 80};

// Beyond these a burst would take minutes.
static const struct {
  int32_t most;
  const char *what;
} limits[TRIPLET_ROOM_COUNT] = {{TRIPLET_MOST_HITS, "hits"},
                                {TRIPLET_MOST_HITS, "hits in pivot rows"},
                                {1 << 19, "pairs of triplets"},
                                {1 << 25, "hits on candidates"},
                                {1 << 22, "skewlets"}};

static int32_t append(triplet_layout *layout, int32_t count, size_t size) {
  const int32_t start = layout->bytes;
  layout->bytes += (int32_t)((count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT);
  return start;
}

static int32_t index_words(const triplet_workspace *self) {
  return self->detector->tube_count + 1 + self->detector->skewlet_bin_count + 1 +
         self->layout.rooms[TRIPLET_ROOM_HITS];
}

static void lay_out(triplet_workspace *self) {
  triplet_layout *layout = &self->layout;
  const int32_t *rooms = layout->rooms, pairs = rooms[TRIPLET_ROOM_PAIRS];
  layout->bytes = 0;
  append(layout, 1, sizeof(triplet_counts));
  layout->index = append(layout, index_words(self), sizeof(int32_t));
  layout->best_ranks = append(layout, rooms[TRIPLET_ROOM_HITS], sizeof(int64_t));
  layout->seeds = append(layout, rooms[TRIPLET_ROOM_SEEDS], sizeof(triplet_seed));
  layout->centres = append(layout, rooms[TRIPLET_ROOM_SEEDS], sizeof(triplet_point));
  layout->pairs = append(layout, pairs, sizeof(uint32_t));
  layout->candidates = append(layout, pairs, sizeof(triplet_candidate));
  layout->lists = append(layout, rooms[TRIPLET_ROOM_LISTED], sizeof(uint32_t));
  layout->sketches = append(layout, pairs, sizeof(triplet_sketch));
  layout->anchors = append(layout, pairs, sizeof(int32_t));
  layout->tracks = append(layout, pairs, sizeof(int32_t));
  layout->skewlets = append(layout, rooms[TRIPLET_ROOM_SKEWLETS], sizeof(triplet_skewlet));
}

yoke_status triplet_workspace_create(yoke_stage *stage, const straw_detector *detector,
                                     int32_t bunch_length, triplet_workspace *self) {
  enum { USUAL_OVERLAP = 1024 };
  self->detector = detector;
  for (int room = 0; room < TRIPLET_ROOM_COUNT; room++)
    self->layout.rooms[room] = (int32_t)track_least(
        (bunch_length + USUAL_OVERLAP) * usual_shares[room] / 100, limits[room].most);
  lay_out(self);
  return triplet_buffer_create(stage, "triplet_workspace", 1, 0, &self->buffer);
}

yoke_status triplet_workspace_reserve(triplet_workspace *self, int64_t wished) {
  self->layout.slots = (int32_t)track_least(wished, BUDGET_BYTES / self->layout.bytes);
  return yoke_buffer_reset(self->buffer, (int64_t)self->layout.slots * self->layout.bytes);
}

size_t triplet_workspace_shared_bytes(const triplet_workspace *self) {
  const size_t bytes = index_words(self) * sizeof(int32_t);
  return bytes <= MOST_SHARED_BYTES ? bytes : 0;
}

yoke_status triplet_workspace_review(yoke_stage *stage, triplet_workspace *self,
                                     const int32_t *tallies, bool *again) {
  for (int room = 0; room < TRIPLET_ROOM_COUNT; room++) {
    const int32_t need = tallies[TRACK_TALLY_FINDER + room];
    if (!need) continue;
    if (need > limits[room].most)
      return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                             "the hits are too dense: a bunch with its overlap has %d %s, and at "
                             "most %d fit; lower `bunch_length` or `hit_lifetime`, or cut the "
                             "burst out of the stream",
                             need, limits[room].what, limits[room].most);
    *again = true;
    if (need > self->layout.rooms[room])
      self->layout.rooms[room] = (int32_t)track_least(need + need / 8, limits[room].most);
  }
  lay_out(self);
  return YOKE_OK;
}
