// The variable command: a function for each style, which takes its arguments.
#include "script/formulas.h"
#include "script/list.h"
#include "script/state.h"
#include "script/syntax.h"

#include <inttypes.h>

enum { MAX_VARIABLES = 1000000, MAX_FILE_BYTES = 16 << 20 };

// With one partition, universe and uloop are index and loop.
enum { UNIVERSE = MD_VARIABLE_ATOM + 1, ULOOP, DELETE };
const char *const md_variable_style_names[] = {
    "index",    "loop",  "file",   "world", "string",   "getenv", "format", "timer",
    "internal", "equal", "vector", "atom",  "universe", "uloop",  "delete", NULL};

static yoke_status add_value(yoke_stage *stage, md_variable *variable, const char *value) {
  if (variable->text) variable->last += (int64_t)strlen(variable->text + variable->last) + 1;
  char *grown = realloc(variable->text, variable->last + strlen(value) + 1);
  if (!grown) return yoke_stage_fail(stage, YOKE_FAILED, "out of host memory");
  variable->text = grown;
  memcpy(grown + variable->last, value, strlen(value) + 1);
  return YOKE_OK;
}

static yoke_status take_one(md_simulation *simulation, md_words *words, md_variable *variable) {
  const char *value = NULL;
  YOKE_TRY(md_words_text(words, "the value", &value));
  return add_value(simulation->stage, variable, value);
}

static yoke_status take_index(md_simulation *simulation, md_words *words, md_variable *variable) {
  do YOKE_TRY(take_one(simulation, words, variable));
  while (md_words_left(words));
  return YOKE_OK;
}

static yoke_status take_world(md_simulation *simulation, md_words *words, md_variable *variable) {
  YOKE_TRY(take_one(simulation, words, variable));
  return md_words_left(words) ? md_refuse(words, "there is one world, so give one value") : YOKE_OK;
}

static yoke_status take_loop(md_simulation *simulation, md_words *words, md_variable *variable) {
  (void)simulation;
  variable->at = 1;
  YOKE_TRY(md_words_integer(words, "the count", 0, MD_LAST_STEP, &variable->last));
  if (md_words_left(words) && strcmp(md_words_peek(words), "pad") != 0) {
    variable->at = variable->last;
    YOKE_TRY(md_words_integer(words, "the last value", 0, MD_LAST_STEP, &variable->last));
  }
  if (variable->last < variable->at)
    return md_refuse(words, "a loop from %" PRId64 " to %" PRId64 " is empty", variable->at,
                     variable->last);
  if (md_words_accept(words, "pad"))
    variable->digits = snprintf(NULL, 0, "%" PRId64, variable->last);
  return YOKE_OK;
}

static yoke_status read_values(const md_words *words, md_lines *lines, md_variable *variable) {
  for (char *line = NULL;;) {
    YOKE_TRY(md_lines_next(lines, &line));
    if (!line) break;
    line += strspn(line, " \t");
    size_t length = strcspn(line, "#");
    while (length > 0 && isspace((unsigned char)line[length - 1])) length--;
    line[length] = '\0';
    if (length > 0) YOKE_TRY(add_value(words->stage, variable, line));
    if (variable->last > MAX_FILE_BYTES)
      return md_refuse(words, "%s is larger than %d MiB", lines->path, MAX_FILE_BYTES >> 20);
  }
  return variable->text ? YOKE_OK : md_refuse(words, "%s holds no value", lines->path);
}

static yoke_status take_file(md_simulation *simulation, md_words *words, md_variable *variable) {
  const char *name = NULL;
  char path[PATH_MAX];
  YOKE_TRY(md_words_text(words, "the file name", &name));
  YOKE_TRY(md_script_path(simulation, words, name, path));
  if (md_rehearsal_awaits(simulation, path)) return YOKE_OK;
  md_lines lines;
  yoke_status status = md_lines_open(&lines, simulation->stage, path);
  if (status == YOKE_BAD_INPUT) md_words_set_error(words, "%s", yoke_stage_error(words->stage));
  if (status == YOKE_OK) status = read_values(words, &lines, variable);
  md_lines_close(&lines);
  return status;
}

static yoke_status take_string(md_simulation *simulation, md_words *words, md_variable *variable) {
  const char *text = NULL;
  YOKE_TRY(md_words_text(words, "the value", &text));
  return md_syntax_substitute(simulation, words, text, &variable->text);
}

// All ranks take the first one's, or they might follow different branches.
static yoke_status take_getenv(md_simulation *simulation, md_words *words, md_variable *variable) {
  const char *name = NULL;
  YOKE_TRY(md_words_text(words, "the name in the environment", &name));
  const char *value = getenv(name);
  char text[MD_MAX_LINE_BYTES] = "";
  snprintf(text, sizeof text, "%s", value ? value : "");
  YOKE_TRY(yoke_comm_broadcast(simulation->comm, 0, text, sizeof text));
  return add_value(words->stage, variable, text);
}

static yoke_status take_format(md_simulation *simulation, md_words *words, md_variable *variable) {
  const char *format = NULL;
  YOKE_TRY(take_one(simulation, words, variable));
  YOKE_TRY(md_variable_require(simulation, words, variable->text, &(md_variable *){NULL}));
  YOKE_TRY(md_words_text(words, "the format", &format));
  return md_syntax_format(words, format, MD_REAL, &variable->format);
}

static yoke_status take_timer(md_simulation *simulation, md_words *words, md_variable *variable) {
  (void)words;
  if (simulation->rehearsal) return md_stand_in(simulation, &variable->number);
  variable->number = yoke_stage_seconds(simulation->stage);
  return yoke_comm_broadcast(simulation->comm, 0, &variable->number, sizeof variable->number);
}

static yoke_status take_number(md_simulation *simulation, md_words *words, md_variable *variable) {
  (void)simulation;
  return md_words_real(words, "the value", &variable->number);
}

// A formula may have blanks in it without quotes around it.
static yoke_status take_formula(md_simulation *simulation, md_words *words, md_variable *variable) {
  if (!md_words_left(words)) return md_refuse(words, "the formula is missing");
  YOKE_TRY(take_index(simulation, words, variable));
  for (; variable->last > 0; variable->last--)
    if (!variable->text[variable->last - 1]) variable->text[variable->last - 1] = ' ';
  if (!md_variable_has_formula(variable)) return YOKE_OK;
  return md_formula_parse(words, variable->text, &variable->formula);
}

static yoke_status (*const TAKE[])(md_simulation *, md_words *, md_variable *) = {
    [MD_VARIABLE_INDEX] = take_index,     [MD_VARIABLE_LOOP] = take_loop,
    [MD_VARIABLE_FILE] = take_file,       [MD_VARIABLE_WORLD] = take_world,
    [MD_VARIABLE_STRING] = take_string,   [MD_VARIABLE_GETENV] = take_getenv,
    [MD_VARIABLE_FORMAT] = take_format,   [MD_VARIABLE_TIMER] = take_timer,
    [MD_VARIABLE_INTERNAL] = take_number, [MD_VARIABLE_EQUAL] = take_formula,
    [MD_VARIABLE_VECTOR] = take_formula,  [MD_VARIABLE_ATOM] = take_formula,
};

static bool is_valid_name(const char *name) {
  const char *end = name;
  while (isalnum((unsigned char)*end) || *end == '_') end++;
  return end != name && !*end;
}

static yoke_status define(md_simulation *simulation, md_words *words, const char *name,
                          md_variable_style style) {
  const md_variable *old = md_variable_find(simulation, name);
  if (old && style <= MD_VARIABLE_WORLD) { // which is how -var overrides a script
    words->next = words->count;
    return YOKE_OK;
  }
  if (old && old->style != style)
    return md_refuse(words,
                     "'%s' already has the style %s; a variable that -var sets must be an "
                     "index variable, and any other must be deleted first",
                     name, md_variable_style_names[old->style]);
  if (!old && simulation->script->variables.count >= MAX_VARIABLES)
    return md_refuse(words, "there are %d variables already; delete some", MAX_VARIABLES);
  md_variable variable = {.style = style};
  const yoke_status status = TAKE[style](simulation, words, &variable);
  variable.holds_stand_in = simulation->script->used_stand_in || simulation->script->flow.guesses;
  if (status == YOKE_OK) return md_variable_put(simulation, name, &variable);
  md_variable_free(&variable);
  return status;
}

static yoke_status variable_command(md_simulation *simulation, md_words *words) {
  const char *name = NULL;
  int style = 0;
  YOKE_TRY(md_words_text(words, "the name", &name));
  YOKE_TRY(md_words_choice(words, "style", md_variable_style_names, &style));
  if (!is_valid_name(name))
    return md_refuse(words, "the name '%s' may hold only letters, digits and _", name);
  if (style == UNIVERSE) style = MD_VARIABLE_INDEX;
  if (style == ULOOP) style = MD_VARIABLE_LOOP;
  if (style != DELETE) return define(simulation, words, name, style);
  md_variable_delete(simulation, name);
  return YOKE_OK;
}

const md_command md_variable_commands[] = {{"variable", variable_command}, {0}};

static yoke_status define_preset(md_simulation *simulation, const md_preset *preset) {
  md_variable variable = {.style = MD_VARIABLE_INDEX};
  for (int k = 0; k < preset->count; k++) {
    const char *value = yoke_value_text(yoke_value_item(preset->list, preset->first + k));
    if (add_value(simulation->stage, &variable, value) == YOKE_OK) continue;
    md_variable_free(&variable);
    return YOKE_FAILED;
  }
  return md_variable_put(simulation, preset->name, &variable);
}

yoke_status md_variables_preset(md_simulation *simulation) {
  const md_job *job = simulation->script->job;
  for (int k = 0; k < job->preset_count; k++) {
    const md_preset *preset = &job->presets[k];
    if (!is_valid_name(preset->name))
      return yoke_stage_fail(job->stage, YOKE_BAD_INPUT,
                             "%s: the variable name '%s' may hold only letters, digits and _",
                             yoke_value_origin(yoke_value_item(preset->list, preset->first)),
                             preset->name);
    if (!md_variable_find(simulation, preset->name)) YOKE_TRY(define_preset(simulation, preset));
  }
  return YOKE_OK;
}
