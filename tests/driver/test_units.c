// What cannot be seen through the program: the progress line on a made-up clock, and properties
// of the YAML reader and of the children's schedule.
#include "job/document.h"
#include "job/job.h"

#include <setjmp.h>
#include <unistd.h>

#include <cmocka.h>

typedef struct screen {
  FILE *file;
  char text[4096];
} screen;

static yoke_progress open_screen(screen *s) {
  s->file = fmemopen(s->text, sizeof s->text, "w+");
  assert_non_null(s->file);
  return yoke_progress_on(s->file, s->file);
}

// 100 steps a second.
static void step_through(yoke_progress *progress, double start, int64_t first, int64_t last,
                         int64_t total) {
  for (int64_t done = first; done <= last; done++)
    yoke_progress_update(progress, start + (double)done / 100, "md", done, total, "steps");
}

static void short_runs_show_no_progress(void **state) {
  (void)state;
  screen s = {0};
  yoke_progress progress = open_screen(&s);
  for (int run = 0; run < 5; run++) step_through(&progress, 9 * run, 0, 900, 900);
  fclose(s.file);
  assert_string_equal(s.text, "");
}

static void plain_lines_grow_rarer(void **state) {
  (void)state;
  screen s = {0};
  yoke_progress progress = open_screen(&s);
  step_through(&progress, 0, 0, 3000, 8000);
  yoke_progress_update(&progress, 100, "child", 1, 2, "frames");
  step_through(&progress, 0, 3001, 8000, 8000);
  fclose(s.file);
  assert_string_equal(s.text, "md: 1000 of 8000 steps (12%), 100 steps/s, 1 min 10 s left\n"
                              "md: 2000 of 8000 steps (25%), 100 steps/s, 1 min 0 s left\n"
                              "md: 4000 of 8000 steps (50%), 100 steps/s, 40 s left\n");
}

static void a_row_of_results_erases_the_line_first(void **state) {
  (void)state;
  FILE *terminal = tmpfile();
  assert_non_null(terminal);
  FILE *results = fdopen(dup(fileno(terminal)), "w");
  assert_non_null(results);
  setvbuf(results, NULL, _IOLBF, BUFSIZ);
  yoke_progress progress = {.file = terminal, .results = results, .in_place = true};

  char text[256] = "";
  step_through(&progress, 0, 0, 200, 400);
  assert_true(pread(fileno(terminal), text, sizeof text - 1, 0) > 0);
  assert_string_equal(text, "\r\033[Kmd: 200 of 400 steps (50%), 100 steps/s, 2 s left");
  const off_t drawn = (off_t)strlen(text);

  fprintf(results, "row\n");
  memset(text, 0, sizeof text);
  assert_true(pread(fileno(terminal), text, sizeof text - 1, drawn) > 0);
  assert_string_equal(text, "\r\033[Krow\n");
  fclose(results);
  fclose(terminal);
}

static int draw(unsigned *seed, int count) { return rand_r(seed) % count; }

static const yoke_value *random_scalar(yoke_arena *arena, unsigned *seed, int serial) {
  static const char *const pieces[] = {"a",  " ", "\"", "\\", "\n", "\t", "#", ": ",
                                       "- ", "ß", "*",  "[",  "'",  "%s", "~", "\x7f"};
  const char *text = yoke_arena_print(arena, "%d", serial);
  for (int left = draw(seed, 5); left > 0; left--)
    text = yoke_arena_print(arena, "%s%s", pieces[draw(seed, YOKE_COUNT(pieces))], text);
  return yoke_value_create_scalar(arena, text, "");
}

static const yoke_value *random_value(yoke_arena *arena, unsigned *seed, int depth) {
  const yoke_value_kind kind = depth > 0 ? draw(seed, 3) : YOKE_SCALAR;
  if (kind == YOKE_SCALAR) return random_scalar(arena, seed, 0);
  yoke_value *parent = yoke_value_create(arena, kind, "");
  for (int left = draw(seed, 7); left > 0; left--) {
    yoke_entry entry = {.value = random_value(arena, seed, depth - 1)};
    if (kind == YOKE_MAP) entry.key = random_scalar(arena, seed, left);
    assert_int_equal(yoke_value_append(parent, arena, entry), YOKE_OK);
  }
  return parent;
}

static void assert_same_value(const yoke_value *a, const yoke_value *b) {
  assert_int_equal(a->kind, b->kind);
  assert_int_equal(a->count, b->count);
  if (a->kind == YOKE_SCALAR) assert_string_equal(a->text, b->text);
  for (int i = 0; i < a->count; i++) {
    if (a->kind == YOKE_MAP) assert_string_equal(yoke_value_key(a, i), yoke_value_key(b, i));
    assert_same_value(yoke_value_item(a, i), yoke_value_item(b, i));
  }
}

static void written_values_read_back_and_damaged_ones_are_located(void **state) {
  (void)state;
  yoke_error error;
  yoke_arena arena = {.error = &error};
  for (unsigned round = 0, seed = 1; round < 2000; round++) {
    const yoke_value *written = random_value(&arena, &seed, 3), *found;
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    yoke_document_write(written, file);
    fclose(file);
    assert_int_equal(yoke_document_read_file(&arena, "f", text, size, &found), YOKE_OK);
    assert_same_value(written, found);

    text[draw(&seed, (int)size)] = (char)draw(&seed, 256);
    if (yoke_document_read_file(&arena, "f", text, size, &found) != YOKE_OK)
      assert_memory_equal(error.message, "f:", 2);
    free(text);
    yoke_arena_clear(&arena);
  }
}

static yoke_status do_nothing(yoke_stage *stage, void *state) {
  (void)stage, (void)state;
  return YOKE_OK;
}

static void the_next_due_step_is_the_first_multiple(void **state) {
  (void)state;
  yoke_error error;
  yoke_arena arena = {.error = &error};
  yoke_job job = {.catalog = &(yoke_catalog){.arena = &arena}};
  const yoke_library library = {
      .plugin = {.options = &(yoke_option){0}, .reads = &(yoke_port){0}, .run = do_nothing}};
  yoke_job_node *parent, *a, *b;
  assert_int_equal(yoke_job_add(&job, NULL, &library, "parent", "", &parent), YOKE_OK);
  assert_int_equal(yoke_stage_next_due(&parent->stage, 0), INT64_MAX);
  assert_int_equal(yoke_job_add(&job, parent, &library, "a", "", &a), YOKE_OK);
  assert_int_equal(yoke_job_add(&job, parent, &library, "b", "", &b), YOKE_OK);

  for (unsigned round = 0, seed = 1; round < 2000; round++) {
    a->every = 1 + draw(&seed, 40);
    b->every = 1 + draw(&seed, 40);
    const int64_t step = draw(&seed, 400) - 100;
    int64_t due = step + 1;
    while (due % a->every != 0 && due % b->every != 0) due++;
    assert_int_equal(yoke_stage_next_due(&parent->stage, step), due);
  }
  a->every = b->every = INT64_MAX - 1;
  assert_int_equal(yoke_stage_next_due(&parent->stage, INT64_MAX - 1), INT64_MAX);
  yoke_arena_clear(&arena);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(short_runs_show_no_progress), cmocka_unit_test(plain_lines_grow_rarer),
      cmocka_unit_test(a_row_of_results_erases_the_line_first),
      cmocka_unit_test(written_values_read_back_and_damaged_ones_are_located),
      cmocka_unit_test(the_next_due_step_is_the_first_multiple)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
