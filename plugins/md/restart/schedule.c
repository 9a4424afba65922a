#include "restart/schedule.h"

#include "checkpoint/members.h"
#include "restart/restart.h"
#include "script/state.h"

#include <inttypes.h>

static bool is_set(const md_restart_series *series) { return series->every || *series->variable; }

static bool is_keyword(const char *word) {
  return !word || !strcmp(word, "fileper") || !strcmp(word, "nfile");
}

static yoke_status take_interval(md_words *words, md_restart_series *series) {
  const char *word = md_words_peek(words);
  if (!word || strncmp(word, "v_", 2) != 0)
    return md_words_integer(words, "the interval", 0, MD_LAST_STEP, &series->every);
  words->next++;
  const size_t room = sizeof series->variable;
  if (snprintf(series->variable, room, "%s", word) < (int)room) return YOKE_OK;
  return md_refuse(words, "the variable's name is too long");
}

static yoke_status take_name(md_simulation *simulation, md_words *words, bool first,
                             char name[PATH_MAX]) {
  char path[PATH_MAX];
  YOKE_TRY(md_restart_take_name(words, name));
  if (first && is_keyword(md_words_peek(words)) && !strchr(name, '*')) {
    const size_t length = strlen(name);
    if (length + sizeof ".*" > PATH_MAX) return md_refuse(words, "the file name is too long");
    memcpy(name + length, ".*", sizeof ".*");
  }
  return md_script_output_path(simulation, words, name, path);
}

yoke_status md_command_restart(md_simulation *simulation, md_words *words) {
  md_restart_schedule *schedule = &simulation->script->restarts;
  md_restart_series series = {0};
  YOKE_TRY(take_interval(words, &series));
  if (!is_set(&series)) {
    *schedule = (md_restart_schedule){0};
    return YOKE_OK;
  }
  YOKE_TRY(take_name(simulation, words, true, series.names[0]));
  const bool is_pair = !is_keyword(md_words_peek(words));
  if (is_pair) YOKE_TRY(take_name(simulation, words, false, series.names[1]));
  *(is_pair ? &schedule->pair : &schedule->numbered) = series;
  return md_restart_take_keywords(words);
}

int64_t md_restart_next_step(const md_simulation *simulation) {
  const md_restart_series *numbered = &simulation->script->restarts.numbered,
                          *pair = &simulation->script->restarts.pair;
  return md_earlier(is_set(numbered) ? numbered->next_step : INT64_MAX,
                    is_set(pair) ? pair->next_step : INT64_MAX);
}

static yoke_status find_next_step(md_simulation *simulation, const md_words *words,
                                  md_restart_series *series) {
  const int64_t step = simulation->model.step;
  if (series->every) {
    series->next_step = step - step % series->every + series->every;
    return YOKE_OK;
  }
  double next = 0;
  YOKE_TRY(md_variable_value(simulation, words, series->variable + strlen("v_"), &next));
  if (!(next >= (double)step + 1))
    return md_refuse(words, "%s gives %.15g as the next step for a restart file, at step %" PRId64,
                     series->variable, next, step);
  series->next_step = next < (double)MD_LAST_STEP ? (int64_t)next : INT64_MAX;
  return YOKE_OK;
}

// As in LAMMPS, a run's first step has no file.
static yoke_status follow(md_simulation *simulation, const md_words *words,
                          md_restart_series *series) {
  md_script *script = simulation->script;
  const int64_t step = simulation->model.step;
  if (!is_set(series)) return YOKE_OK;
  if (step == script->run.first) return find_next_step(simulation, words, series);
  if (step < series->next_step) return YOKE_OK;
  char path[PATH_MAX];
  YOKE_TRY(md_script_numbered_path(simulation, words, series->names[series->turn], path));
  YOKE_TIMED(simulation->stage, "restart", md_restart_write(simulation, path));
  if (*series->names[1]) series->turn = !series->turn;
  script->checkpoints.is_wished = true;
  return find_next_step(simulation, words, series);
}

yoke_status md_restart_write_due(md_simulation *simulation, const md_words *words) {
  YOKE_TRY(follow(simulation, words, &simulation->script->restarts.numbered));
  return follow(simulation, words, &simulation->script->restarts.pair);
}

yoke_status md_restart_schedule_keep(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  static const md_member SERIES[] = {
      MD_MEMBER(md_restart_series, every),     MD_MEMBER(md_restart_series, variable),
      MD_MEMBER(md_restart_series, next_step), MD_MEMBER_AS(md_restart_series, names, YOKE_BYTE),
      MD_MEMBER(md_restart_series, turn),      {0}};
  static const md_member SCHEDULE[] = {MD_INNER_MEMBER(md_restart_schedule, numbered, SERIES),
                                       MD_INNER_MEMBER(md_restart_schedule, pair, SERIES),
                                       {0}};
  return md_keep_struct(simulation->stage, checkpoint, "restart", SCHEDULE,
                        &simulation->script->restarts);
}
