// thermo, thermo_style and thermo_modify.
#include "script/list.h"
#include "script/state.h"
#include "script/syntax.h"
#include "script/thermo_computes.h"

#include <inttypes.h>

enum { MAX_COLUMNS = 1024 };

static const char *const STYLES[] = {"one", "multi", "yaml", "custom", NULL};
static const char *const STYLE_COLUMNS[] = {
    [MD_LAYOUT_ONE] = "step temp epair emol etotal press",
    [MD_LAYOUT_MULTI] = "etotal ke temp pe ebond eangle edihed eimp evdwl ecoul elong press",
    [MD_LAYOUT_YAML] = "step temp ke pe ebond eangle edihed eimp evdwl ecoul elong press",
};

static yoke_status take_name(md_words *words, const char *what, char name[MD_NAME_BYTES]) {
  const char *text = NULL;
  YOKE_TRY(md_words_text(words, what, &text));
  if (snprintf(name, MD_NAME_BYTES, "%s", text) < MD_NAME_BYTES) return YOKE_OK;
  return md_refuse(words, "%s is longer than %d bytes", what, MD_NAME_BYTES - 1);
}

static bool names_variable(const char *word) { return word && !strncmp(word, "v_", 2); }

static yoke_status append_column(md_table *table, const md_words *words, md_column column) {
  if (table->count == MAX_COLUMNS) return md_refuse(words, "at most %d columns", MAX_COLUMNS);
  md_column *grown = md_list_grow(words->stage, table->columns, table->count, sizeof *grown);
  if (!grown) return YOKE_FAILED;
  table->columns = grown;
  grown[table->count++] = column;
  return YOKE_OK;
}

// Variables may be defined later, but computes and fixes must exist.
static yoke_status add_references(md_simulation *simulation, md_words *words) {
  md_column column = {0};
  int64_t more = 0;
  YOKE_TRY(md_reference_take(simulation, words, MD_SCALAR, &column.reference, &more));
  for (; more >= 0; more--, md_reference_next(&column.reference)) {
    md_reference_spell(&column.reference, column.keyword);
    if (column.reference.sigil != 'v')
      YOKE_TRY(
          md_reference_describe(simulation, words, &column.reference, MD_SCALAR, &column.facts));
    YOKE_TRY(append_column(&simulation->script->thermo.table, words, column));
  }
  return YOKE_OK;
}

static yoke_status add_columns(md_simulation *simulation, md_words *words) {
  if (md_is_reference(md_words_peek(words))) return add_references(simulation, words);
  int index = 0;
  YOKE_TRY(md_words_entry(words, "keyword", md_quantities, sizeof *md_quantities, &index));
  md_column column = {.quantity = &md_quantities[index]};
  snprintf(column.keyword, sizeof column.keyword, "%s", column.quantity->name);
  return append_column(&simulation->script->thermo.table, words, column);
}

static yoke_status set_columns(md_simulation *simulation, md_words *words,
                               md_thermo_layout layout) {
  md_table *table = &simulation->script->thermo.table;
  if (table->modified)
    md_warn(simulation, "%s:%d: thermo_style undoes the thermo_modify commands before it",
            words->file, words->line);
  free(table->columns);
  *table = (md_table){.layout = layout};
  do YOKE_TRY(add_columns(simulation, words));
  while (md_words_left(words));
  return YOKE_OK;
}

static yoke_status set_style(md_simulation *simulation, md_words place, md_thermo_layout layout) {
  char text[128];
  snprintf(text, sizeof text, "%s", STYLE_COLUMNS[layout]);
  md_words keywords = {.stage = place.stage, .file = place.file, .line = place.line};
  yoke_status status = md_syntax_split(&keywords, text);
  if (status == YOKE_OK) status = set_columns(simulation, &keywords, layout);
  simulation->script->thermo.table.may_add_volume = true;
  free(keywords.words);
  return status;
}

yoke_status md_thermo_create(md_simulation *simulation) {
  return set_style(simulation, (md_words){.stage = simulation->stage}, MD_LAYOUT_ONE);
}

static bool box_may_change(const md_simulation *simulation) {
  const md_instance *fix = NULL;
  for (int k = 0; (fix = md_instance_at(simulation, MD_FIX, k)); k++)
    if (fix->style->changes_box) return true;
  return md_box_shrinks(&simulation->model.box);
}

static yoke_status describe_column(md_simulation *simulation, const md_words *words,
                                   md_column *column) {
  const md_thermo *thermo = &simulation->script->thermo;
  YOKE_TRY(md_reference_describe(simulation, words, &column->reference, MD_SCALAR, &column->facts));
  const int64_t every = column->facts.every;
  if (!every || *thermo->every_variable || thermo->every % every == 0) return YOKE_OK;
  return md_refuse(words,
                   "thermo's interval must be a multiple of %" PRId64 ", which is that of %s",
                   every, column->keyword);
}

static yoke_status add_volume(md_simulation *simulation) {
  simulation->script->thermo.table.may_add_volume = false;
  md_words keyword = {.stage = simulation->stage, .words = (char *[]){"vol"}, .count = 1};
  return add_columns(simulation, &keyword);
}

yoke_status md_thermo_prepare(md_simulation *simulation, const md_words *words) {
  md_table *table = &simulation->script->thermo.table;
  for (int k = 0; k < table->count; k++)
    if (!table->columns[k].quantity)
      YOKE_TRY(describe_column(simulation, words, &table->columns[k]));
  return table->may_add_volume && box_may_change(simulation) ? add_volume(simulation) : YOKE_OK;
}

yoke_status md_thermo_keep(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  static const md_member MEMBERS[] = {MD_MEMBER(md_thermo, every),
                                      MD_MEMBER(md_thermo, every_variable),
                                      MD_MEMBER(md_thermo, next_step),
                                      MD_MEMBER(md_thermo, groups),
                                      MD_MEMBER(md_thermo, table.may_add_volume),
                                      MD_MEMBER(md_thermo, table.stored_count),
                                      MD_MEMBER(md_thermo, table.stored_per_atom),
                                      {0}};
  md_thermo *thermo = &simulation->script->thermo;
  const bool lacks_volume = thermo->table.may_add_volume;
  YOKE_TRY(md_keep_struct(simulation->stage, checkpoint, "thermo", MEMBERS, thermo));
  if (!simulation->resuming) return YOKE_OK;
  if (lacks_volume && !thermo->table.may_add_volume) YOKE_TRY(add_volume(simulation));
  return thermo->table.stored_count ? md_thermo_open_group(simulation) : YOKE_OK;
}

void md_thermo_free(md_thermo *thermo) { free(thermo->table.columns); }

bool md_thermo_is_per_atom(const md_simulation *simulation) {
  const md_table *table = &simulation->script->thermo.table;
  return table->norm_given ? table->norm : !strcmp(simulation->model.units->name, "lj");
}

static yoke_status thermo_style_command(md_simulation *simulation, md_words *words) {
  int style = 0;
  YOKE_TRY(md_words_choice(words, "style", STYLES, &style));
  return style < YOKE_COUNT(STYLE_COLUMNS) ? set_style(simulation, *words, style)
                                           : set_columns(simulation, words, MD_LAYOUT_ONE);
}

static yoke_status thermo_command(md_simulation *simulation, md_words *words) {
  md_thermo *thermo = &simulation->script->thermo;
  if (names_variable(md_words_peek(words)))
    return take_name(words, "the variable", thermo->every_variable);
  thermo->every_variable[0] = '\0';
  return md_words_integer(words, "the interval", 0, MD_LAST_STEP, &thermo->every);
}

static md_value_kind kind_of(const md_column *column) {
  return md_column_is_integer(column) ? MD_INTEGER : MD_REAL;
}

// A word of the line for each column, for as many as there are of both.
static yoke_status set_line_format(md_table *table, md_words *words) {
  char *rest = NULL;
  if (!md_words_left(words)) return md_refuse(words, "the format is missing");
  const char *text = strtok_r(words->words[words->next++], " \t", &rest);
  for (int at = 0; at < table->count; at++) {
    md_column *column = &table->columns[at];
    column->line_format = (md_number_format){0};
    if (!text) continue;
    YOKE_TRY(md_syntax_format(words, text, kind_of(column), &column->line_format));
    text = strtok_r(NULL, " \t", &rest);
  }
  return YOKE_OK;
}

// A keyword, or a number that counts from the left (from 1) or the right (from -1), or a range.
static yoke_status take_columns(const md_table *table, md_words *words, int64_t *first,
                                int64_t *last) {
  const char *word = md_words_peek(words);
  for (int k = 0; k < table->count; k++) {
    *first = *last = k + 1;
    if (md_words_accept(words, table->columns[k].keyword)) return YOKE_OK;
  }
  if (word && isalpha((unsigned char)*word))
    return md_refuse(words, "there is no column '%s'", word);
  if (!word || *word != '-') return md_words_range(words, "the column", table->count, first, last);
  YOKE_TRY(md_words_integer(words, "the column", -table->count, -1, first));
  *last = *first += table->count + 1;
  return YOKE_OK;
}

static yoke_status modify_format(md_table *table, md_words *words) {
  if (md_words_accept(words, "line")) return set_line_format(table, words);
  if (md_words_accept(words, "none")) {
    table->integer_format = table->real_format = (md_number_format){0};
    for (int k = 0; k < table->count; k++)
      table->columns[k].own_format = table->columns[k].line_format = (md_number_format){0};
    return YOKE_OK;
  }
  const bool integers = md_words_accept(words, "int");
  const bool reals = !integers && md_words_accept(words, "float");
  int64_t first = 1, last = 0;
  if (!integers && !reals) YOKE_TRY(take_columns(table, words, &first, &last));
  const char *text = NULL;
  YOKE_TRY(md_words_text(words, "the format", &text));
  if (integers) return md_syntax_format(words, text, MD_INTEGER, &table->integer_format);
  if (reals) return md_syntax_format(words, text, MD_REAL, &table->real_format);
  for (md_column *column = &table->columns[first - 1]; column < table->columns + last; column++)
    YOKE_TRY(md_syntax_format(words, text, kind_of(column), &column->own_format));
  return YOKE_OK;
}

static yoke_status modify_label(md_table *table, md_words *words) {
  int64_t first = 1, last = table->count;
  char label[MD_NAME_BYTES] = "";
  if (!md_words_accept(words, "default")) {
    YOKE_TRY(take_columns(table, words, &first, &last));
    if (!md_words_accept(words, "default")) YOKE_TRY(take_name(words, "the label", label));
  }
  for (int64_t k = first - 1; k < last; k++) memcpy(table->columns[k].label, label, sizeof label);
  return YOKE_OK;
}

static yoke_status modify(md_simulation *simulation, md_words *words) {
  enum { NORM, FORMAT, COLNAME, LINE, LOST, EVERY, FLUSH, TEMP, PRESS, LOST_BOND, WARN };
  static const char *const keywords[] = {"norm",  "format", "colname", "line",      "lost", "every",
                                         "flush", "temp",   "press",   "lost/bond", "warn", NULL};
  static const char *const reactions[] = {"error", "warn", "ignore", NULL};
  md_table *table = &simulation->script->thermo.table;
  int keyword = 0, choice = 0;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  table->modified = true;
  switch (keyword) {
  case NORM: table->norm_given = true; return md_words_flag(words, "norm", &table->norm);
  case FORMAT: return modify_format(table, words);
  case COLNAME: return modify_label(table, words);
  case LINE:
    YOKE_TRY(md_words_choice(words, "layout", MD_CHOICES("one", "multi", "yaml"), &choice));
    table->layout = choice;
    return YOKE_OK;
  case LOST:
  case LOST_BOND:
    YOKE_TRY(md_words_choice(words, "reaction", reactions, &choice));
    *(keyword == LOST ? &table->lost : &table->lost_bond) = choice;
    return YOKE_OK;
  case EVERY: return thermo_command(simulation, words);
  case TEMP: return md_thermo_take_compute(simulation, words, MD_THERMO_TEMP);
  case PRESS: return md_thermo_take_compute(simulation, words, MD_THERMO_PRESS);
  // The rest change nothing: rows are always flushed.
  case FLUSH: return md_words_flag(words, "flush", &(bool){false});
  default: return md_words_text(words, "the limit on warnings", &(const char *){NULL});
  }
}

static yoke_status thermo_modify_command(md_simulation *simulation, md_words *words) {
  do YOKE_TRY(modify(simulation, words));
  while (md_words_left(words));
  return YOKE_OK;
}

const md_command md_thermo_commands[] = {{"thermo", thermo_command},
                                         {"thermo_modify", thermo_modify_command},
                                         {"thermo_style", thermo_style_command},
                                         {0}};
