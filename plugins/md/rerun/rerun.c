#include "rerun/rerun.h"

#include "instances/instances.h"
#include "rerun/frames.h"
#include "script/state.h"
#include "system/system.h"

enum { FIRST, LAST, EVERY, SKIP, START, STOP, POST, DUMP };
static const char *const KEYWORDS[] = {"first", "last", "every", "skip", "start",
                                       "stop",  "post", "dump",  NULL};

typedef struct rerun {
  md_simulation *simulation;
  const md_words *words;
  int next_file, files_end; // among the words
  int64_t numbers[POST];    // by keyword
  bool report;
  md_frames frames;
} rerun;

static bool is_among(const char *word, const char *const *names) {
  while (word && *names && strcmp(word, *names) != 0) names++;
  return word && *names;
}

static yoke_status take_dump_keyword(md_words *words, md_frame_request *request) {
  enum { BOX, REPLACE, TRIM, SCALED, WRAPPED, LABEL, FORMAT };
  const char *const *keywords =
      MD_CHOICES("box", "replace", "trim", "scaled", "wrapped", "label", "format", "purge", "add");
  bool *const flags[] = {&request->takes_box, &request->replaces, &request->trims, &request->scaled,
                         &request->wrapped};
  int keyword = 0, field = 0;
  YOKE_TRY(md_words_choice(words, "field or keyword", keywords, &keyword));
  if (keyword < LABEL) return md_words_flag(words, keywords[keyword], flags[keyword]);
  if (keyword == FORMAT) return md_words_choice(words, "format", MD_CHOICES("native"), &field);
  if (keyword != LABEL) return md_words_choice(words, keywords[keyword], MD_CHOICES("no"), &field);
  YOKE_TRY(md_words_choice(words, "field", md_field_names, &field));
  return md_words_text(words, "the column", &request->labels[field]);
}

static yoke_status take_fields(md_words *words, const md_box *box, md_frame_request *request) {
  *request = (md_frame_request){
      .wanted[MD_FIELD_ID] = true, .wrapped = true, .takes_box = true, .replaces = true};
  do {
    int field = 0;
    YOKE_TRY(md_words_choice(words, "field", md_field_names, &field));
    if (box->planar && field % 3 == 2)
      return md_refuse(words, "in two dimensions there is no '%s'", md_field_names[field]);
    request->wanted[field] = true;
  } while (is_among(md_words_peek(words), md_field_names));
  while (md_words_left(words)) YOKE_TRY(take_dump_keyword(words, request));
  return YOKE_OK;
}

static yoke_status take_request(md_words *words, rerun *work) {
  while (md_words_left(words) && !is_among(md_words_peek(words), KEYWORDS)) words->next++;
  work->files_end = words->next;
  if (work->files_end == work->next_file) return md_refuse(words, "the dump file is missing");
  for (int keyword = 0; md_words_left(words);) {
    YOKE_TRY(md_words_choice(words, "keyword", KEYWORDS, &keyword));
    if (keyword == DUMP)
      return take_fields(words, &work->simulation->model.box, &work->frames.request);
    YOKE_TRY(keyword == POST ? md_words_flag(words, "post", &work->report)
                             : md_words_integer(words, KEYWORDS[keyword], keyword == SKIP,
                                                MD_LAST_STEP, &work->numbers[keyword]));
  }
  return md_refuse(words, "it must end with 'dump' and the fields to read, as in 'dump x y z'");
}

static yoke_status open_file(rerun *work, int word) {
  char path[PATH_MAX];
  YOKE_TRY(md_script_path(work->simulation, work->words, work->words->words[word], path));
  return md_frames_open(&work->frames, work->words, path);
}

// Goes to the next frame to use after that of step `previous`, which is -1 before the first.
// Without one, the frames' step is -1.
static yoke_status seek(rerun *work, int64_t previous) {
  md_frames *frames = &work->frames;
  const int64_t *numbers = work->numbers;
  for (int64_t later = 0;;) {
    while (frames->step < 0 && work->next_file < work->files_end)
      YOKE_TRY(open_file(work, work->next_file++));
    if (frames->step > numbers[LAST]) frames->step = -1;
    if (frames->step < 0 || (previous < 0 && frames->step >= numbers[FIRST])) return YOKE_OK;
    const bool is_multiple = !numbers[EVERY] || frames->step % numbers[EVERY] == 0;
    if (previous >= 0 && frames->step > previous && ++later % numbers[SKIP] == 0 && is_multiple)
      return YOKE_OK;
    YOKE_TRY(md_frames_skip(frames));
  }
}

static void open_run(rerun *work, int64_t step) {
  md_simulation *simulation = work->simulation;
  md_run *run = &simulation->script->run;
  const bool backwards = step < simulation->model.step;
  simulation->model.step = step;
  if (backwards) md_run_set_time(simulation, 0);
  md_run_open(simulation, step, false);
  run->start = work->numbers[START] < 0 ? work->numbers[FIRST] : work->numbers[START];
  run->stop = work->numbers[STOP] < 0 ? work->numbers[LAST] : work->numbers[STOP];
}

static yoke_status use_frame(rerun *work) {
  md_simulation *simulation = work->simulation;
  md_script *script = simulation->script;
  md_run *run = &script->run;
  const int64_t step = simulation->model.step = work->frames.step;
  YOKE_TIMED(simulation->stage, "read frames", md_frames_apply(&work->frames));
  YOKE_TIMED(simulation->stage, "read frames", seek(work, step));
  YOKE_TRY(md_timer_check(simulation));
  if (script->timer.expired) work->frames.step = -1;
  run->atoms = run->atoms_before = simulation->model.atom_count;
  run->last = work->frames.step < 0 ? step : work->frames.step;
  YOKE_TRY(md_dynamics_start(simulation));
  YOKE_TRY(md_dynamics_end_step(simulation));
  if (step == run->first) {
    YOKE_TRY(md_run_report_start(simulation));
    run->at_first = run->at_last_row = md_run_clock(simulation);
  }
  md_thermo *thermo = &script->thermo;
  if (thermo->every ? step % thermo->every == 0
                    : thermo->every_variable[0] && step > thermo->next_step)
    thermo->next_step = step;
  return md_run_observe(simulation, work->words);
}

// The place of the next frame, which a restart reads its way to.
static yoke_status keep(void *context, yoke_checkpoint *checkpoint) {
  rerun *work = context;
  md_frames *frames = &work->frames;
  enum { WORD, LINE, STEP };
  int64_t place[] = {work->next_file - 1, frames->lines.number, frames->step};
  YOKE_TRY(yoke_checkpoint_values(checkpoint, "rerun", YOKE_INT64, place, YOKE_COUNT(place)));
  if (!work->simulation->resuming || place[STEP] < 0) return YOKE_OK;
  work->next_file = (int)place[WORD] + 1;
  YOKE_TRY(open_file(work, (int)place[WORD]));
  while (frames->step >= 0 && frames->lines.number < place[LINE]) YOKE_TRY(md_frames_skip(frames));
  if (frames->lines.number == place[LINE] && frames->step == place[STEP]) return YOKE_OK;
  return md_refuse(work->words, "%s has changed since the checkpoint", frames->path);
}

static yoke_status begin(rerun *work) {
  YOKE_TRY(seek(work, -1));
  if (work->frames.step < 0) return md_refuse(work->words, "no frame lies from 'first' to 'last'");
  open_run(work, work->frames.step);
  return md_run_prepare(work->simulation, work->words);
}

static yoke_status resume(rerun *work) {
  YOKE_TRY(md_resume_preparation(work->simulation, work->words));
  return md_resume_run(work->simulation, (md_own_state){keep, work});
}

static yoke_status perform(rerun *work) {
  md_simulation *simulation = work->simulation;
  YOKE_TRY(simulation->resuming ? resume(work) : begin(work));
  while (work->frames.step >= 0) {
    YOKE_TRY(use_frame(work));
    YOKE_TRY(md_checkpoint_offer(simulation, (md_own_state){keep, work}));
  }
  return md_run_report_end(simulation, work->report);
}

// It checks each file's first frame, and does not learn the last step.
static yoke_status rehearse(rerun *work) {
  md_simulation *simulation = work->simulation;
  for (int k = work->next_file; k < work->files_end; k++) {
    char path[PATH_MAX];
    YOKE_TRY(md_script_path(simulation, work->words, work->words->words[k], path));
    if (!md_rehearsal_awaits(simulation, path))
      YOKE_TRY(md_frames_open(&work->frames, work->words, path));
  }
  open_run(work, work->numbers[FIRST]);
  YOKE_TRY(md_run_rehearse(simulation, work->words));
  simulation->script->in_doubt = true;
  return YOKE_OK;
}

static yoke_status rerun_command(md_simulation *simulation, md_words *words) {
  rerun work = {.simulation = simulation,
                .words = words,
                .next_file = words->next,
                .numbers = {[LAST] = MD_LAST_STEP, [SKIP] = 1, [START] = -1, [STOP] = -1},
                .frames = {.simulation = simulation, .step = -1}};
  if (simulation->script->run.pausing) return md_refuse(words, "cannot be a command after 'every'");
  YOKE_TRY(take_request(words, &work));
  YOKE_TRY(md_system_require_box(simulation, words));
  const yoke_status status = simulation->rehearsal ? rehearse(&work) : perform(&work);
  simulation->script->run.active = false;
  md_frames_close(&work.frames);
  return status;
}

const md_command md_rerun_commands[] = {{"rerun", rerun_command}, {0}};
