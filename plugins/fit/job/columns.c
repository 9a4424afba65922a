#include "job/columns.h"

static yoke_status find_in_table(const fit_columns *columns, const char *name, fit_column *found) {
  const yoke_column *column;
  YOKE_TRY(yoke_table_find(columns->table, name, &column));
  *found = (fit_column){.source = yoke_stage_format(columns->stage, "%s: %s", columns->path, name),
                        .unit = column->unit,
                        .row_shape = {column->row_shape[0], column->row_shape[1]},
                        .table = columns->table,
                        .column = column};
  return found->source ? YOKE_OK : YOKE_FAILED;
}

static yoke_status find_buffer(yoke_stage *stage, const char *name, fit_column *found) {
  yoke_buffer *buffer;
  YOKE_TRY(yoke_buffer_find(stage, name, &buffer));
  const yoke_buffer_spec *spec = yoke_buffer_describe(buffer);
  *found = (fit_column){.source = name,
                        .unit = spec->unit,
                        .row_shape = {spec->row_shape[0], spec->row_shape[1]},
                        .buffer = buffer};
  return YOKE_OK;
}

// "a/b" may be a dataset's path or a stage's buffer; the file comes first.
static yoke_status find_source(const fit_columns *columns, fit_text source, fit_column *found) {
  yoke_stage *stage = columns->stage;
  if (!columns->table) return find_buffer(stage, source.text, found);
  if (find_in_table(columns, source.text, found) == YOKE_OK) return YOKE_OK;
  const char *missing = yoke_stage_format(columns->stage, "%s", yoke_stage_error(stage));
  if (!missing) return YOKE_FAILED;
  if (!strchr(source.text, '/')) return FIT_REFUSE(stage, source.origin, "%s", missing);
  if (find_buffer(stage, source.text, found) == YOKE_OK) return YOKE_OK;
  return FIT_REFUSE(stage, source.origin, "%s; nor is it a buffer (%s)", missing,
                    yoke_stage_error(stage));
}

static const fit_column *find_alias(const fit_columns *columns, const char *name) {
  for (int i = 0; i < columns->alias_count; i++)
    if (strcmp(columns->aliases[i].name, name) == 0) return &columns->aliases[i];
  return NULL;
}

static yoke_status add_aliases(fit_columns *columns, const yoke_value *map) {
  yoke_stage *stage = columns->stage;
  if (!map) return YOKE_OK;
  YOKE_TRY(fit_value_check_map(stage, map, "'columns'", NULL));
  for (int i = 0; i < yoke_value_count(map); i++) {
    const char *name = yoke_value_key(map, i);
    if (find_alias(columns, name)) continue;
    fit_text source = {0};
    YOKE_TRY(fit_value_text(stage, yoke_value_item(map, i), name, &source));
    if (!fit_is_name(name))
      return FIT_REFUSE(stage, source.origin,
                        "formulas cannot use '%.80s' as a name; write `NAME: COLUMN`, with only "
                        "letters, digits and _ in NAME",
                        name);
    fit_column *alias = &columns->aliases[columns->alias_count];
    YOKE_TRY(find_source(columns, source, alias));
    alias->name = name;
    columns->alias_count++;
  }
  return YOKE_OK;
}

yoke_status fit_columns_name(fit_columns *columns, const yoke_value *own,
                             const yoke_value *common) {
  columns->alias_count = 0;
  FIT_ALLOCATE(columns->stage, columns->aliases, fit_value_count(own) + fit_value_count(common));
  YOKE_TRY(add_aliases(columns, own));
  return add_aliases(columns, common);
}

yoke_status fit_columns_read(yoke_stage *stage, fit_columns *columns) {
  const yoke_value *data = yoke_stage_option(stage, "data");
  *columns = (fit_columns){.stage = stage, .path = data ? yoke_value_text(data) : NULL};
  if (data) YOKE_TRY(yoke_table_open(stage, columns->path, &columns->table));
  return fit_columns_name(columns, yoke_stage_option(stage, "columns"), NULL);
}

yoke_status fit_columns_find(const fit_columns *columns, fit_text name, const fit_column **column) {
  yoke_stage *stage = columns->stage;
  *column = find_alias(columns, name.text);
  if (*column) return YOKE_OK;
  if (!columns->table) {
    const char *nearest = NULL;
    for (int i = 0; i < columns->alias_count; i++)
      nearest = yoke_spelling_nearer(name.text, nearest, columns->aliases[i].name);
    if (!nearest) return FIT_REFUSE(stage, name.origin, "a fit needs `data` or `columns`");
    return FIT_REFUSE(stage, name.origin, "'columns' has no '%.80s'; the nearest is '%s'",
                      name.text, nearest);
  }
  fit_column *found;
  FIT_ALLOCATE(columns->stage, found, 1);
  if (find_in_table(columns, name.text, found) != YOKE_OK)
    return FIT_REFUSE(stage, name.origin, "%s", yoke_stage_error(stage));
  found->name = name.text;
  *column = found;
  return YOKE_OK;
}

// Of a wider table, the other columns are listed only where a formula names them.
enum { LISTED_HEADERS = 256 };

typedef struct name_list {
  const fit_columns *columns;
  const fit_options *options;
  const char **names;
  int count;
} name_list;

static bool is_taken(const name_list *list, const char *name) {
  for (const yoke_definition *definition = list->options->definitions; definition->name;
       definition++)
    if (strcmp(definition->name, name) == 0) return true;
  return fit_name_index(list->options->parameter_names, name) >= 0 ||
         fit_name_index(list->names, name) >= 0;
}

static void add_name(name_list *list, const char *name) {
  if (fit_is_name(name) && !is_taken(list, name)) list->names[list->count++] = name;
}

static const char *header(const fit_columns *columns, int index) {
  return columns->table ? yoke_table_name(columns->table, index) : NULL;
}

// For the message about a name that is unknown or ambiguous.
static void add_nearest_header(name_list *list, const char *name) {
  const char *nearest = NULL;
  for (int i = 0; header(list->columns, i); i++)
    nearest = yoke_spelling_nearer(name, nearest, header(list->columns, i));
  if (nearest) add_name(list, nearest);
}

// The first name from `text` on that is not called, or NULL.
static const char *next_word(const char *text, size_t *length) {
  for (; *text; text += *length ? *length : 1) {
    *length = fit_name_length(text);
    if (*length && text[*length] != '(') return text;
  }
  return NULL;
}

static bool mentions(const char *formula, const char *name) {
  size_t length = 0;
  for (const char *word = formula; (word = next_word(word + length, &length));)
    if (length == strlen(name) && strncmp(word, name, length) == 0) return true;
  return false;
}

// The table knows its columns by more names than the header's: `time` or `count_rate`, say.
// But `t` beside `T` is another quantity, and alone it may be one too.
static void add_other_spelling(name_list *list, const char *formula, const char *name) {
  const yoke_column *column;
  if (strcmp(name, "pi") == 0 || is_taken(list, name)) return;
  if (yoke_table_find(list->columns->table, name, &column) != YOKE_OK) {
    add_nearest_header(list, name);
    return;
  }
  if (strcmp(name, column->name) != 0 && mentions(formula, column->name)) return;
  if (strlen(name) == 1 && strcmp(name, column->name) != 0)
    yoke_stage_say(list->columns->stage, "%s has no column '%s', so that stands for '%s'",
                   list->columns->path, name, column->name);
  list->names[list->count++] = name;
}

static yoke_status add_other_spellings(name_list *list, const char *formula) {
  if (!list->columns->table) return YOKE_OK;
  size_t length = 0;
  for (const char *word = formula; (word = next_word(word + length, &length));) {
    const char *name = yoke_stage_format(list->columns->stage, "%.*s", (int)length, word);
    if (!name) return YOKE_FAILED;
    add_other_spelling(list, formula, name);
  }
  return YOKE_OK;
}

yoke_status fit_columns_variables(const fit_columns *columns, const fit_options *options,
                                  const char *formula, const char *const **variables) {
  size_t most = columns->alias_count + LISTED_HEADERS + strlen(formula) + 1;
  for (int i = 0; options->definitions[i].name; i++) most += strlen(options->definitions[i].text);
  name_list list = {.columns = columns, .options = options};
  FIT_ALLOCATE(columns->stage, list.names, most);
  *variables = list.names;

  for (int i = 0; i < columns->alias_count; i++) add_name(&list, columns->aliases[i].name);
  for (int i = 0; i < LISTED_HEADERS && header(columns, i); i++)
    add_name(&list, header(columns, i));
  for (int i = 0; options->definitions[i].name; i++)
    YOKE_TRY(add_other_spellings(&list, options->definitions[i].text));
  return add_other_spellings(&list, formula);
}

yoke_status fit_columns_explain(const fit_columns *columns, yoke_status status) {
  yoke_stage *stage = columns->stage;
  const char *remark = columns->table ? yoke_table_remark(columns->table) : NULL;
  if (status != YOKE_BAD_INPUT || !remark || !strstr(yoke_stage_error(stage), "unknown name"))
    return status;
  return yoke_stage_fail(stage, status, "%s\n%s: %s", yoke_stage_error(stage), columns->path,
                         remark);
}
