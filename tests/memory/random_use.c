// Random accesses, ranges, streams, resizes and swaps, against plain arrays.
// The arrays also know which rows are written, so every refusal is predicted too.
#include "random.h"
#include "tools.h"

#include <string.h>

enum { BUFFERS = 4, MOST_STREAMS = 3, MOST_ROWS = 400, SEEDS = 12, MOVES = 1500 };

typedef struct model {
  int64_t rows, halo_rows;
  uint32_t values[2 * MOST_ROWS];
  bool written[2 * MOST_ROWS];
} model;

typedef struct pair {
  yoke_buffer *buffer;
  yoke_storage storage;
  model model;
} pair;

typedef struct game {
  yoke_stage *stage;
  yoke_program *program;
  uint64_t seed;
  pair pairs[BUFFERS];
  yoke_stream *streams[MOST_STREAMS];
  int stream_count;
  int64_t rows_compared;
} game;

typedef struct range {
  yoke_buffer *buffer;
  int64_t first, rows;
  uint32_t *values;
  bool *written;
} range;

static pair *draw_pair(game *g) { return &g->pairs[draw(&g->seed, BUFFERS)]; }
static yoke_stream *draw_stream(game *g) { return g->streams[draw(&g->seed, g->stream_count)]; }

static range draw_range(game *g) {
  pair *p = draw_pair(g);
  const int64_t all = p->model.rows + p->model.halo_rows;
  const bool whole = draw(&g->seed, 4) == 0;
  const int64_t first = whole ? 0 : draw(&g->seed, all + 1);
  const int64_t rows = whole ? all : draw(&g->seed, all - first + 1);
  return (range){p->buffer, first, rows, p->model.values + first, p->model.written + first};
}

// Two ranges of one length; false if they overlap.
static bool draw_ranges(game *g, range *from, range *to) {
  *from = draw_range(g);
  *to = draw_range(g);
  from->rows = to->rows = from->rows < to->rows ? from->rows : to->rows;
  return from->buffer != to->buffer || llabs(from->first - to->first) >= to->rows;
}

static bool is_written(range r) { return !memchr(r.written, false, (size_t)r.rows); }

// Returns `allowed`.
static bool expect(game *g, bool allowed, yoke_status status) {
  if (allowed)
    ASSERT_OK(g->stage, status);
  else
    ASSERT_FAILS(g->stage, status, "nobody has written");
  return allowed;
}

static void use_on_host(game *g) {
  const range r = draw_range(g);
  const yoke_access access = (yoke_access)(1 + draw(&g->seed, 3));
  uint32_t *values = yoke_buffer_host_rows(r.buffer, access, r.first, r.rows);
  expect(g, access == YOKE_WRITE || is_written(r), values ? YOKE_OK : YOKE_FAILED);
  for (int64_t i = 0; values && i < r.rows; i++) {
    if (access & YOKE_READ) {
      assert_int_equal(values[i], r.values[i]);
      g->rows_compared++;
    }
    if (access & YOKE_WRITE) values[i] = r.values[i] = (uint32_t)draw(&g->seed, INT32_MAX);
    r.written[i] = true;
  }
}

static void write_on_device(game *g) {
  const range r = draw_range(g);
  const uint32_t start = (uint32_t)draw(&g->seed, INT32_MAX);
  const yoke_grid *grid = YOKE_SPEC(yoke_grid, .size = {r.rows}, .stream = draw_stream(g));
  ASSERT_OK(g->stage, YOKE_LAUNCH(g->program, "count_from", grid, YOKE_VALUE(uint32_t, start),
                                  YOKE_ROWS(r.buffer, YOKE_WRITE, r.first, r.rows)));
  for (int64_t i = 0; i < r.rows; i++) r.values[i] = start + (uint32_t)i;
  memset(r.written, true, (size_t)r.rows);
}

static void mix_on_device(game *g) {
  range from, to;
  if (!draw_ranges(g, &from, &to)) return;
  const yoke_grid *grid = YOKE_SPEC(yoke_grid, .size = {to.rows}, .stream = draw_stream(g));
  const yoke_status status = YOKE_LAUNCH(g->program, "mix_in", grid,
                                         YOKE_ROWS(from.buffer, YOKE_READ, from.first, from.rows),
                                         YOKE_ROWS(to.buffer, YOKE_READ_WRITE, to.first, to.rows));
  if (!expect(g, is_written(from) && is_written(to), status)) return;
  for (int64_t i = 0; i < to.rows; i++) to.values[i] = 3 * to.values[i] + from.values[i];
}

static void copy(game *g) {
  range from, to;
  if (!draw_ranges(g, &from, &to)) return;
  const yoke_status status =
      yoke_buffer_copy(to.buffer, to.first, from.buffer, from.first, to.rows);
  if (!expect(g, is_written(from), status)) return;
  memcpy(to.values, from.values, sizeof *to.values * (size_t)to.rows);
  memset(to.written, true, (size_t)to.rows);
}

static void prefetch(game *g) {
  const range r = draw_range(g);
  const yoke_side side = draw(&g->seed, 2) ? YOKE_HOST : YOKE_DEVICE;
  expect(g, is_written(r), yoke_buffer_prefetch(r.buffer, side, r.first, r.rows, draw_stream(g)));
}

static void forget_from(model *m, int64_t row) {
  memset(m->written + row, false, sizeof m->written - (size_t)row);
}

static void change_length(game *g) {
  pair *p = draw_pair(g);
  model *m = &p->model;
  const int64_t length = draw(&g->seed, MOST_ROWS >> draw(&g->seed, 4)), choice = draw(&g->seed, 8);
  if (choice < 3) {
    ASSERT_OK(g->stage, yoke_buffer_resize_halo(p->buffer, length));
    m->halo_rows = length;
    forget_from(m, m->rows + length);
    return;
  }
  if (choice < 6) {
    ASSERT_OK(g->stage, yoke_buffer_resize(p->buffer, length));
  } else if (choice == 6) {
    ASSERT_OK(g->stage, yoke_buffer_reset(p->buffer, length));
  } else { // hands its blocks, with work still queued, to the next user
    yoke_buffer_destroy(p->buffer);
    p->buffer = make_stored(g->stage, "x", length, p->storage);
  }
  forget_from(m, choice >= 6 ? 0 : length < m->rows ? length : m->rows);
  m->rows = length;
  m->halo_rows = 0;
}

static void swap(game *g) {
  pair *a = draw_pair(g), *b = draw_pair(g);
  if (a->storage != b->storage) return;
  ASSERT_OK(g->stage, yoke_buffer_swap(a->buffer, b->buffer));
  const model kept = a->model;
  a->model = b->model;
  b->model = kept;
}

// Lets one stream run ahead of the others.
static void hurry(game *g) { ASSERT_OK(g->stage, yoke_stream_wait(g->stage, draw_stream(g))); }

static void play(yoke_session *session, int seed) {
  void (*const moves[])(game *) = {use_on_host,   use_on_host,   write_on_device, write_on_device,
                                   mix_on_device, mix_on_device, mix_on_device,   copy,
                                   prefetch,      prefetch,      change_length,   swap,
                                   hurry};
  game g = {.stage = fixture_open_stage(session, "game"),
            .seed = (uint64_t)seed,
            .stream_count = 1 + seed % MOST_STREAMS};
  g.program = test_kernels(g.stage);
  for (int k = 1; k < g.stream_count; k++)
    ASSERT_OK(g.stage, yoke_stream_create(g.stage, &g.streams[k]));
  for (int k = 0; k < BUFFERS; k++) {
    g.pairs[k].storage = k == 0 ? YOKE_MAPPED : YOKE_MIRRORED;
    g.pairs[k].buffer = make_stored(g.stage, "x", 0, g.pairs[k].storage);
  }
  for (int move = 0; move < MOVES; move++) moves[draw(&g.seed, YOKE_COUNT(moves))](&g);
  assert_true(g.rows_compared > 1000);
  fixture_close_stage(g.stage);
}

static void test_random_use_matches_plain_arrays(void **state) {
  for (int seed = 0; seed < SEEDS; seed++) play(*state, seed);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(test_random_use_matches_plain_arrays)};
  return RUN_STAGE_TESTS(tests);
}
