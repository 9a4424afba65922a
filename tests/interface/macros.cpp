// Uses from C++ each macro that makes a compound literal in C.
#include <cstdio>
#include <yoke/fit.h>
#include <yoke/md.h>
#include <yoke/md_style.h>

static const yoke_source sources[] = {
    {"k.h", "#include <yoke/kernel.h>\n"
            "YOKE_FLAT(fill, (double *, x)) { x[yoke_item(0)] = FIRST + yoke_item(0); }\n"
            "YOKE_FLAT(scale, (double, a), (double *, x)) { x[yoke_item(0)] *= a * HALF; }\n"},
    {}};

static yoke_status run(yoke_stage *stage, void *) {
  const size_t rows = 3;
  const yoke_constant constants[] = {YOKE_INT_CONSTANT("FIRST", rows),
                                     YOKE_DOUBLE_CONSTANT("HALF", 0.5f)};
  yoke_program *program;
  yoke_buffer *x;
  YOKE_TRY(yoke_program_build(stage,
                              YOKE_SPEC(yoke_program_spec, .file = "k.h", .sources = sources,
                                        .constant_count = 2, .constants = constants),
                              &program));
  YOKE_TRY(yoke_buffer_create(
      stage, YOKE_SPEC(yoke_buffer_spec, .name = "x", .type = YOKE_DOUBLE, .rows = rows), &x));
  YOKE_TIMED(stage, "fill", YOKE_LAUNCH(program, "fill", YOKE_GRID(rows), YOKE_OUT(x)));
  YOKE_TRY(YOKE_LAUNCH(program, "scale", YOKE_GRID(rows), YOKE_VALUE(double, 6), YOKE_INOUT(x)));
  const auto *values = static_cast<const double *>(yoke_buffer_host(x, YOKE_READ));
  if (!values) return yoke_stage_fail(stage, YOKE_FAILED, "%s", yoke_stage_error(stage));
  std::printf("%g %g %g\n", values[0], values[1], values[2]);
  return YOKE_OK;
}

// The rest is only compiled.
yoke_status take(md_words *words, md_total *total, yoke_program *program, int *index) {
  YOKE_TRY(md_words_choice(words, "axis", MD_CHOICES("x", "y"), index));
  return MD_LAUNCH_TOTAL(total, program, "sum", YOKE_VALUE(int, *index));
}

static const md_style style = {MD_STYLE_HEAD, .kind = MD_FIX, .name = "idle"};
static const yoke_offer offers[] = {MD_OFFER(style), {}};
extern const yoke_fit_problem problem = {YOKE_FIT_PROBLEM_HEAD, .set_count = 1};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "macros", .offers = offers, .run = run};
