// Device-to-device exchanges between a packing and an unpacking kernel, with no wait of their own.
#include "memory/memory.h"
#include "support/fixture.h"

enum { MOST_RANKS = 8, MOST_ROWS = 5000, KEPT_ROWS = 3, STEPS = 12 };

static const char kernels[] = "#include <yoke/kernel.h>\n"
                              "YOKE_FLAT(count_up, (int64_t, start), (int64_t *, rows)) {\n"
                              "  rows[yoke_item(0)] = start + yoke_item(0);\n"
                              "}\n"
                              "YOKE_FLAT(negate, (const int64_t *, from), (int64_t *, to)) {\n"
                              "  to[yoke_item(0)] = -from[yoke_item(0)];\n"
                              "}\n";

typedef struct post {
  yoke_stage *stage;
  yoke_program *program;
  yoke_buffer *outbox, *inbox;
  yoke_buffer *unpacked[STEPS];
} post;

// The first step is the largest; later, a third of the pairs have nothing for each other.
static int64_t rows_between(int step, int from, int to) {
  if (!step) return MOST_ROWS;
  unsigned seed = (step * MOST_RANKS + from) * MOST_RANKS + to;
  return rand_r(&seed) % 3 ? rand_r(&seed) % MOST_ROWS : 0;
}

static int64_t first_value(int step, int from) { return (step * MOST_RANKS + from) * 1000000L; }

static yoke_buffer *make_buffer(yoke_stage *stage, const char *name, yoke_type type) {
  const yoke_buffer_spec *spec = YOKE_SPEC(yoke_buffer_spec, .name = name, .type = type,
                                           .rows = KEPT_ROWS + MOST_RANKS * MOST_ROWS);
  yoke_buffer *buffer = NULL;
  ASSERT_OK(stage, yoke_buffer_create(stage, spec, &buffer));
  return buffer;
}

static yoke_status count_up(const post *p, yoke_buffer *buffer, int64_t rows, int64_t start) {
  return YOKE_LAUNCH(p->program, "count_up", YOKE_GRID(rows), YOKE_VALUE(int64_t, start),
                     YOKE_ROWS(buffer, YOKE_WRITE, 0, rows));
}

static yoke_status take_step(const post *p, int step) {
  yoke_comm *comm = p->stage->comm;
  const int rank = yoke_comm_rank(comm);
  int64_t sent[MOST_RANKS], received[MOST_RANKS], leaving = 0, held = KEPT_ROWS;
  for (int other = 0; other < yoke_comm_size(comm); other++) {
    leaving += sent[other] = rows_between(step, rank, other);
    held += received[other] = rows_between(step, other, rank);
  }
  YOKE_TRY(count_up(p, p->outbox, leaving, first_value(step, rank)));
  YOKE_TRY(yoke_comm_exchange(comm, p->outbox, sent, p->inbox, KEPT_ROWS, received));
  return YOKE_LAUNCH(p->program, "negate", YOKE_GRID(held), YOKE_ROWS(p->inbox, YOKE_READ, 0, held),
                     YOKE_ROWS(p->unpacked[step], YOKE_WRITE, 0, held));
}

static void check_rows(const post *p, int step, int64_t first, int64_t rows, int64_t start) {
  const int64_t *values = yoke_buffer_host_rows(p->unpacked[step], YOKE_READ, first, rows);
  assert_non_null(values);
  for (int64_t i = 0; i < rows; i++) assert_int_equal(-values[i], start + i);
}

static void check_step(const post *p, int step) {
  const int rank = yoke_comm_rank(p->stage->comm);
  check_rows(p, step, 0, KEPT_ROWS, 77);
  int64_t first = KEPT_ROWS;
  for (int from = 0; from < yoke_comm_size(p->stage->comm); from++) {
    int64_t start = first_value(step, from);
    for (int to = 0; to < rank; to++) start += rows_between(step, from, to);
    check_rows(p, step, first, rows_between(step, from, rank), start);
    first += rows_between(step, from, rank);
  }
}

static uint64_t bytes_held(const yoke_stage *stage, yoke_memory_kind kind) {
  return yoke_memory_usage(stage->session->memory, stage).current[kind];
}

// Results are read only at the end, so that each step reuses mirrors that may still be in flight.
static void test_steps_back_to_back(void **state) {
  yoke_stage *stage = *state;
  post p = {.stage = stage,
            .program = fixture_build(stage, kernels),
            .outbox = make_buffer(stage, "outbox", YOKE_INT64),
            .inbox = make_buffer(stage, "inbox", YOKE_INT64)};
  for (int step = 0; step < STEPS; step++)
    p.unpacked[step] = make_buffer(stage, "unpacked", YOKE_INT64);
  ASSERT_OK(stage, count_up(&p, p.inbox, KEPT_ROWS, 77));

  ASSERT_OK(stage, take_step(&p, 0));
  const uint64_t pinned = bytes_held(stage, YOKE_MEMORY_PINNED);
  if (yoke_comm_size(stage->comm) == 1) assert_int_equal(pinned, 0);
  for (int step = 1; step < STEPS; step++) ASSERT_OK(stage, take_step(&p, step));
  assert_int_equal(bytes_held(stage, YOKE_MEMORY_PINNED), pinned);
  for (int step = 0; step < STEPS; step++) check_step(&p, step);
}

static void test_boxes_that_do_not_fit(void **state) {
  yoke_stage *stage = *state;
  yoke_buffer *outbox = make_buffer(stage, "outbox", YOKE_INT64);
  yoke_buffer *inbox = make_buffer(stage, "inbox", YOKE_INT64);
  yoke_buffer *narrow = make_buffer(stage, "narrow", YOKE_INT32);
  ASSERT_OK(stage, yoke_buffer_zero(outbox));
  int64_t none[MOST_RANKS] = {0}, own[MOST_RANKS] = {0};
  own[yoke_comm_rank(stage->comm)] = 2;
  ASSERT_FAILS(stage, yoke_comm_exchange(stage->comm, outbox, own, narrow, 0, own), "narrow");
  ASSERT_FAILS(stage, yoke_comm_exchange(stage->comm, outbox, own, inbox, 0, none), "own rank");
  const int64_t last = yoke_buffer_rows(inbox) - 1;
  ASSERT_FAILS(stage, yoke_comm_exchange(stage->comm, outbox, own, inbox, last, own), "inbox");
}

int main(void) {
  const struct CMUnitTest tests[] = {STAGE_TEST(test_steps_back_to_back),
                                     STAGE_TEST(test_boxes_that_do_not_fit)};
  return RUN_STAGE_TESTS(tests);
}
