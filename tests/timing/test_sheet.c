// Merging the rows of three ranks whose trees differ.
#include "report/sheet.h"
#include "support/fixture.h"

static void rows_of_all_ranks_are_merged_into_one_tree(void **state) {
  yoke_stage *stage = *state;
  static const yoke_sheet_entry entries[3][3] = {
      {{"t", 0, {9}}, {"t/a", 0, {3}}, {"t/ab", 0, {1}}},
      {{"t", 1, {8}}, {"t/a", 1, {6}}, {"t/a/x", 1, {6}}},
      {{"t", 2, {7}}, {"t/c", 2, {3}}, {"t/ab", 2, {2}}}};
  static const struct {
    const char *name;
    yoke_spread spread;
  } expected[] = {{"t", {7, 8, 9}},
                  {"t/a", {0, 3, 6}},
                  {"t/a/x", {0, 2, 6}},
                  {"t/ab", {0, 1, 2}},
                  {"t/c", {0, 1, 3}}};
  const yoke_sheet_layout layout = {"name", &(yoke_sheet_column){"time", "s"}, 1};
  yoke_sheet sheet = {.layout = &layout, .error = &stage->session->error};
  const int rank = yoke_comm_rank(stage->comm);
  ASSERT_OK(stage, yoke_sheet_gather(&sheet, stage->comm, entries[rank], 3));
  assert_int_equal(sheet.row_count, rank == 0 ? YOKE_COUNT(expected) : 0);
  int k = 0;
  for (const yoke_sheet_row *row = sheet.first; row; row = row->next, k++) {
    const yoke_spread spread = yoke_sheet_spread(&sheet, row, 0);
    assert_string_equal(row->name, expected[k].name);
    assert_float_equal(spread.least, expected[k].spread.least, 1e-6);
    assert_float_equal(spread.mean, expected[k].spread.mean, 1e-6);
    assert_float_equal(spread.most, expected[k].spread.most, 1e-6);
  }
  if (rank == 0) assert_float_equal(yoke_sheet_spread(&sheet, NULL, 0).most, 20, 1e-6);
  yoke_sheet_free(&sheet);
}

int main(void) {
  const struct CMUnitTest tests[] = {STAGE_TEST(rows_of_all_ranks_are_merged_into_one_tree)};
  return RUN_STAGE_TESTS(tests);
}
