// What plugins store comes back, in rank order. Runs on three ranks.
#include "store/scratch.h"

static int64_t draw(uint64_t *seed, int64_t limit) {
  *seed = *seed * 6364136223846793005U + 1442695040888963407U;
  return (int64_t)((*seed >> 33) % (uint64_t)limit);
}

// Appends `rows` rows that count on from `*next`, shared out unevenly unless they are replicated.
static void append_counting(yoke_stage *stage, yoke_dataset *dataset, const yoke_dataset_spec *spec,
                            int64_t rows, int64_t *next, uint64_t *seed) {
  const int64_t width =
      (spec->row_shape[0] ? spec->row_shape[0] : 1) * (spec->row_shape[1] ? 2 : 1);
  const int ranks = yoke_comm_size(stage->comm), rank = yoke_comm_rank(stage->comm);
  int64_t first = 0, count = rows;
  for (int other = 0, start = 0; other < ranks && !spec->replicated; other++) {
    const int64_t share = other + 1 == ranks ? rows - start : draw(seed, rows - start + 1);
    if (other == rank) first = start, count = share;
    start += (int)share;
  }
  int32_t *values = yoke_stage_allocate(stage, count * width, sizeof *values);
  for (int64_t k = 0; k < count * width; k++) values[k] = (int32_t)(*next + first * width + k);
  ASSERT_OK(stage, yoke_dataset_append(dataset, values, count));
  free(values);
  *next += rows * width;
}

static void random_appends_come_back_in_order(void **state) {
  yoke_stage *stage = *state;
  enum { DATASETS = 40 };
  static const int64_t shapes[][2] = {{0}, {3}, {5, 2}}, sizes[] = {2, 40, 3000, 30000};
  uint64_t seed = 1;
  int64_t totals[DATASETS] = {0};
  char path[32];
  scratch_open(stage);
  for (int k = 0; k < DATASETS; k++) {
    const int64_t *shape = shapes[draw(&seed, 3)], size = sizes[k % 4];
    snprintf(path, sizeof path, "a/b/%d", k);
    const yoke_dataset_spec *spec = YOKE_SPEC(
        yoke_dataset_spec, .path = path, .type = YOKE_INT32, .row_shape = {shape[0], shape[1]},
        .replicated = k % 5 == 0, .frame_rows = k % 3 ? 0 : 1 + draw(&seed, size));
    yoke_dataset *dataset = NULL;
    ASSERT_OK(stage, yoke_dataset_create(stage, spec, &dataset));
    for (int64_t appends = draw(&seed, size < 100 ? 200 : 6); appends > 0; appends--) {
      const int64_t rows = spec->frame_rows ? spec->frame_rows : draw(&seed, size);
      append_counting(stage, dataset, spec, rows, &totals[k], &seed);
      if (draw(&seed, 4) == 0) ASSERT_OK(stage, yoke_store_commit(stage));
    }
  }
  ASSERT_OK(stage, scratch_close(stage));
  for (int k = 0; k < DATASETS; k++) {
    snprintf(path, sizeof path, "/test/a/b/%d", k);
    scratch_assert_counts_up(path, totals[k]);
  }
}

static void a_large_buffer_is_stored_without_its_halo(void **state) {
  yoke_stage *stage = *state;
  enum { ROWS = 700000 };
  yoke_buffer *buffer = NULL;
  ASSERT_OK(stage,
            yoke_buffer_create(
                stage, YOKE_SPEC(yoke_buffer_spec, .name = "x", .type = YOKE_DOUBLE, .rows = ROWS),
                &buffer));
  double *values = yoke_buffer_host(buffer, YOKE_WRITE);
  for (int k = 0; k < ROWS; k++) values[k] = ROWS * yoke_comm_rank(stage->comm) + k;
  ASSERT_OK(stage, yoke_buffer_resize_halo(buffer, 5));
  scratch_open(stage);
  ASSERT_OK(stage, yoke_store_buffer(stage, "x", buffer));
  ASSERT_OK(stage, yoke_store_link(stage, "/x", "x"));
  ASSERT_OK(stage, yoke_store_link(stage, "/x", ".")); // taken already
  ASSERT_OK(stage, scratch_close(stage));
  scratch_assert_counts_up("/x", (int64_t)ROWS * yoke_comm_size(stage->comm));
}

static void every_rank_leaves_its_note(void **state) {
  yoke_stage *stage = *state;
  const char *const texts[] = {"Ångström", "two\nlines", "last"};
  scratch_open(stage);
  ASSERT_OK(stage,
            yoke_store_note_ranks(stage->session, "a/b", texts[yoke_comm_rank(stage->comm)]));
  ASSERT_OK(stage, scratch_close(stage));
  for (int rank = 0; rank < YOKE_COUNT(texts); rank++)
    scratch_assert_text("out.h5", "/run/a/b", rank, texts[rank]);
  scratch_assert_text("out.h5", "/run/status", 0, "complete");
}

static yoke_status create(yoke_stage *stage, const char *path, yoke_type type, int64_t frame_rows,
                          yoke_dataset **dataset) {
  return yoke_dataset_create(
      stage, YOKE_SPEC(yoke_dataset_spec, .path = path, .type = type, .frame_rows = frame_rows),
      dataset);
}

static void misuse_is_named(void **state) {
  yoke_stage *stage = *state;
  yoke_dataset *dataset = NULL;
  ASSERT_FAILS(stage, create(stage, "x", YOKE_BYTE, 0, &dataset), "only in `run` and `finish`");
  scratch_open(stage);
  ASSERT_FAILS(stage, create(stage, "/run/x", YOKE_BYTE, 0, &dataset), "relative");
  ASSERT_FAILS(stage, create(stage, "x", 0, 0, &dataset), "type or shape");
  ASSERT_FAILS(stage, yoke_attribute_text(stage, ".", "", "text"), "needs a name");
  ASSERT_OK(stage, create(stage, "x", YOKE_BYTE, 100, &dataset));
  ASSERT_FAILS(stage, yoke_dataset_append(dataset, "a", 1), "frames have 100");
  ASSERT_OK(stage, create(stage, "x", YOKE_BYTE, 0, &dataset));
  ASSERT_FAILS(stage, scratch_close(stage), "already exists (/test/x)");
  scratch_assert_text("out.h5", "/run/status", 0, "failed");
}

static void an_attribute_too_large_for_hdf5_spoils_nothing(void **state) {
  yoke_stage *stage = *state;
  enum { NUMBERS = 8124, TEXTS = 4062 }; // 65,000 bytes with a name of eight letters
  static const double numbers[NUMBERS + 1];
  const char *texts[TEXTS + 1];
  for (int k = 0; k <= TEXTS; k++) texts[k] = "longer than a reference to it";
  scratch_open(stage);
  ASSERT_OK(stage, yoke_attribute_numbers(stage, ".", "readings", YOKE_DOUBLE, numbers, NUMBERS));
  ASSERT_OK(stage, yoke_attribute_texts(stage, ".", "meanings", texts, TEXTS));
  ASSERT_FAILS(stage,
               yoke_attribute_numbers(stage, ".", "readings", YOKE_DOUBLE, numbers, NUMBERS + 1),
               "as a dataset");
  ASSERT_FAILS(stage, yoke_attribute_texts(stage, ".", "meanings", texts, TEXTS + 1),
               "as a dataset");
  ASSERT_OK(stage, scratch_close(stage));
}

int main(void) {
  const struct CMUnitTest tests[] = {SCRATCH_TEST(random_appends_come_back_in_order),
                                     SCRATCH_TEST(a_large_buffer_is_stored_without_its_halo),
                                     SCRATCH_TEST(every_rank_leaves_its_note),
                                     SCRATCH_TEST(misuse_is_named),
                                     SCRATCH_TEST(an_attribute_too_large_for_hdf5_spoils_nothing)};
  return RUN_STAGE_TESTS(tests);
}
