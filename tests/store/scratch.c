#include "store/scratch.h"

#include "store/reader.h"

#include <ftw.h>
#include <limits.h>
#include <unistd.h>

int scratch_start_test(void **state) {
  fixture_start_test(state);
  yoke_stage *stage = *state;
  char folder[] = "/tmp/yoke-store-XXXXXX";
  if (yoke_comm_rank(stage->comm) == 0) assert_non_null(mkdtemp(folder));
  ASSERT_OK(stage, yoke_comm_broadcast(stage->comm, 0, folder, sizeof folder));
  return chdir(folder);
}

static int remove_entry(const char *path, const struct stat *facts, int kind, struct FTW *place) {
  (void)facts, (void)kind, (void)place;
  return remove(path);
}

int scratch_end_test(void **state) {
  yoke_stage *stage = *state;
  char folder[PATH_MAX];
  assert_non_null(getcwd(folder, sizeof folder));
  ASSERT_OK(stage, scratch_close(stage));
  if (yoke_comm_rank(stage->comm) == 0) nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS);
  return fixture_end_test(state);
}

void scratch_open(yoke_stage *stage) {
  ASSERT_OK(stage, yoke_store_open(stage->session,
                                   &(yoke_destination){"in", "out.h5", false, .seal = {0}}));
}

yoke_status scratch_close(yoke_stage *stage) {
  return yoke_comm_agree(stage->comm, yoke_store_close(stage->session, YOKE_OK));
}

static yoke_reader *open_reader(yoke_error *error, const char *file) {
  yoke_reader *reader = NULL;
  if (yoke_reader_open(error, file, &reader) != YOKE_OK) fail_msg("%s", error->message);
  return reader;
}

void scratch_assert_counts_up(const char *path, int64_t count) {
  yoke_error error;
  yoke_reader *reader = open_reader(&error, "out.h5");
  double *values = NULL;
  int64_t found = 0;
  assert_int_equal(yoke_reader_numbers(reader, path, &values, &found), YOKE_OK);
  assert_int_equal(found, count);
  for (int64_t k = 0; k < count; k++)
    if (values[k] != (double)k) fail_msg("%s[%g] is %g", path, (double)k, values[k]);
  yoke_reader_close(reader);
}

void scratch_assert_text(const char *file, const char *path, int row, const char *part) {
  yoke_error error;
  yoke_reader *reader = open_reader(&error, file);
  char **texts = NULL;
  int64_t count = 0;
  assert_int_equal(yoke_reader_texts(reader, path, &texts, &count), YOKE_OK);
  assert_true(row < count);
  if (!strstr(texts[row], part)) fail_msg("%s is '%s', without '%s'", path, texts[row], part);
  yoke_reader_close(reader);
}
