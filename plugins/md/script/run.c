// The run command.
#include "output/output.h"
#include "script/state.h"

#include <inttypes.h>

typedef struct run_request {
  int64_t last, start, stop; // -1 where start or stop is not given
  bool set_up, report;       // LAMMPS' pre and post
  int64_t every;             // 0: in one piece
  char **commands;
  int command_count;
} run_request;

static yoke_status take_keyword(md_words *words, run_request *request, bool *upto) {
  enum { UPTO, START, STOP, PRE, POST, EVERY };
  static const char *const keywords[] = {"upto", "start", "stop", "pre", "post", "every", NULL};
  int keyword = 0;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  switch (keyword) {
  case UPTO: *upto = true; return YOKE_OK;
  case START: return md_words_integer(words, "start", 0, MD_LAST_STEP, &request->start);
  case STOP: return md_words_integer(words, "stop", 0, MD_LAST_STEP, &request->stop);
  case PRE: return md_words_flag(words, "pre", &request->set_up);
  case POST: return md_words_flag(words, "post", &request->report);
  default: YOKE_TRY(md_words_integer(words, "every", 1, MD_LAST_STEP, &request->every));
  }
  if (!md_words_left(words)) return md_refuse(words, "'every' needs commands, or NULL");
  if (md_words_accept(words, "NULL")) return YOKE_OK;
  request->commands = &words->words[words->next];
  request->command_count = words->count - words->next;
  words->next = words->count;
  return YOKE_OK;
}

static yoke_status take_request(md_simulation *simulation, md_words *words, run_request *request) {
  md_level *level = simulation->script->flow.level;
  if (!simulation->resuming) level->place = simulation->model.step;
  const int64_t step = level->place;
  *request = (run_request){.start = -1, .stop = -1, .set_up = true, .report = true};
  bool upto = false;
  YOKE_TRY(md_words_integer(words, "the number of steps", 0, MD_LAST_STEP, &request->last));
  while (md_words_left(words)) YOKE_TRY(take_keyword(words, request, &upto));
  if (!upto) request->last += step;
  if (request->last < step || request->last > MD_LAST_STEP)
    return md_refuse(words, "cannot go from step %" PRId64 " to step %" PRId64, step,
                     request->last);
  if (request->start > step && !simulation->script->run.step_is_unknown)
    return md_refuse(words, "'start' lies after the first step, %" PRId64, step);
  if (request->stop >= 0 && request->stop < request->last)
    return md_refuse(words, "'stop' lies before the last step, %" PRId64, request->last);
  return YOKE_OK;
}

static yoke_status take_steps(md_simulation *simulation, const md_words *words) {
  md_script *script = simulation->script;
  md_run *run = &script->run;
  while (simulation->model.step < run->last) {
    const int64_t step = simulation->model.step;
    const int64_t next = md_run_next_due(simulation), look = md_timer_next_step(simulation);
    YOKE_TRY(md_dynamics_advance(simulation, md_earlier(next, look) - step));
    if (look <= next) YOKE_TRY(md_timer_check(simulation));
    if (script->timer.expired) run->last = simulation->model.step;
    YOKE_TRY(md_run_observe(simulation, words));
    YOKE_TRY(md_checkpoint_offer(simulation, (md_own_state){0}));
  }
  return YOKE_OK;
}

static yoke_status begin(md_simulation *simulation, const md_words *words, bool set_up) {
  md_run *run = &simulation->script->run;
  if (set_up || !run->resumable) {
    YOKE_TIMED(simulation->stage, "prepare", md_run_prepare(simulation, words));
    YOKE_TRY(md_dynamics_start(simulation));
  } else {
    YOKE_TIMED(simulation->stage, "prepare", md_instances_prepare(simulation, words));
    YOKE_TIMED(simulation->stage, "prepare", md_output_begin_run(simulation, words));
    run->before = md_engine_statistics(simulation->engine);
  }
  YOKE_TRY(md_run_begin(simulation, words));
  return md_checkpoint_offer(simulation, (md_own_state){0});
}

static yoke_status resume(md_simulation *simulation, const md_words *words) {
  YOKE_TRY(md_resume_preparation(simulation, words));
  return md_resume_run(simulation, (md_own_state){0});
}

static yoke_status perform(md_simulation *simulation, const md_words *words,
                           const run_request *request) {
  md_run *run = &simulation->script->run;
  YOKE_TRY(simulation->resuming ? resume(simulation, words)
                                : begin(simulation, words, request->set_up));
  const bool report = request->report || (request->every && run->last == request->last);
  YOKE_TRY(take_steps(simulation, words));
  YOKE_TIMED(simulation->stage, "report", md_run_report_end(simulation, report));
  run->resumable = true;
  return YOKE_OK;
}

static yoke_status run_piece(md_simulation *simulation, const md_words *words,
                             const run_request *request) {
  md_run *run = &simulation->script->run;
  const int64_t pause = request->every ? simulation->model.step + request->every : INT64_MAX;
  md_run_open(simulation, md_earlier(pause, request->last), false);
  if (request->start >= 0) run->start = request->start;
  if (request->stop >= 0) run->stop = request->stop;
  const yoke_status status = simulation->rehearsal ? md_run_rehearse(simulation, words)
                                                   : perform(simulation, words, request);
  run->active = false;
  return status;
}

static yoke_status execute_between(md_simulation *simulation, const md_words *words,
                                   const run_request *request) {
  md_script *script = simulation->script;
  const int64_t step = simulation->model.step;
  script->in_doubt |= script->used_stand_in;
  script->run.pausing = true;
  yoke_status status = YOKE_OK;
  for (int k = 0; k < request->command_count && status == YOKE_OK; k++)
    status = md_script_execute(simulation, words->file, words->line, request->commands[k]);
  script->run.pausing = script->used_stand_in = false;
  YOKE_TRY(status);
  if (simulation->model.step == step) return YOKE_OK;
  return md_refuse(words, "the commands after 'every' must not change the step");
}

static yoke_status run_command(md_simulation *simulation, md_words *words) {
  enum { MAX_REHEARSED_PIECES = 1000 };
  md_model *model = &simulation->model;
  if (simulation->script->run.pausing) return md_refuse(words, "cannot be a command after 'every'");
  run_request request;
  YOKE_TRY(take_request(simulation, words, &request));
  for (int64_t piece = 1;; piece++) {
    YOKE_TRY(md_timer_check(simulation));
    if (simulation->script->timer.expired) return YOKE_OK;
    if (simulation->rehearsal && piece == MAX_REHEARSED_PIECES) {
      model->step = request.last;
      simulation->script->in_doubt |= request.command_count > 0;
    }
    YOKE_TRY(run_piece(simulation, words, &request));
    YOKE_TRY(execute_between(simulation, words, &request));
    if (model->step == request.last || !request.every) return YOKE_OK; // a fix may have ended it
  }
}

const md_command md_run_commands[] = {{"run", run_command}, {0}};
