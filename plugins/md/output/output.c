// The list of dumps, their commands, and what is due when.
#include "output/output.h"

#include "checkpoint/members.h"
#include "output/dump.h"
#include "output/trajectory.h"
#include "script/script.h"

#include <inttypes.h>

typedef struct md_output {
  md_dump *dumps;
  md_trajectory trajectory;
  int64_t trajectory_every, last_frame; // the frame's step as the trajectory counts; at first -1
  // Where the latest run, or reset_timestep, has left the clock.
  int64_t step;
  double time;
  bool frames_demanded;
  const md_words *run; // the command in hand, for messages
} md_output;

yoke_status md_output_create(md_simulation *simulation, int64_t trajectory_every) {
  simulation->output = yoke_stage_allocate(simulation->stage, 1, sizeof(md_output));
  if (!simulation->output) return YOKE_FAILED;
  *simulation->output = (md_output){.trajectory_every = trajectory_every, .last_frame = -1};
  return YOKE_OK;
}

static void remove_dump(md_dump **link) {
  md_dump *dump = *link;
  *link = dump->next;
  md_text_file_abandon(dump->file);
  free(dump);
}

yoke_status md_output_finish(md_simulation *simulation) {
  for (md_dump *dump = simulation->output->dumps; dump; dump = dump->next)
    YOKE_TRY(md_dump_close(dump));
  return YOKE_OK;
}

yoke_status md_output_clear(md_simulation *simulation) {
  md_output *output = simulation->output;
  YOKE_TRY(md_output_finish(simulation));
  while (output->dumps) remove_dump(&output->dumps);
  *output = (md_output){.trajectory.parts = output->trajectory.parts,
                        .trajectory_every = output->trajectory_every,
                        .last_frame = -1};
  return YOKE_OK;
}

void md_output_destroy(md_simulation *simulation) {
  if (!simulation->output) return;
  while (simulation->output->dumps) remove_dump(&simulation->output->dumps);
  free(simulation->output);
  simulation->output = NULL;
}

const char *md_output_dump_of_group(const md_simulation *simulation, uint32_t group) {
  for (const md_dump *dump = simulation->output->dumps; dump; dump = dump->next)
    if (dump->group == group) return dump->id;
  return NULL;
}

// The link that points to the dump, or else the one at the end of the list.
static md_dump **find_dump(md_output *output, const char *id) {
  md_dump **link = &output->dumps;
  while (*link && strcmp((*link)->id, id) != 0) link = &(*link)->next;
  return link;
}

bool md_output_has_dump(const md_simulation *simulation, const char *id) {
  return *find_dump(simulation->output, id) != NULL;
}

static yoke_status take_dump(md_output *output, md_words *words, md_dump ***link) {
  const char *id = NULL, *nearest = NULL;
  YOKE_TRY(md_words_text(words, "dump ID", &id));
  *link = find_dump(output, id);
  if (**link) return YOKE_OK;
  for (const md_dump *dump = output->dumps; dump; dump = dump->next)
    nearest = yoke_spelling_nearer(id, nearest, dump->id);
  if (nearest) return md_refuse(words, "there is no dump '%s'; did you mean '%s'?", id, nearest);
  return md_refuse(words, "there is no dump '%s'; define it first", id);
}

static yoke_status define_dump(md_dump *dump, md_simulation *simulation, md_words *words) {
  YOKE_TRY(md_dump_take_name(words, "dump ID", dump->id, sizeof dump->id));
  if (*find_dump(simulation->output, dump->id))
    return md_refuse(words, "there is a dump '%s' already; undump it first", dump->id);
  YOKE_TRY(md_dump_parse(dump, simulation, words, true));
  for (const md_dump *other = simulation->output->dumps; other; other = other->next)
    if (!strcmp(other->path, dump->path) && strncmp(dump->path, "/dev/", 5) != 0)
      return md_refuse(words, "the dump '%s' writes to %s already", other->id, dump->path);
  return YOKE_OK;
}

static yoke_status execute_dump(md_simulation *simulation, md_words *words) {
  md_dump *dump = yoke_stage_allocate(simulation->stage, 1, sizeof *dump);
  if (!dump) return YOKE_FAILED;
  const yoke_status status = define_dump(dump, simulation, words);
  if (status == YOKE_OK)
    *find_dump(simulation->output, dump->id) = dump;
  else
    free(dump);
  return status;
}

static yoke_status execute_dump_modify(md_simulation *simulation, md_words *words) {
  md_dump **link = NULL;
  YOKE_TRY(take_dump(simulation->output, words, &link));
  return md_dump_modify(*link, simulation, words);
}

static yoke_status execute_undump(md_simulation *simulation, md_words *words) {
  md_dump **link = NULL;
  YOKE_TRY(take_dump(simulation->output, words, &link));
  YOKE_TRY(md_dump_close(*link));
  remove_dump(link);
  return YOKE_OK;
}

static yoke_status write_once(md_dump *dump, md_simulation *simulation, md_words *words) {
  YOKE_TRY(md_dump_parse(dump, simulation, words, false));
  if (md_words_accept(words, "modify") && md_words_left(words))
    YOKE_TRY(md_dump_modify(dump, simulation, words));
  YOKE_TRY(md_dump_prepare(dump, simulation, words));
  if (!simulation->rehearsal && simulation->model.step >= dump->delay)
    YOKE_TRY(md_dump_write_frame(dump, simulation, words, simulation->output->time));
  return md_dump_close(dump);
}

static yoke_status execute_write_dump(md_simulation *simulation, md_words *words) {
  md_dump *dump = yoke_stage_allocate(simulation->stage, 1, sizeof *dump);
  if (!dump) return YOKE_FAILED;
  const yoke_status status = write_once(dump, simulation, words);
  remove_dump(&dump);
  return status;
}

const md_command md_output_commands[] = {{"dump", execute_dump},
                                         {"dump_modify", execute_dump_modify},
                                         {"undump", execute_undump},
                                         {"write_dump", execute_write_dump},
                                         {0}};

static yoke_status ask_variable(md_dump *dump, md_simulation *simulation) {
  const md_words *run = simulation->output->run;
  double next = 0;
  YOKE_TRY(md_variable_value(simulation, run, dump->every_variable + strlen("v_"), &next));
  dump->next_step = next >= 0x1p63 ? INT64_MAX : next > 0 ? (int64_t)next : 0;
  if (dump->next_step > simulation->model.step) return YOKE_OK;
  return md_refuse(run,
                   "at step %" PRId64 ", %s gives %g as the next step of the dump '%s'; it "
                   "must give a later one",
                   simulation->model.step, dump->every_variable, next, dump->id);
}

yoke_status md_output_begin_run(md_simulation *simulation, const md_words *words) {
  simulation->output->run = words;
  for (md_dump *dump = simulation->output->dumps; dump; dump = dump->next) {
    YOKE_TRY(md_dump_prepare(dump, simulation, words));
    if (dump->every_variable[0]) YOKE_TRY(ask_variable(dump, simulation));
  }
  return YOKE_OK;
}

static int64_t multiple_after(int64_t step, int64_t every) {
  const int64_t before = step - step % every;
  return before > INT64_MAX - every ? INT64_MAX : before + every;
}

static int64_t step_after(const md_dump *dump, int64_t step) {
  return dump->every_variable[0] ? dump->next_step : multiple_after(step, dump->every);
}

int64_t md_output_next_step(const md_simulation *simulation) {
  const md_output *output = simulation->output;
  const int64_t step = simulation->model.step;
  int64_t next =
      output->trajectory_every ? multiple_after(step, output->trajectory_every) : INT64_MAX;
  for (const md_dump *dump = output->dumps; dump; dump = dump->next)
    if (step_after(dump, step) < next) next = step_after(dump, step);
  return next;
}

static bool is_due(const md_dump *dump, int64_t step) {
  if (dump->first && dump->last_step < 0) return true;
  if (step == dump->last_step) return false;
  return dump->every_variable[0] ? step == dump->next_step : step % dump->every == 0;
}

void md_output_rehearse_run(md_simulation *simulation, int64_t last) {
  const int64_t step = simulation->model.step;
  for (md_dump *dump = simulation->output->dumps; dump; dump = dump->next)
    if (is_due(dump, step) || step_after(dump, step) <= last) dump->last_step = step;
}

void md_output_demand_frames(md_simulation *simulation) {
  simulation->output->frames_demanded = true;
}

yoke_status md_output_write(md_simulation *simulation, double time) {
  md_output *output = simulation->output;
  const int64_t step = output->step = simulation->model.step;
  const bool demanded = output->frames_demanded;
  output->frames_demanded = false;
  // The clock goes back after a minimisation; the trajectory's must not.
  if (output->last_frame >= 0 && time < output->time)
    output->trajectory.time_offset += output->time - time;
  output->time = time;
  for (md_dump *dump = output->dumps; dump; dump = dump->next) {
    if (!demanded && !is_due(dump, step)) continue;
    dump->last_step = step;
    if (step >= dump->delay)
      YOKE_TIMED(simulation->stage, "dump",
                 md_dump_write_frame(dump, simulation, output->run, time));
    if (dump->every_variable[0] && step == dump->next_step)
      YOKE_TRY(ask_variable(dump, simulation));
  }
  const int64_t frame = step + output->trajectory.step_offset;
  if (!output->trajectory_every || step % output->trajectory_every || frame == output->last_frame)
    return YOKE_OK;
  output->last_frame = frame;
  YOKE_TIMED(simulation->stage, "trajectory",
             md_trajectory_write_frame(&output->trajectory, simulation, time));
  return YOKE_OK;
}

yoke_status md_output_keep(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  static const md_member MEMBERS[] = {MD_MEMBER(md_output, last_frame),
                                      MD_MEMBER(md_output, step),
                                      MD_MEMBER(md_output, time),
                                      MD_MEMBER(md_output, trajectory.parts),
                                      MD_MEMBER(md_output, trajectory.atoms),
                                      MD_MEMBER(md_output, trajectory.step_offset),
                                      MD_MEMBER(md_output, trajectory.time_offset),
                                      {0}};
  md_output *output = simulation->output;
  YOKE_TRY(md_keep_struct(simulation->stage, checkpoint, "output", MEMBERS, output));
  if (simulation->resuming && output->trajectory.atoms)
    YOKE_TRY(md_trajectory_open_part(&output->trajectory, simulation));
  int index = 0;
  for (md_dump *dump = output->dumps; dump; dump = dump->next) {
    char name[32];
    yoke_checkpoint *group = NULL;
    snprintf(name, sizeof name, "dumps/%d", index++);
    YOKE_TRY(yoke_checkpoint_group(checkpoint, name, &group));
    YOKE_TRY(md_dump_keep(dump, simulation, group));
  }
  return YOKE_OK;
}

yoke_status md_output_reset_step(md_simulation *simulation, const md_words *words, double time) {
  md_output *output = simulation->output;
  for (const md_dump *dump = output->dumps; dump; dump = dump->next)
    if (dump->last_step >= 0 && !dump->star)
      return md_refuse(words, "the dump '%s' has frames with the old steps; undump it first",
                       dump->id);
  if (output->last_frame >= 0 && simulation->model.step < output->step)
    output->trajectory.step_offset += output->step - simulation->model.step;
  if (output->last_frame >= 0 && time < output->time)
    output->trajectory.time_offset += output->time - time;
  output->step = simulation->model.step;
  output->time = time;
  return YOKE_OK;
}
