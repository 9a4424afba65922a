// The stage's options, and the flags of LAMMPS' command line among them.
#include "script/job.h"

#include "script/list.h"

static const char PROMISES[] = "md promises";

const char *const md_echo_names[] = {"none", "screen", "log", "both", NULL};

typedef enum flag_kind { VARIABLE, LOG, SCREEN, ECHO, TUNING } flag_kind;

static const struct flag {
  const char *name, *short_name;
  flag_kind kind;
  int values;
  bool open_ended; // more values may follow, up to the next flag
} FLAGS[] = {
    {"-var", "-v", VARIABLE, 2, true},    {"-log", "-l", LOG, 1, false},
    {"-screen", "-sc", SCREEN, 1, false}, {"-echo", "-e", ECHO, 1, false},
    {"-suffix", "-sf", TUNING, 1, true},  {"-package", "-pk", TUNING, 1, true},
    {"-kokkos", "-k", TUNING, 1, true},   {"-cite", "-c", TUNING, 1, false},
    {"-nocite", "-nc", TUNING, 0, false}, {"-nonbuf", "-nb", TUNING, 0, false},
};

static yoke_status add_preset(md_job *job, md_preset preset) {
  for (int k = preset.first; k < preset.first + preset.count; k++) {
    const yoke_value *value = yoke_value_item(preset.list, k);
    if (!yoke_value_text(value))
      return yoke_stage_fail(job->stage, YOKE_BAD_INPUT,
                             "%s: the variable '%s' needs one value, not a list or a map",
                             yoke_value_origin(value), preset.name);
  }
  md_preset *grown = md_list_grow(job->stage, job->presets, job->preset_count, sizeof *grown);
  if (!grown) return YOKE_FAILED;
  job->presets = grown;
  grown[job->preset_count++] = preset;
  return YOKE_OK;
}

static const char *word_at(const yoke_value *list, int index) {
  const char *text = yoke_value_text(yoke_value_item(list, index));
  return text ? text : "";
}

// A negative number is a value.
static bool is_flag(const char *word) {
  return word[0] == '-' && !isdigit((unsigned char)word[1]) && word[1] != '.';
}

static yoke_status find_flag(const md_job *job, const yoke_value *list, int at,
                             const struct flag **flag) {
  const char *word = word_at(list, at), *nearest = NULL;
  for (*flag = FLAGS; *flag < FLAGS + YOKE_COUNT(FLAGS); ++*flag) {
    if (!strcmp(word, (*flag)->name) || !strcmp(word, (*flag)->short_name)) return YOKE_OK;
    nearest = yoke_spelling_nearer(word, nearest, (*flag)->name);
  }
  return yoke_stage_fail(job->stage, YOKE_BAD_INPUT,
                         "%s: '%s' is neither an option of yoke nor a LAMMPS flag that md "
                         "supports; the nearest flag is '%s'",
                         yoke_value_origin(yoke_value_item(list, at)), word, nearest);
}

static yoke_status set_echo(md_job *job, const yoke_value *list, int at) {
  for (job->echo = 0; md_echo_names[job->echo]; job->echo++)
    if (!strcmp(word_at(list, at), md_echo_names[job->echo])) return YOKE_OK;
  return yoke_stage_fail(job->stage, YOKE_BAD_INPUT,
                         "%s: -echo takes none, screen, log or both, not '%s'",
                         yoke_value_origin(yoke_value_item(list, at)), word_at(list, at));
}

static yoke_status read_flags(md_job *job, const yoke_value *list) {
  const int count = list ? yoke_value_count(list) : 0;
  for (int at = 0; at < count;) {
    const struct flag *flag = NULL;
    YOKE_TRY(find_flag(job, list, at++, &flag));
    if (at + flag->values > count)
      return yoke_stage_fail(job->stage, YOKE_BAD_INPUT, "%s: %s needs %s", yoke_value_origin(list),
                             word_at(list, at - 1),
                             flag->kind == VARIABLE ? "a name and a value" : "a value");
    int end = at + flag->values;
    while (flag->open_ended && end < count && !is_flag(word_at(list, end))) end++;
    switch (flag->kind) {
    case VARIABLE:
      YOKE_TRY(add_preset(job, (md_preset){word_at(list, at), list, at + 1, end - at - 1}));
      break;
    case LOG: job->log = word_at(list, at); break;
    case SCREEN: job->screen = word_at(list, at); break;
    case ECHO: YOKE_TRY(set_echo(job, list, at)); break;
    case TUNING: break;
    }
    at = end;
  }
  return YOKE_OK;
}

yoke_status md_job_read(md_job *job, yoke_stage *stage) {
  *job = (md_job){
      .stage = stage,
      .directory = yoke_option_text(stage, "directory"),
      .log = "log.lammps",
      .echo = MD_ECHO_LOG,
      .trajectory_every = yoke_option_integer(stage, "trajectory"),
      .promises.earlier = yoke_stage_interface(stage, PROMISES, 1),
  };
  YOKE_TRY(yoke_stage_offer(stage, PROMISES, 1, &job->promises));
  // The first definition of an index variable holds, so flags win over the map.
  YOKE_TRY(read_flags(job, yoke_stage_option(stage, "arguments")));
  const yoke_value *map = yoke_stage_option(stage, "variables");
  for (int k = 0; map && k < yoke_value_count(map); k++)
    YOKE_TRY(add_preset(job, (md_preset){yoke_value_key(map, k), map, k, 1}));
  const char *script = yoke_option_text(stage, "script");
  return md_source_read(&job->source, stage, script, (md_script_size){0});
}

void md_job_free(md_job *job) {
  md_source_free(&job->source);
  free(job->presets);
  md_published_free(&job->published);
  md_promises_free(&job->promises);
  md_appended_files_free(&job->appended);
}

static bool has_ending(const char *name, const char *const *endings) {
  const char *dot = strrchr(name, '.');
  for (; dot && *endings; endings++)
    if (!strcmp(dot + 1, *endings)) return true;
  return false;
}

static bool starts_with_word(const char *text, const char *word) {
  return strcspn(text, " \t\r\n#") == strlen(word) && !strncmp(text, word, strlen(word));
}

static bool starts_with_command(const char *line) {
  static const char *const telling[] = {"atom_style", "boundary",   "lattice",   "read_data",
                                        "create_box", "pair_style", "dimension", "read_restart"};
  line += strspn(line, " \t\xEF\xBB\xBF");
  for (int k = 0; k < YOKE_COUNT(telling); k++)
    if (starts_with_word(line, telling[k])) return true;
  // Other programs' inputs have `units` too.
  if (!starts_with_word(line, "units")) return false;
  line += strlen("units");
  for (const md_units *units = md_unit_systems; units->name; units++)
    if (starts_with_word(line + strspn(line, " \t"), units->name)) return true;
  return false;
}

bool md_job_claims(const char *path, const char *head) {
  const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
  // A log echoes a script's commands, and running log.lammps would overwrite it.
  if (!strncmp(head, "LAMMPS ", strlen("LAMMPS "))) return false;
  if (has_ending(name, (const char *const[]){"yaml", "yml", "h5", "data", NULL})) return false;
  if (has_ending(name, (const char *const[]){"in", "lmp", "lammps", NULL})) return true;
  if (!strncmp(name, "in.", strlen("in."))) return true;
  for (const char *line = head; line; line = strchr(line, '\n')) {
    line += *line == '\n';
    if (starts_with_command(line)) return true;
  }
  return false;
}
