// The collectives on host memory, on any number of ranks.
#include "support/fixture.h"

#include <math.h>
#include <mpi.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MOST_RANKS = 8 };

static void *allocate(size_t bytes) {
  void *memory = calloc(bytes + 1, 1);
  if (!memory) abort();
  return memory;
}

static void test_native_handle(void **state) {
  const yoke_stage *stage = *state;
  int rank = -1;
  MPI_Comm_rank(MPI_Comm_f2c(yoke_comm_native(stage->comm)), &rank);
  assert_int_equal(rank, yoke_comm_rank(stage->comm));
}

static void test_integers(void **state) {
  yoke_stage *stage = *state;
  const int rank = yoke_comm_rank(stage->comm), size = yoke_comm_size(stage->comm);
  int64_t sum = (int64_t)(rank + 1) << 40;
  ASSERT_OK(stage, yoke_comm_reduce(stage->comm, YOKE_SUM, YOKE_INT64, &sum, 1));
  assert_int_equal(sum, (int64_t)(size * (size + 1) / 2) << 40);

  int32_t least = -rank;
  ASSERT_OK(stage, yoke_comm_reduce(stage->comm, YOKE_MINIMUM, YOKE_INT32, &least, 1));
  assert_int_equal(least, 1 - size);

  uint64_t most = rank == size - 1 ? UINT64_MAX : 1;
  ASSERT_OK(stage, yoke_comm_reduce(stage->comm, YOKE_MAXIMUM, YOKE_UINT64, &most, 1));
  assert_true(most == UINT64_MAX);
  ASSERT_FAILS(stage, yoke_comm_reduce(stage->comm, YOKE_SUM, 0, &most, 1), "type 0");
}

static void test_no_rank_hides_a_nan(void **state) {
  yoke_stage *stage = *state;
  const int size = yoke_comm_size(stage->comm);
  for (yoke_operation operation = YOKE_SUM; operation <= YOKE_MAXIMUM; operation++) {
    float values[MOST_RANKS] = {0};
    values[yoke_comm_rank(stage->comm)] = NAN;
    ASSERT_OK(stage, yoke_comm_reduce(stage->comm, operation, YOKE_FLOAT, values, size));
    for (int i = 0; i < size; i++) assert_true(isnan(values[i]));
  }
}

// Terms of very different sizes, whose sum depends on their order.
static double term(int rank, int index) {
  return sin(1.0 + rank * 12.9 + index) * exp2((rank * 7 + index) % 40 - 40);
}

// More values than one piece holds; a value reduced alone must get the same bits as among them.
static void test_sums_have_the_same_bits_everywhere(void **state) {
  enum { COUNT = 70001 };
  yoke_stage *stage = *state;
  const int rank = yoke_comm_rank(stage->comm), size = yoke_comm_size(stage->comm);
  const size_t bytes = COUNT * sizeof(double);
  double *sums = allocate(bytes), *all = allocate(size * bytes);
  for (int i = 0; i < COUNT; i++) sums[i] = term(rank, i);
  ASSERT_OK(stage, yoke_comm_reduce(stage->comm, YOKE_SUM, YOKE_DOUBLE, sums, COUNT));
  ASSERT_OK(stage, yoke_comm_gather(stage->comm, sums, all, bytes));
  for (int other = 0; other < size; other++) assert_memory_equal(all + other * COUNT, sums, bytes);

  for (int i = 0; i < COUNT; i += 1000) {
    long double exact = 0;
    for (int other = 0; other < size; other++) exact += term(other, i);
    assert_true(fabsl(sums[i] - exact) < 1e-15);
    double alone = term(rank, i);
    ASSERT_OK(stage, yoke_comm_reduce(stage->comm, YOKE_SUM, YOKE_DOUBLE, &alone, 1));
    assert_true(alone == sums[i]);
  }
  free(sums);
  free(all);
}

static void test_broadcast_and_gather(void **state) {
  yoke_stage *stage = *state;
  const int rank = yoke_comm_rank(stage->comm), size = yoke_comm_size(stage->comm);
  int value = 10 * rank, all[MOST_RANKS];
  ASSERT_OK(stage, yoke_comm_gather(stage->comm, &value, all, sizeof value));
  for (int other = 0; other < size; other++) assert_int_equal(all[other], 10 * other);
  ASSERT_OK(stage, yoke_comm_broadcast(stage->comm, size - 1, &value, sizeof value));
  assert_int_equal(value, 10 * (size - 1));
  ASSERT_FAILS(stage, yoke_comm_broadcast(stage->comm, size, &value, sizeof value), "ranks");
}

static void test_agreement(void **state) {
  yoke_stage *stage = *state;
  yoke_error *error = &stage->session->error;
  const int rank = yoke_comm_rank(stage->comm), size = yoke_comm_size(stage->comm);
  ASSERT_OK(stage, yoke_comm_agree(stage->comm, YOKE_OK));

  yoke_status own = rank ? YOKE_OK : yoke_fail(error, YOKE_BAD_INPUT, "in.melt:3: no");
  assert_int_equal(yoke_comm_agree(stage->comm, own), YOKE_BAD_INPUT);
  assert_string_equal(error->message, "in.melt:3: no");
  if (size == 1) return;

  own = rank ? yoke_fail(error, YOKE_FAILED, "trouble %d", rank) : YOKE_OK;
  ASSERT_FAILS(stage, yoke_comm_agree(stage->comm, own), ": trouble 1");
  assert_memory_equal(error->message, "rank 1 on ", 10);
}

static int64_t rows_between(int from, int to) { return (from * 3 + to * 5 + 1) % 4; }

static void test_exchange_on_the_host(void **state) {
  yoke_stage *stage = *state;
  const int rank = yoke_comm_rank(stage->comm), size = yoke_comm_size(stage->comm);
  int64_t sent[MOST_RANKS], received[MOST_RANKS];
  int outbox[4 * MOST_RANKS][3], inbox[4 * MOST_RANKS][3];
  for (int to = 0, row = 0; to < size; to++) {
    sent[to] = rows_between(rank, to);
    for (int i = 0; i < sent[to]; i++) memcpy(outbox[row++], (int[]){rank, to, i}, sizeof *outbox);
  }
  ASSERT_OK(stage, yoke_comm_exchange_counts(stage->comm, sent, received));
  ASSERT_OK(stage,
            yoke_comm_exchange_host(stage->comm, sizeof *outbox, outbox, sent, inbox, received));
  for (int from = 0, row = 0; from < size; from++) {
    assert_int_equal(received[from], rows_between(from, rank));
    for (int i = 0; i < received[from]; i++)
      assert_memory_equal(inbox[row++], ((int[]){from, rank, i}), sizeof *inbox);
  }
  sent[0] = -1;
  ASSERT_FAILS(stage, yoke_comm_exchange_host(stage->comm, 1, outbox, sent, inbox, received), "-1");
}

typedef struct tally {
  yoke_error *error;
  int64_t rows, longest_piece, room;
} tally;

static yoke_status count_rows(void *context, const void *rows, int64_t count) {
  tally *t = context;
  assert_true(t->rows <= t->room);
  for (int64_t i = 0; i < count; i++) assert_int_equal(((const int64_t *)rows)[i], t->rows++);
  if (count > t->longest_piece) t->longest_piece = count;
  return t->rows > t->room ? yoke_fail(t->error, YOKE_FAILED, "the disk is full") : YOKE_OK;
}

static void test_funnel(void **state) {
  const int64_t counts[MOST_RANKS] = {600000, 1 << 20, 0, 1, 7, 0, 3, 0};
  yoke_stage *stage = *state;
  const int rank = yoke_comm_rank(stage->comm), size = yoke_comm_size(stage->comm);
  int64_t first = 0, total = 0, *rows = allocate(counts[rank] * sizeof *rows);
  for (int other = 0; other < size; total += counts[other++])
    if (other == rank) first = total;
  for (int64_t i = 0; i < counts[rank]; i++) rows[i] = first + i;

  tally t = {.error = &stage->session->error, .room = total};
  ASSERT_OK(stage, yoke_comm_funnel(stage->comm, 8, rows, counts[rank], count_rows, &t));
  assert_int_equal(t.rows, rank ? 0 : total);
  assert_true(t.longest_piece < counts[0]);

  t = (tally){.error = t.error, .room = total / 2};
  ASSERT_FAILS(stage, yoke_comm_funnel(stage->comm, 8, rows, counts[rank], count_rows, &t), "full");
  free(rows);
}

// Marks lie far apart, so that the sender's pages stay untouched and cost no memory.
static void test_more_than_two_gibibytes(void **state) {
  const size_t stride = 50000017, bytes = 43 * stride + 1;
  yoke_stage *stage = *state;
  if (yoke_comm_size(stage->comm) != 2) return;
  if ((size_t)sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE) < 3 * bytes) skip();
  const int rank = yoke_comm_rank(stage->comm);
  unsigned char *data =
      mmap(NULL, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  assert_true(data != MAP_FAILED);
  madvise(data, bytes, MADV_HUGEPAGE); // page faults would take most of the time
  const int64_t sent[2] = {0, rank ? 0 : bytes}, received[2] = {rank ? bytes : 0, 0};
  for (int pass = 1; pass <= 2; pass++) {
    for (size_t at = 0; !rank && at < bytes; at += stride) data[at] = pass + at / stride;
    ASSERT_OK(stage, pass == 1
                         ? yoke_comm_broadcast(stage->comm, 0, data, bytes)
                         : yoke_comm_exchange_host(stage->comm, 1, data, sent, data, received));
    for (size_t at = 0; at < bytes; at += stride) assert_int_equal(data[at], pass + at / stride);
  }
  munmap(data, bytes);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      STAGE_TEST(test_native_handle),          STAGE_TEST(test_integers),
      STAGE_TEST(test_no_rank_hides_a_nan),    STAGE_TEST(test_sums_have_the_same_bits_everywhere),
      STAGE_TEST(test_broadcast_and_gather),   STAGE_TEST(test_agreement),
      STAGE_TEST(test_exchange_on_the_host),   STAGE_TEST(test_funnel),
      STAGE_TEST(test_more_than_two_gibibytes)};
  return RUN_STAGE_TESTS(tests);
}
