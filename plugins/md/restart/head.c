#include "bonded/bonded.h"
#include "instances/instances.h"
#include "output/output.h"
#include "restart/restart.h"
#include "restart/rows.h"
#include "script/list.h"
#include "script/state.h"
#include "system/system.h"

const md_command md_restart_commands[] = {{"read_restart", md_command_read_restart},
                                          {"restart", md_command_restart},
                                          {"write_restart", md_command_write_restart},
                                          {0}};

yoke_status md_restart_take_name(md_words *words, char name[PATH_MAX]) {
  const char *word = NULL;
  YOKE_TRY(md_words_text(words, "the file", &word));
  const int before = (int)strcspn(word, "%");
  const bool has_parts = word[before] != '\0';
  const int length = snprintf(name, PATH_MAX, "%.*s%s%s", before, word, has_parts ? "base" : "",
                              word + before + has_parts);
  return length < PATH_MAX ? YOKE_OK : md_refuse(words, "the file name is too long");
}

yoke_status md_restart_take_keywords(md_words *words) {
  while (md_words_left(words)) {
    YOKE_TRY(md_words_choice(words, "keyword", MD_CHOICES("fileper", "nfile"), &(int){0}));
    YOKE_TRY(md_words_integer(words, "the count", 1, INT32_MAX, &(int64_t){0}));
  }
  return YOKE_OK;
}

static void write_fixes(const md_simulation *simulation, FILE *stream) {
  const md_instance *fix = NULL;
  for (int index = 0; (fix = md_instance_at(simulation, MD_FIX, index)); index++) {
    if (fix->kept_count == 0) continue;
    fprintf(stream, "%s %s", fix->id, fix->style->name);
    for (int k = 0; k < fix->kept_count; k++) fprintf(stream, " %.17g", fix->kept[k]);
    fputc('\n', stream);
  }
}

static void write_kept_paths(const md_simulation *simulation, FILE *stream) {
  const md_instance *keeper = NULL;
  char path[MD_KEPT_PATH_BYTES];
  for (int index = 0; (keeper = md_restart_keeper_at(simulation, index)); index++) {
    md_restart_kept_path(keeper, path);
    fprintf(stream, "%s\n", path);
  }
}

// What follows "ID STYLE" on the fix's line, or NULL.
static const char *find_numbers(const char *lines, const md_instance *fix) {
  char start[256];
  const int length = snprintf(start, sizeof start, "%s %s ", fix->id, fix->style->name);
  for (const char *line = lines; line; line = strchr(line, '\n')) {
    line += *line == '\n';
    if (!strncmp(line, start, length)) return line + length - 1;
  }
  return NULL;
}

void md_restart_resume(md_instance *fix) {
  md_simulation *simulation = md_simulation_of(fix);
  const md_script *script = simulation->script;
  const char *numbers = script->run.count ? NULL : find_numbers(script->restart_fixes, fix);
  if (!numbers) return;
  int count = 0;
  for (const char *at = numbers; *at && *at != '\n'; at++) count += *at == ' ';
  if (count != fix->kept_count) {
    md_warn(simulation, "fix %s starts afresh: it had other settings in the restart file", fix->id);
    return;
  }
  for (int k = 0; k < count; k++) fix->kept[k] = strtod(numbers, (char **)&numbers);
  md_log(simulation, "Resetting global fix info from restart file:\n  fix style: %s, fix ID: %s\n",
         fix->style->name, fix->id);
}

yoke_status md_restart_head_take(md_simulation *simulation, md_restart_head **head) {
  const md_model *model = &simulation->model;
  md_restart_head fixed = {.units = model->units,
                           .box = model->box,
                           .types = model->types,
                           .topology = model->topology,
                           .step = model->step,
                           .time = md_run_time(simulation),
                           .timestep = model->timestep};
  memcpy(fixed.masses, model->masses, sizeof fixed.masses);
  char *block = NULL;
  size_t bytes = 0;
  FILE *stream = open_memstream(&block, &bytes);
  if (!stream) return yoke_stage_fail(simulation->stage, YOKE_FAILED, "out of host memory");
  fwrite(&fixed, sizeof fixed, 1, stream);
  for (int bit = 0; bit < MD_MAX_GROUPS; bit++) {
    const char *name = md_system_group_name(simulation->system, 1U << bit);
    fprintf(stream, "%s\n", name ? name : "");
  }
  fputc('\0', stream);
  md_pair_write_commands(simulation, stream);
  md_bonded_write_commands(simulation, stream);
  fputc('\0', stream);
  write_fixes(simulation, stream);
  fputc('\0', stream);
  write_kept_paths(simulation, stream);
  const bool whole = !ferror(stream);
  if (fclose(stream) != 0 || !whole) {
    free(block);
    return yoke_stage_fail(simulation->stage, YOKE_FAILED, "out of host memory");
  }
  *head = (md_restart_head *)block;
  return YOKE_OK;
}

static yoke_status name_groups(md_simulation *simulation, char *lines) {
  for (int bit = 0; bit < MD_MAX_GROUPS && lines; bit++) {
    const char *name = strsep(&lines, "\n");
    if (bit > 0 && *name) YOKE_TRY(md_system_name_group(simulation, 1U << bit, name));
  }
  return YOKE_OK;
}

static bool sets_style(const char *line) {
  static const char *const starts[] = {"pair_",           "bond_style ",     "bond_coeff ",
                                       "angle_style ",    "angle_coeff ",    "dihedral_style ",
                                       "dihedral_coeff ", "improper_style ", "improper_coeff "};
  for (int k = 0; k < YOKE_COUNT(starts); k++)
    if (!strncmp(line, starts[k], strlen(starts[k]))) return true;
  return false;
}

// A restart file is data, so it gets to execute nothing else.
static yoke_status restore_pairs(md_simulation *simulation, const md_words *words, char *lines) {
  md_logs *logs = &simulation->script->logs;
  const md_echo echo = logs->echo;
  logs->echo = MD_ECHO_NONE;
  yoke_status status = YOKE_OK;
  for (const char *line; status == YOKE_OK && (line = strsep(&lines, "\n")) && *line;)
    status = !sets_style(line)
                 ? md_refuse(words, "the file holds '%.60s' among its pair commands", line)
                 : md_script_execute(simulation, words->file, words->line, line);
  logs->echo = echo;
  return status;
}

// As in LAMMPS, the margin of shrink-wrapped faces is worked out anew.
static md_box restored_box(const md_box *stored) {
  md_box box = *stored, established = *stored;
  md_box_establish(&established);
  memcpy(box.margin, established.margin, sizeof box.margin);
  return box;
}

// As in LAMMPS, the dielectric constant is the script's.
static yoke_status restore_topology(md_simulation *simulation, const md_topology *stored) {
  md_topology *topology = &simulation->model.topology;
  const double dielectric = topology->dielectric;
  *topology = *stored;
  topology->dielectric = dielectric;
  return simulation->rehearsal ? YOKE_OK : md_atoms_equip(simulation->atoms, topology);
}

yoke_status md_restart_head_apply(md_simulation *simulation, const md_words *words,
                                  const md_restart_head *head) {
  md_model *model = &simulation->model;
  if (model->units != head->units) model->lists.skin = head->units->skin;
  model->units = head->units;
  model->box = restored_box(&head->box);
  model->types = head->types;
  memcpy(model->masses, head->masses, sizeof model->masses);
  YOKE_TRY(restore_topology(simulation, &head->topology));
  model->step = head->step;
  model->timestep = head->timestep;
  md_run_set_time(simulation, head->time);
  YOKE_TRY(md_output_reset_step(simulation, words, head->time));
  md_log_box(simulation, "  ");

  char *groups = md_text_copy(words->stage, md_restart_text_of(head, MD_GROUP_LINES));
  char *pairs = md_text_copy(words->stage, md_restart_text_of(head, MD_PAIR_LINES));
  char *fixes = md_text_copy(words->stage, md_restart_text_of(head, MD_FIX_LINES));
  simulation->script->restart_fixes = fixes;
  yoke_status status = groups && pairs && fixes ? name_groups(simulation, groups) : YOKE_FAILED;
  if (status == YOKE_OK) status = restore_pairs(simulation, words, pairs);
  free(groups);
  free(pairs);
  return status;
}
