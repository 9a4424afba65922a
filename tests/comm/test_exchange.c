// Device-to-device exchanges between a packing and an unpacking kernel, with no wait of their own.
#include "comm/cluster.h"
#include "comm/courier.h"

#include <string.h>

enum { MOST_RANKS = 8, MOST_ROWS = 5000, KEPT_ROWS = 3, STEPS = 12, LARGEST_STEP = 3 };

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
  yoke_stream *stream;
  yoke_buffer *outbox, *inbox;
  yoke_buffer *unpacked[STEPS];
} post;

// Mailboxes grow up to the largest step. In the others, a third of the pairs exchange nothing.
static int64_t rows_between(int step, int from, int to) {
  if (step == LARGEST_STEP) return MOST_ROWS;
  unsigned seed = (step * MOST_RANKS + from) * MOST_RANKS + to;
  const int most = step < LARGEST_STEP ? MOST_ROWS >> (LARGEST_STEP - step) : MOST_ROWS;
  return rand_r(&seed) % 3 ? rand_r(&seed) % most : 0;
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

static yoke_status unpack(const post *p, int step, int64_t first, int64_t rows) {
  return YOKE_LAUNCH(p->program, "negate", YOKE_GRID(rows),
                     YOKE_ROWS(p->inbox, YOKE_READ, first, rows),
                     YOKE_ROWS(p->unpacked[step], YOKE_WRITE, first, rows));
}

// Every third step exchanges in another stream than its kernels run in.
static yoke_status take_step(const post *p, int step) {
  yoke_comm *comm = p->stage->comm;
  int64_t sent[MOST_RANKS], received[MOST_RANKS], leaving = 0, arriving = 0;
  for (int other = 0; other < comm->size; other++) {
    leaving += sent[other] = rows_between(step, comm->rank, other);
    arriving += received[other] = rows_between(step, other, comm->rank);
  }
  YOKE_TRY(count_up(p, p->outbox, leaving, first_value(step, comm->rank)));
  YOKE_TRY(yoke_comm_exchange_begin(comm, p->outbox, sent, p->inbox, KEPT_ROWS, received,
                                    step % 3 ? NULL : p->stream));
  memset(sent, -1, sizeof sent);
  memset(received, -1, sizeof received);
  YOKE_TRY(unpack(p, step, 0, KEPT_ROWS));
  if (step % 2)
    YOKE_TRY(yoke_comm_exchange_host(comm, 1, NULL, (int64_t[MOST_RANKS]){0}, NULL,
                                     (int64_t[MOST_RANKS]){0}));
  YOKE_TRY(yoke_comm_exchange_end(comm));
  return unpack(p, step, KEPT_ROWS, arriving);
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

// Results are read only at the end, so that each step reuses mailboxes that may still be in flight.
static void take_steps_back_to_back(yoke_stage *stage) {
  post p = {.stage = stage,
            .program = fixture_build(stage, kernels),
            .outbox = make_buffer(stage, "outbox", YOKE_INT64),
            .inbox = make_buffer(stage, "inbox", YOKE_INT64)};
  ASSERT_OK(stage, yoke_stream_create(stage, &p.stream));
  for (int step = 0; step < STEPS; step++)
    p.unpacked[step] = make_buffer(stage, "unpacked", YOKE_INT64);
  ASSERT_OK(stage, count_up(&p, p.inbox, KEPT_ROWS, 77));

  for (int step = 0; step <= LARGEST_STEP; step++) ASSERT_OK(stage, take_step(&p, step));
  const yoke_usage grown = yoke_memory_usage(stage->session->memory, NULL);
  for (int step = LARGEST_STEP + 1; step < STEPS; step++) ASSERT_OK(stage, take_step(&p, step));
  const yoke_usage steady = yoke_memory_usage(stage->session->memory, NULL);
  assert_memory_equal(&grown, &steady, sizeof grown);
  assert_int_equal(yoke_memory_usage(stage->session->memory, stage).peak[YOKE_MEMORY_PINNED], 0);
  for (int step = 0; step < STEPS; step++) check_step(&p, step);
}

// From the first rank to the second and the last.
static void send_more_than_a_parcel(yoke_stage *stage) {
  yoke_comm *comm = stage->comm;
  const int64_t rows = YOKE_PARCEL_BYTES / sizeof(int64_t) + 5;
  int64_t sent[MOST_RANKS] = {0}, received[MOST_RANKS] = {0};
  if (comm->rank == 0) sent[1] = sent[comm->size - 1] = rows;
  if (comm->rank == 1 || comm->rank == comm->size - 1) received[0] = rows;
  yoke_buffer *outbox = make_buffer(stage, "outbox", YOKE_INT64);
  yoke_buffer *inbox = make_buffer(stage, "inbox", YOKE_INT64);
  ASSERT_OK(stage, yoke_buffer_reset(outbox, 2 * sent[1]));
  ASSERT_OK(stage, yoke_buffer_reset(inbox, received[0]));
  int64_t *values = yoke_buffer_host(outbox, YOKE_WRITE);
  assert_non_null(values);
  for (int64_t i = 0; i < 2 * sent[1]; i++) values[i] = i;
  ASSERT_OK(stage, yoke_comm_exchange(comm, outbox, sent, inbox, 0, received));
  values = yoke_buffer_host(inbox, YOKE_READ);
  assert_non_null(values);
  int64_t wrong = 0;
  for (int64_t i = 0; i < received[0]; i++) wrong += values[i] != (comm->rank > 1) * rows + i;
  assert_int_equal(wrong, 0);
}

static void expect_more_than_is_sent(yoke_stage *stage) {
  yoke_comm *comm = stage->comm;
  const int64_t sent[MOST_RANKS] = {[1] = comm->rank == 0},
                received[MOST_RANKS] = {comm->rank == 1 ? 2 : 0};
  yoke_buffer *outbox = make_buffer(stage, "outbox", YOKE_INT64);
  yoke_buffer *inbox = make_buffer(stage, "inbox", YOKE_INT64);
  ASSERT_OK(stage, yoke_buffer_zero(outbox));
  ASSERT_FAILS(stage,
               yoke_comm_agree(comm, yoke_comm_exchange(comm, outbox, sent, inbox, 0, received)),
               "expected 16 bytes from rank 0, but got 8");
}

// A GPU has MPI's path only with a library that offers it, and the CPU has no other.
static void try_transport(yoke_stage *stage, const char *name) {
  const bool pretends = fixture_runs_on(stage, "check") && strstr(name, "mpi");
  const cluster setting = {strchr(name, '+') ? 2 : 0, pretends, pretends, false, false};
  yoke_transport_choice choice;
  const yoke_status opened = cluster_reopen(stage, setting, name, &choice);
  const char *message = stage->session->error.message;
  if (opened != YOKE_OK && !pretends && strstr(message, "the MPI library")) skip();
  if (opened != YOKE_OK && fixture_runs_on(stage, "cpu") && strstr(message, "shares no")) skip();
  ASSERT_OK(stage, opened);
  assert_string_equal(choice.name, stage->comm->size > 1 ? name : "none");
  take_steps_back_to_back(stage);
  if (stage->comm->size == 1) return;
  if (strchr(name, '+')) send_more_than_a_parcel(stage);
  expect_more_than_is_sent(stage);
  ASSERT_OK(stage, cluster_reopen(stage, (cluster){0}, NULL, &choice));
}

static void test_mpi(void **state) { try_transport(*state, "mpi"); }
static void test_ipc(void **state) { try_transport(*state, "ipc"); }
static void test_ipc_and_mpi(void **state) { try_transport(*state, "ipc+mpi"); }
static void test_ipc_and_staging(void **state) { try_transport(*state, "ipc+staging"); }
static void test_staging(void **state) { try_transport(*state, "staging"); }

static void test_misuse_between_begin_and_end(void **state) {
  yoke_stage *stage = *state;
  yoke_comm *comm = stage->comm;
  yoke_buffer *outbox = make_buffer(stage, "outbox", YOKE_INT64);
  yoke_buffer *inbox = make_buffer(stage, "inbox", YOKE_INT64);
  const int64_t ones[MOST_RANKS] = {1, 1, 1, 1, 1, 1, 1, 1};
  ASSERT_OK(stage, yoke_buffer_zero(outbox));
  ASSERT_OK(stage, yoke_buffer_zero(inbox));
  ASSERT_FAILS(stage, yoke_comm_exchange_end(comm), "not begun");
  ASSERT_OK(stage, yoke_comm_exchange_begin(comm, outbox, ones, inbox, 0, ones, NULL));
  ASSERT_FAILS(stage, yoke_comm_exchange(comm, outbox, ones, inbox, 0, ones), "before the last");
  if (comm->size == 1) {
    ASSERT_OK(stage, yoke_comm_exchange_end(comm));
    return;
  }
  ASSERT_FAILS(stage, yoke_buffer_prefetch(inbox, YOKE_HOST, 0, comm->size, NULL), "nobody has");
  ASSERT_OK(stage, yoke_buffer_swap(inbox, outbox));
  ASSERT_FAILS(stage, yoke_comm_exchange_end(comm), "during an exchange");
  ASSERT_OK(stage, yoke_transport_close(stage->session, YOKE_OK));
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
  const struct CMUnitTest tests[] = {STAGE_TEST(test_mpi),
                                     STAGE_TEST(test_ipc),
                                     STAGE_TEST(test_ipc_and_mpi),
                                     STAGE_TEST(test_ipc_and_staging),
                                     STAGE_TEST(test_staging),
                                     STAGE_TEST(test_boxes_that_do_not_fit),
                                     STAGE_TEST(test_misuse_between_begin_and_end)};
  return RUN_STAGE_TESTS(tests);
}
