// fix print: a line with variables in it, at an interval or at the steps that a variable gives.
#include "report.h"

typedef struct print {
  int64_t every;
  md_value *next_step; // in place of `every`
  char *text;
  bool to_screen;
  report report;
  int64_t next;
} print;

static yoke_status take_keyword(print *fix, md_words *words) {
  const char *const *keywords = MD_CHOICES("screen", "file", "append", "title");
  int keyword = 0;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  return keyword ? report_take(words, keywords[keyword], &fix->report)
                 : md_words_flag(words, "screen", &fix->to_screen);
}

static yoke_status create(md_instance *self, md_words *words) {
  print *fix = self->state;
  const char *interval = md_words_peek(words), *text = NULL;
  YOKE_TRY(interval && !strncmp(interval, "v_", 2)
               ? md_take_value(self, words, "the interval", MD_SCALAR, &fix->next_step)
               : md_words_integer(words, "the interval", 1, INT32_MAX, &fix->every));
  YOKE_TRY(md_words_text(words, "the text", &text));
  fix->text = yoke_stage_allocate(self->stage, strlen(text) + 1, 1);
  if (!fix->text) return YOKE_FAILED;
  memcpy(fix->text, text, strlen(text));
  fix->to_screen = true;
  while (md_words_left(words)) YOKE_TRY(take_keyword(fix, words));

  YOKE_TRY(report_open(self, &fix->report));
  if (report_needs_title(&fix->report, 0))
    fprintf(fix->report.stream, "# Fix print output for fix %s\n", self->id);
  return report_end_titles(self, &fix->report);
}

// A rehearsal tries the text only at a step that prints it, since it may have no value at others.
static yoke_status prepare(md_instance *self) {
  const print *fix = self->state;
  if (fix->next_step) return md_value_describe(fix->next_step, NULL);
  const md_state *state = md_state_of(self);
  const bool prints = state->running && !state->minimising && state->step % fix->every == 0;
  return self->rehearsal && prints ? md_substitute(self, fix->text, &(const char *){NULL})
                                   : YOKE_OK;
}

static void destroy(md_instance *self) {
  const print *fix = self->state;
  free(fix->text);
}

static yoke_status plan_next(md_instance *self) {
  print *fix = self->state;
  const int64_t step = md_state_of(self)->step;
  if (fix->every) {
    fix->next = (step / fix->every + 1) * fix->every;
    return YOKE_OK;
  }
  double next = 0;
  YOKE_TRY(md_value_scalar(fix->next_step, &next));
  if (!(next >= (double)(step + 1)))
    return md_refuse(self->origin, "%s must give a step after %" PRId64 ", not %g",
                     md_value_name(fix->next_step), step, next);
  fix->next = next < (double)LAST_STEP ? (int64_t)next : INT64_MAX;
  return YOKE_OK;
}

static yoke_status write_line(md_instance *self) {
  const print *fix = self->state;
  const char *line = NULL;
  YOKE_TRY(md_substitute(self, fix->text, &line));
  if (fix->to_screen) md_print(self, line);
  if (fix->report.stream) fprintf(fix->report.stream, "%s\n", line);
  return md_flush_output(self);
}

// As in LAMMPS, a run prints its first step also if the run before it has.
static yoke_status start(md_instance *self) {
  const print *fix = self->state;
  if (md_state_of(self)->resuming) return YOKE_OK;
  if (fix->every && md_state_of(self)->step % fix->every == 0) YOKE_TRY(write_line(self));
  return plan_next(self);
}

static yoke_status end_step(md_instance *self) {
  const print *fix = self->state;
  if (md_state_of(self)->step != fix->next) return YOKE_OK;
  YOKE_TRY(write_line(self));
  return plan_next(self);
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  print *fix = self->state;
  return YOKE_KEEP(checkpoint, "next", YOKE_INT64, fix->next);
}

const md_style fix_print = {STYLE(MD_FIX, "print", print),
                            .create = create,
                            .prepare = prepare,
                            .destroy = destroy,
                            .start = start,
                            .at = {[MD_END_STEP] = end_step},
                            .keep = keep};
