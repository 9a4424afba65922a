#include "script/list.h"
#include "script/state.h"

// In the units of md_flow.effort: about a second's work.
static const int64_t REHEARSAL_ALLOWANCE = 50000;

static void close_cursor(md_cursor *cursor) {
  md_source_free(&cursor->own);
  free(cursor->targets);
  md_index_free(&cursor->labels);
  *cursor = (md_cursor){0};
}

static yoke_status start(md_simulation *simulation, md_cursor *cursor, const md_source *source) {
  cursor->source = source;
  cursor->targets = yoke_stage_allocate(simulation->stage, source->count + 1, sizeof(bool));
  if (source->typographic_line)
    md_warn(simulation, "%s:%d: typographic quotes, minus signs or spaces are read as plain ones",
            source->path, source->typographic_line);
  return cursor->targets ? YOKE_OK : YOKE_FAILED;
}

static const char *find_path(const md_flow *flow, const char *path) {
  const int place = md_index_find(&flow->path_index, path);
  return place < 0 ? NULL : flow->paths[place];
}

const char *md_flow_hold_path(md_simulation *simulation, const char *path) {
  yoke_stage *stage = simulation->stage;
  md_flow *flow = &simulation->script->flow;
  const char *known = find_path(flow, path);
  if (known) return known;
  char **grown = md_list_grow(stage, flow->paths, flow->path_count, sizeof *grown);
  if (!grown) return NULL;
  flow->paths = grown;
  grown[flow->path_count] = md_text_copy(stage, path);
  if (!grown[flow->path_count]) return NULL;
  const int place = flow->path_count++;
  return md_index_put(&flow->path_index, stage, path, place) == YOKE_OK ? grown[place] : NULL;
}

// A file is read anew each time, since the script may have written it. Close `cursor` in any case.
static yoke_status open_cursor(md_simulation *simulation, const md_words *words, const char *path,
                               const md_cursor *outer, md_cursor *cursor) {
  *cursor = (md_cursor){0};
  path = md_flow_hold_path(simulation, path);
  if (!path) return YOKE_FAILED;
  const md_script_size in_hand = outer ? outer->source->size : (md_script_size){0};
  const yoke_status status = md_source_read(&cursor->own, simulation->stage, path, in_hand);
  simulation->script->flow.effort += 10 + cursor->own.count / 10;
  if (status == YOKE_BAD_INPUT) return md_refuse(words, "%s", yoke_stage_error(words->stage));
  return status == YOKE_OK ? start(simulation, cursor, &cursor->own) : status;
}

static yoke_status follow(md_simulation *simulation, md_cursor *cursor) {
  md_flow *flow = &simulation->script->flow;
  cursor->outer = flow->cursor;
  cursor->depth = flow->depth;
  flow->cursor = cursor;
  yoke_status status = simulation->resuming ? md_flow_resume_cursor(simulation, cursor) : YOKE_OK;
  flow->leaving = false;
  while (status == YOKE_OK && cursor->next < cursor->source->count) {
    const md_statement *statement = &cursor->source->statements[cursor->next++];
    status = md_script_execute(simulation, cursor->source->path, statement->line, statement->text);
    flow->leaving = false;
  }
  flow->cursor = cursor->outer;
  return status;
}

yoke_status md_flow_follow(md_simulation *simulation) {
  md_cursor cursor = {0};
  yoke_status status = start(simulation, &cursor, &simulation->script->job->source);
  if (status == YOKE_OK) status = follow(simulation, &cursor);
  close_cursor(&cursor);
  return simulation->script->flow.has_quit ? YOKE_OK : status;
}

void md_flow_free(md_flow *flow) {
  for (int k = 0; k < flow->path_count; k++) free(flow->paths[k]);
  free(flow->paths);
  md_index_free(&flow->path_index);
}

static void lose_the_way(md_script *script) { script->flow.unsure = script->in_doubt = true; }

static bool is_tired(const md_simulation *simulation) {
  return simulation->rehearsal && simulation->script->flow.effort > REHEARSAL_ALLOWANCE;
}

// Notes the statement if it is a label. Of equal ones the first holds, so go backwards.
static yoke_status note_label(yoke_stage *stage, md_cursor *cursor, int index) {
  const char *text = cursor->source->statements[index].text;
  text += strspn(text, " \t");
  if (strncmp(text, "label", 5) != 0 || !isblank((unsigned char)text[5])) return YOKE_OK;
  char *label = md_text_copy(stage, text + 5 + strspn(text + 5, " \t"));
  if (!label) return YOKE_FAILED;
  label[strcspn(label, " \t#")] = '\0';
  const yoke_status status = md_index_put(&cursor->labels, stage, label, index);
  free(label);
  return status;
}

// A NULL label is the start of the file.
static yoke_status find_label(const md_words *words, md_cursor *cursor, const char *label,
                              int *index) {
  *index = 0;
  if (!label) return YOKE_OK;
  if (!cursor->labels.tree)
    for (int k = cursor->source->count - 1; k >= 0; k--)
      YOKE_TRY(note_label(words->stage, cursor, k));
  *index = md_index_find(&cursor->labels, label);
  if (*index >= 0) return YOKE_OK;
  return md_refuse(words, "%s has no line 'label %s'", cursor->source->path, label);
}

// Executes another file from a label on, and comes back.
static yoke_status visit(md_simulation *simulation, const md_words *words, const char *path,
                         const char *label) {
  md_cursor cursor = {0};
  yoke_status status = simulation->resuming ? YOKE_OK
                                            : open_cursor(simulation, words, path,
                                                          simulation->script->flow.cursor, &cursor);
  if (status == YOKE_OK) status = find_label(words, &cursor, label, &cursor.next);
  if (status == YOKE_OK) status = follow(simulation, &cursor);
  close_cursor(&cursor);
  return status;
}

static yoke_status include_command(md_simulation *simulation, md_words *words) {
  md_script *script = simulation->script;
  const char *name = NULL;
  char path[PATH_MAX];
  YOKE_TRY(md_words_text(words, "the file name", &name));
  YOKE_TRY(md_script_path(simulation, words, name, path));
  if (md_words_left(words)) return YOKE_OK; // for the interpreter to refuse
  const bool skipped = md_rehearsal_awaits(simulation, path) ||
                       (is_tired(simulation) && find_path(&script->flow, path));
  script->in_doubt |= skipped || script->used_stand_in;
  return skipped ? YOKE_OK : visit(simulation, words, path, NULL);
}

// Passes over what an unsure rehearsal cannot reach. False if that is all the rest of the file.
static bool skip_to_target(md_flow *flow) {
  md_cursor *cursor = flow->cursor;
  while (cursor->next < cursor->source->count && !cursor->targets[cursor->next]) cursor->next++;
  flow->leaving = true;
  return cursor->next < cursor->source->count;
}

static yoke_status jump_within(md_simulation *simulation, const md_words *words, const char *label,
                               bool certain) {
  md_flow *flow = &simulation->script->flow;
  md_cursor *cursor = flow->cursor;
  int target = 0;
  YOKE_TRY(find_label(words, cursor, label, &target));
  if (!flow->unsure) {
    cursor->next = target;
    flow->leaving = label != NULL;
  } else if (target >= cursor->next) {
    cursor->targets[target] = true;
    if (certain) skip_to_target(flow);
  }
  return YOKE_OK;
}

static yoke_status jump_across(md_simulation *simulation, const md_words *words, const char *path,
                               const char *label) {
  md_flow *flow = &simulation->script->flow;
  if (md_rehearsal_awaits(simulation, path)) {
    lose_the_way(simulation->script);
    return YOKE_OK;
  }
  if (flow->unsure) return find_path(flow, path) ? YOKE_OK : visit(simulation, words, path, label);
  md_cursor other;
  yoke_status status = open_cursor(simulation, words, path, flow->cursor->outer, &other);
  if (status == YOKE_OK) status = find_label(words, &other, label, &other.next);
  if (status != YOKE_OK) {
    close_cursor(&other);
    return status;
  }
  other.outer = flow->cursor->outer;
  other.depth = flow->cursor->depth;
  close_cursor(flow->cursor);
  *flow->cursor = other;
  flow->cursor->source = &flow->cursor->own;
  flow->leaving = label != NULL;
  return YOKE_OK;
}

static yoke_status jump_command(md_simulation *simulation, md_words *words) {
  md_flow *flow = &simulation->script->flow;
  const char *name = NULL, *label = NULL;
  char path[PATH_MAX];
  YOKE_TRY(md_words_text(words, "the file name or SELF", &name));
  if (md_words_left(words)) YOKE_TRY(md_words_text(words, "the label", &label));
  YOKE_TRY(md_script_path(simulation, words, name, path));
  const bool certain = !flow->guesses && !simulation->script->used_stand_in;
  if (!certain || is_tired(simulation)) lose_the_way(simulation->script);
  if (flow->skips_jump) {
    flow->skips_jump = false;
    return YOKE_OK;
  }
  if (!strcmp(name, "SELF") || !strcmp(path, flow->cursor->source->path))
    return jump_within(simulation, words, label, certain);
  return jump_across(simulation, words, path, label);
}

static yoke_status label_command(md_simulation *simulation, md_words *words) {
  (void)simulation;
  return md_words_text(words, "the label", &(const char *){NULL});
}

static void advance(md_simulation *simulation, md_variable *variable) {
  md_flow *flow = &simulation->script->flow;
  if (flow->unsure) {
    variable->holds_stand_in = true;
  } else if (variable->at == variable->last) {
    md_variable_delete(simulation, variable->name);
    flow->skips_jump = true;
  } else {
    variable->at += variable->text ? (int64_t)strlen(variable->text + variable->at) + 1 : 1;
  }
}

static yoke_status next_command(md_simulation *simulation, md_words *words) {
  md_script *script = simulation->script;
  md_variable *variable = NULL;
  do {
    const char *name = NULL;
    YOKE_TRY(md_words_text(words, "the variable", &name));
    YOKE_TRY(md_variable_require(simulation, words, name, &variable));
    if (variable->style > MD_VARIABLE_FILE)
      return md_refuse(words, "'%s' has the style %s; only index, loop and file have a next value",
                       name, md_variable_style_names[variable->style]);
  } while (md_words_left(words));
  if (script->used_stand_in || script->flow.guesses) lose_the_way(script);
  for (int k = 1; k < words->count; k++)
    if ((variable = md_variable_find(simulation, words->words[k]))) advance(simulation, variable);
  md_instances_forget(simulation); // computes may depend on these variables
  return YOKE_OK;
}

// It fails, so that whatever it stands in, such as a run, ends at once.
static yoke_status quit_command(md_simulation *simulation, md_words *words) {
  md_flow *flow = &simulation->script->flow;
  int64_t status = 0;
  if (md_words_left(words))
    YOKE_TRY(md_words_integer(words, "the status", INT32_MIN, INT32_MAX, &status));
  if (flow->guesses || (flow->unsure && skip_to_target(flow))) return YOKE_OK;
  flow->has_quit = true;
  flow->quit_status = (int)status;
  md_words_set_error(words, "the script ends with the status %d", flow->quit_status);
  return YOKE_FAILED;
}

const md_command md_flow_commands[] = {{"if", md_command_if},
                                       {"include", include_command},
                                       {"jump", jump_command},
                                       {"label", label_command},
                                       {"next", next_command},
                                       {"quit", quit_command},
                                       {0}};
