// Finds each command and executes it, in a rehearsal or for real.
#include "balance/balance.h"
#include "bonded/bonded.h"
#include "instances/kspace.h"
#include "molecules/molecules.h"
#include "output/output.h"
#include "rerun/rerun.h"
#include "restart/restart.h"
#include "script/list.h"
#include "script/state.h"
#include "script/syntax.h"
#include "system/system.h"

enum { MAX_DEPTH = 64 };

static const md_command *const TABLES[] = {
    md_bonded_commands,   md_file_commands,    md_instance_commands, md_log_commands,
    md_output_commands,   md_pair_commands,    md_run_commands,      md_setting_commands,
    md_system_commands,   md_thermo_commands,  md_tuning_commands,   md_variable_commands,
    md_flow_commands,     md_restart_commands, md_rerun_commands,    md_minimise_commands,
    md_molecule_commands, md_kspace_commands,  md_balance_commands,  NULL,
};

// Only so that the message can tell them from typing errors. Blanks surround each name.
static const char OTHER_LAMMPS_COMMANDS[] =
    " angle_write bond_write create_bonds "
    "delete_bonds dihedral_write dynamical_matrix geturl "
    "group2ndx hyper kim labelmap mdi "
    "ndx2group neb pair_write partition plugin prd python read_dump reset_atoms "
    "tad temper third_order write_coeff ";

static bool is_other_lammps_command(const char *name) {
  char padded[64];
  snprintf(padded, sizeof padded, " %s ", name);
  return strstr(OTHER_LAMMPS_COMMANDS, padded) != NULL;
}

static const md_command *command_named(const char *name) {
  for (int k = 0; TABLES[k]; k++)
    for (const md_command *command = TABLES[k]; command->name; command++)
      if (!strcmp(name, command->name)) return command;
  return NULL;
}

bool md_script_has_command(const char *name) { return command_named(name) != NULL; }

static yoke_status find_command(md_words *words, const md_command **found) {
  const char *name = words->words[0], *nearest = NULL;
  *found = command_named(name);
  if (*found) return YOKE_OK;
  for (int k = 0; TABLES[k]; k++)
    for (const md_command *command = TABLES[k]; command->name; command++)
      nearest = yoke_spelling_nearer(name, nearest, command->name);
  words->unknown_name = true;
  return md_refuse(words, "%s; the nearest supported name is '%s'",
                   is_other_lammps_command(name) ? "yoke does not support this LAMMPS command"
                                                 : "unknown command",
                   nearest);
}

static void drop_style_suffix(md_words *words) {
  static const struct {
    const char *command;
    int word;
  } styles[] = {{"atom_style", 1}, {"pair_style", 1}, {"run_style", 1}, {"min_style", 1},
                {"region", 2},     {"fix", 3},        {"compute", 3}};
  for (int k = 0; k < YOKE_COUNT(styles); k++) {
    if (strcmp(words->words[0], styles[k].command) != 0 || words->count <= styles[k].word) continue;
    md_syntax_drop_suffix(words->words[styles[k].word]);
  }
}

static bool steers(const md_command *command) {
  const md_command *flow = md_flow_commands;
  while (flow->name && flow != command) flow++;
  return flow == command;
}

// These leave the system, the model and the engine as they are.
static bool only_reports(const md_command *command) {
  return !strcmp(command->name, "print") || !strcmp(command->name, "variable");
}

// As in "in.melt:12: ".
static bool names_a_line(const char *message) {
  for (const char *colon = message; (colon = strchr(colon, ':')); colon++) {
    const size_t digits = strspn(colon + 1, "0123456789");
    if (digits && colon[1 + digits] == ':') return true;
  }
  return false;
}

static yoke_status dispatch(md_simulation *simulation, md_words *words) {
  md_script *script = simulation->script;
  const md_command *command = NULL;
  YOKE_TRY(find_command(words, &command));
  drop_style_suffix(words);
  words->next = 1;

  const bool timed = !simulation->rehearsal && !steers(command);
  if (timed) yoke_region_begin(simulation->stage, command->name);
  const yoke_status status = command->execute(simulation, words);
  if (timed) yoke_region_end(simulation->stage);
  // The engine knows no script, and md's own computes stand in no line of it.
  if (status == YOKE_BAD_INPUT && !names_a_line(yoke_stage_error(words->stage)))
    return md_refuse(words, "%s", yoke_stage_error(words->stage));
  YOKE_TRY(status);

  if (md_words_left(words)) {
    words->unknown_name = !script->used_stand_in; // a command that awaits a file stops early
    return md_refuse(words, "'%s' is not supported here, after '%s'", md_words_peek(words),
                     words->words[words->next - 1]);
  }
  if (steers(command)) return YOKE_OK;
  script->in_doubt |= script->flow.guesses && strcmp(command->name, "print") != 0;
  if (strcmp(command->name, "print") != 0) md_instances_forget(simulation);
  if (only_reports(command)) return YOKE_OK;
  script->flow.effort += 10;
  script->in_doubt |= script->used_stand_in;
  script->run.resumable = command == md_run_commands;
  return YOKE_OK;
}

yoke_status md_script_perform(md_simulation *simulation, md_level level) {
  md_flow *flow = &simulation->script->flow;
  md_words words = {.stage = simulation->stage, .file = level.file, .line = level.line};
  const size_t bytes = strlen(level.text) + 1;
  char *texts = yoke_stage_allocate(simulation->stage, 2, bytes); // one whole, one to be cut
  if (!texts) return YOKE_FAILED;
  level.text = memcpy(texts, level.text, bytes);
  level.outer = flow->level;
  yoke_status status = md_syntax_split(&words, memcpy(texts + bytes, texts, bytes));
  if (status == YOKE_OK && words.count > 0) {
    simulation->script->checkpoints.journal.digest = 0;
    flow->level = &level;
    flow->depth++;
    status = dispatch(simulation, &words);
    flow->depth--;
    flow->level = level.outer;
    if (status == YOKE_OK) status = md_journal_note(simulation, &words, level.text);
  }
  if (simulation->rehearsal) status = md_faults_judge(simulation, &words, status);
  free(words.words);
  free(texts);
  return status;
}

// `typed` is changed. Free `substituted` in any case.
static yoke_status substitute(md_simulation *simulation, md_words *words, char *typed,
                              char **substituted) {
  md_log_echo(simulation, typed);
  md_syntax_strip_comment(typed);
  YOKE_TRY(md_syntax_substitute(simulation, words, typed, substituted));
  if (strcmp(typed, *substituted) != 0) md_log_echo(simulation, *substituted);
  return YOKE_OK;
}

yoke_status md_script_execute(md_simulation *simulation, const char *file, int line,
                              const char *text) {
  md_script *script = simulation->script;
  md_words place = {.stage = simulation->stage, .file = file, .line = line};
  if (script->flow.leaving) return YOKE_OK;
  if (script->flow.depth == MAX_DEPTH)
    return md_refuse(&place, "files and commands are nested more than %d deep", MAX_DEPTH);
  char *typed = md_text_copy(simulation->stage, text), *substituted = NULL;
  if (!typed) return YOKE_FAILED;
  script->used_stand_in = false;
  script->flow.effort++;

  if (!simulation->rehearsal) yoke_region_begin(simulation->stage, "read commands");
  yoke_status status = substitute(simulation, &place, typed, &substituted);
  if (!simulation->rehearsal) yoke_region_end(simulation->stage);
  if (status == YOKE_OK)
    status =
        md_script_perform(simulation, (md_level){.file = file, .line = line, .text = substituted});
  else if (simulation->rehearsal)
    status = md_faults_judge(simulation, &place, status);
  free(substituted);
  free(typed);
  return status;
}

static yoke_status begin(md_simulation *simulation) {
  md_script *script = simulation->script;
  const md_job *job = script->job;
  snprintf(script->directory, sizeof script->directory, "%s", job->directory);
  YOKE_TRY(md_log_begin(simulation));
  YOKE_TRY(md_simulation_begin(simulation));
  YOKE_TRY(md_output_create(simulation, job->trajectory_every));
  return simulation->resuming ? YOKE_OK : md_variables_preset(simulation);
}

static yoke_status end(md_simulation *simulation) {
  YOKE_TRY(md_output_finish(simulation));
  return md_log_end(simulation);
}

static yoke_status rehearse(md_simulation *simulation) {
  YOKE_TRY(begin(simulation));
  const yoke_status status = md_flow_follow(simulation);
  simulation->script->job->promises.incomplete = simulation->script->in_doubt;
  simulation->script->job->units = simulation->model.units;
  return md_faults_report(simulation, status);
}

static yoke_status perform(md_simulation *simulation) {
  YOKE_TIMED(simulation->stage, "open files", begin(simulation));
  if (simulation->resuming)
    YOKE_TIMED(simulation->stage, "resume", md_resume_definitions(simulation));
  YOKE_TRY(md_flow_follow(simulation));
  YOKE_TIMED(simulation->stage, "close files", end(simulation));
  return simulation->script->flow.quit_status ? YOKE_FAILED : YOKE_OK;
}

static yoke_status interpret(md_job *job, bool rehearsal) {
  md_script script = {.job = job};
  md_simulation simulation = {.stage = job->stage,
                              .comm = yoke_stage_comm(job->stage),
                              .rehearsal = rehearsal,
                              .resuming = !rehearsal && job->checkpoint,
                              .atoms = rehearsal ? NULL : job->atoms,
                              .engine = rehearsal ? NULL : job->engine,
                              .script = &script};
  job->running = &simulation;
  const yoke_status status = rehearsal ? rehearse(&simulation) : perform(&simulation);
  job->running = NULL;
  job->ends_in_minimisation = script.run.has_minimised && !(rehearsal && script.in_doubt);
  md_log_close(&simulation, status);
  md_output_destroy(&simulation);
  md_simulation_end(&simulation);
  md_variables_free(&script.variables);
  md_flow_free(&script.flow);
  free(script.store_paths);
  return status;
}

yoke_status md_job_rehearse(md_job *job) {
  md_promises_free(&job->promises);
  return interpret(job, true);
}

// By default a minimisation keeps its sites elsewhere, in another precision than that of the runs.
static yoke_status require_sites_for_later_stages(const md_job *job) {
  const char *reader = yoke_stage_reader(job->stage, "site", YOKE_READ_AFTERWARDS);
  if (!reader || !job->ends_in_minimisation ||
      yoke_stage_precision(job->stage) != YOKE_PRECISION_DEFAULT)
    return YOKE_OK;
  return yoke_stage_fail(job->stage, YOKE_BAD_INPUT,
                         "%s: %s reads the atoms' neighbours, which a minimisation does not leave "
                         "behind; end the script with 'run 0'",
                         yoke_option_text(job->stage, "script"), reader);
}

yoke_status md_job_execute(md_job *job) {
  // The files of earlier stages exist by now, so what depends on them can be checked too.
  if (job->promises.earlier) {
    job->promises.earlier = NULL;
    YOKE_TIMED(job->stage, "rehearse", md_job_rehearse(job));
  }
  YOKE_TRY(require_sites_for_later_stages(job));
  YOKE_TRY(interpret(job, false));
  return require_sites_for_later_stages(job);
}
