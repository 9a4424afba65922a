#include "output/output.h"
#include "script/state.h"
#include "system/system.h"

#include <inttypes.h>

typedef struct run_request {
  int64_t last, start, stop; // -1 where start or stop is not given
  bool set_up, report;       // LAMMPS' pre and post
  int64_t every;             // 0: in one piece
  char **commands;
  int command_count;
} run_request;

static int64_t earlier(int64_t a, int64_t b) { return a < b ? a : b; }

double md_run_time(const md_simulation *simulation) {
  const md_run *run = &simulation->script->run;
  const md_model *model = &simulation->model;
  return run->base_time + (double)(model->step - run->base_step) * model->timestep;
}

void md_run_set_time(md_simulation *simulation, double time) {
  simulation->script->run.base_time = time;
  simulation->script->run.base_step = simulation->model.step;
}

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

static yoke_status take_request(md_words *words, int64_t step, run_request *request) {
  *request = (run_request){.start = -1, .stop = -1, .set_up = true, .report = true};
  bool upto = false;
  YOKE_TRY(md_words_integer(words, "the number of steps", 0, MD_LAST_STEP, &request->last));
  while (md_words_left(words)) YOKE_TRY(take_keyword(words, request, &upto));
  if (!upto) request->last += step;
  if (request->last < step || request->last > MD_LAST_STEP)
    return md_refuse(words, "cannot go from step %" PRId64 " to step %" PRId64, step,
                     request->last);
  if (request->start > step)
    return md_refuse(words, "'start' lies after the first step, %" PRId64, step);
  if (request->stop >= 0 && request->stop < request->last)
    return md_refuse(words, "'stop' lies before the last step, %" PRId64, request->last);
  return YOKE_OK;
}

yoke_status md_run_prepare(md_simulation *simulation, const md_words *words) {
  md_model *model = &simulation->model;
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(md_system_require_masses(simulation, words));
  if (model->lists.delay % model->lists.every)
    return md_refuse(words, "neigh_modify's delay must be 0 or a multiple of its every");
  model->may_lose_atoms = simulation->script->thermo.table.lost != MD_LOST_ERROR;
  const yoke_precision precision = yoke_stage_precision(simulation->stage);
  model->double_precision =
      precision == YOKE_PRECISION_DOUBLE ||
      (precision == YOKE_PRECISION_DEFAULT && simulation->script->run.minimising);
  YOKE_TRY(md_pair_prepare(simulation, words));
  YOKE_TRY(md_instances_prepare(simulation, words));
  YOKE_TRY(md_thermo_prepare(simulation, words));
  return md_output_begin_run(simulation, words);
}

yoke_status md_run_rehearse(md_simulation *simulation, const md_words *words) {
  md_script *script = simulation->script;
  YOKE_TRY(md_run_prepare(simulation, words));
  if (script->job->engine && yoke_stage_only_checks(simulation->stage))
    YOKE_TRY(md_engine_compile(script->job->engine, &simulation->model));
  // What a row makes of stand-ins shapes nothing.
  const bool used_stand_in = script->used_stand_in;
  YOKE_TRY(md_thermo_write_row(simulation, words));
  script->used_stand_in = used_stand_in;
  const md_instance *fix = NULL;
  for (int k = 0; (fix = md_instance_at(simulation, MD_FIX, k)); k++)
    script->box_has_moved |= fix->style->changes_box;
  md_output_rehearse_run(simulation, script->run.last);
  simulation->model.step = script->run.last;
  return YOKE_OK;
}

static yoke_status write_row(md_simulation *simulation, const md_words *words) {
  md_run *run = &simulation->script->run;
  const int64_t lost = run->atoms_before - simulation->model.atom_count;
  if (lost && !run->warned_of_loss && simulation->script->thermo.table.lost == MD_LOST_WARN) {
    md_warn(simulation, "Lost atoms: original %" PRId64 " current %" PRId64, run->atoms_before,
            simulation->model.atom_count);
    run->warned_of_loss = true;
  }
  YOKE_TRY(md_thermo_write_row(simulation, words));
  run->at_last_row = md_run_clock(simulation);
  if (simulation->model.step != run->last) return YOKE_OK;
  return md_dynamics_finish(simulation);
}

static yoke_status run_children(md_simulation *simulation) {
  const int64_t step = simulation->model.step;
  double *time = yoke_buffer_host(simulation->script->job->time, YOKE_WRITE);
  if (!time) return YOKE_FAILED;
  *time = md_run_time(simulation);
  return yoke_stage_run_children(simulation->stage, step);
}

yoke_status md_run_observe(md_simulation *simulation, const md_words *words) {
  md_script *script = simulation->script;
  const int64_t step = simulation->model.step;
  if (step == script->run.first || step == script->run.last || step == script->thermo.next_step)
    YOKE_TIMED(simulation->stage, "thermo", write_row(simulation, words));
  YOKE_TRY(md_output_write(simulation, md_run_time(simulation)));
  return run_children(simulation);
}

static yoke_status take_steps(md_simulation *simulation, const md_words *words) {
  md_script *script = simulation->script;
  md_run *run = &script->run;
  YOKE_TRY(md_run_observe(simulation, words));
  run->at_first = run->at_last_row = md_run_clock(simulation);
  while (simulation->model.step < run->last) {
    const int64_t step = simulation->model.step;
    int64_t next = earlier(run->last, script->thermo.next_step);
    next = earlier(next, md_output_next_step(simulation));
    next = earlier(next, yoke_stage_next_due(simulation->stage, step));
    const int64_t look = md_timer_next_step(simulation);
    YOKE_TRY(md_dynamics_advance(simulation, earlier(next, look) - step));
    if (look <= next) YOKE_TRY(md_timer_check(simulation));
    if (script->timer.expired) run->last = simulation->model.step;
    YOKE_TRY(md_run_observe(simulation, words));
  }
  return YOKE_OK;
}

static yoke_status perform(md_simulation *simulation, const md_words *words, bool set_up,
                           bool report) {
  md_run *run = &simulation->script->run;
  run->atoms_before = simulation->model.atom_count;
  if (set_up || !run->resumable) {
    YOKE_TIMED(simulation->stage, "prepare", md_run_prepare(simulation, words));
    YOKE_TRY(md_dynamics_start(simulation));
    run->before = (md_statistics){0};
  } else {
    YOKE_TIMED(simulation->stage, "prepare", md_instances_prepare(simulation, words));
    YOKE_TIMED(simulation->stage, "prepare", md_output_begin_run(simulation, words));
    run->before = md_engine_statistics(simulation->engine);
  }
  run->atoms = simulation->model.atom_count;
  YOKE_TIMED(simulation->stage, "report", md_run_report_start(simulation));
  YOKE_TRY(take_steps(simulation, words));
  YOKE_TIMED(simulation->stage, "report", md_run_report_end(simulation, report));
  run->resumable = true;
  return YOKE_OK;
}

static yoke_status run_piece(md_simulation *simulation, const md_words *words,
                             const run_request *request) {
  md_run *run = &simulation->script->run;
  run->count++;
  run->first = simulation->model.step;
  run->last = request->every ? earlier(run->first + request->every, request->last) : request->last;
  run->start = request->start < 0 ? run->first : request->start;
  run->stop = request->stop < 0 ? run->last : request->stop;
  run->active = true;
  const bool report = request->report || (request->every && run->last == request->last);
  const yoke_status status = simulation->rehearsal
                                 ? md_run_rehearse(simulation, words)
                                 : perform(simulation, words, request->set_up, report);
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
  YOKE_TRY(take_request(words, model->step, &request));
  for (int64_t piece = 1;; piece++) {
    YOKE_TRY(md_timer_check(simulation));
    if (simulation->script->timer.expired) return YOKE_OK;
    if (simulation->rehearsal && piece == MAX_REHEARSED_PIECES) {
      model->step = request.last;
      simulation->script->in_doubt |= request.command_count > 0;
    }
    YOKE_TRY(run_piece(simulation, words, &request));
    YOKE_TRY(execute_between(simulation, words, &request));
    if (model->step == request.last) return YOKE_OK;
  }
}

const md_command md_run_commands[] = {{"run", run_command}, {0}};
