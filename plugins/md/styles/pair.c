// pair_style, pair_coeff and pair_modify, and the same coefficients in data files.
#include "script/state.h"
#include "script/syntax.h"
#include "system/system.h"

static const struct {
  const char *name;
  const md_pair_style *style;
} STYLES[] = {{"lj/cut", &md_lj_cut}, {"none", NULL}, {0}};

void md_pair_free(md_pair_table *table) {
  free(table->entries);
  free(table->coefficients);
  free(table->cutoffs);
}

yoke_status md_pair_allocate(md_simulation *simulation) {
  md_pair_table *table = &simulation->script->pair;
  const size_t types = simulation->model.types;
  if (!table->entries)
    table->entries = yoke_stage_allocate(simulation->stage, types * types, sizeof *table->entries);
  return table->entries ? YOKE_OK : YOKE_FAILED;
}

md_pair_entry *md_pair_entry_of(const md_simulation *simulation, int i, int j) {
  const int low = i < j ? i : j, high = i < j ? j : i;
  return &simulation->script->pair.entries[(low - 1) * simulation->model.types + high - 1];
}

static int entry_count(const md_simulation *simulation) {
  return simulation->script->pair.entries ? simulation->model.types * simulation->model.types : 0;
}

yoke_status md_pair_exclude(md_simulation *simulation, int i, int j) {
  YOKE_TRY(md_pair_allocate(simulation));
  md_pair_entry_of(simulation, i, j)->excluded = true;
  return YOKE_OK;
}

void md_pair_exclude_none(md_simulation *simulation) {
  for (int k = 0; k < entry_count(simulation); k++)
    simulation->script->pair.entries[k].excluded = false;
}

static yoke_status take_cutoff(md_words *words, double *cutoff) {
  YOKE_TRY(md_words_real(words, "the cutoff", cutoff));
  return *cutoff < 0 ? md_refuse(words, "the cutoff must not be negative") : YOKE_OK;
}

// As in LAMMPS, naming the same style again keeps everything but the cutoffs.
static yoke_status pair_style_command(md_simulation *simulation, md_words *words) {
  md_pair_table *table = &simulation->script->pair;
  int index = 0;
  YOKE_TRY(md_words_entry(words, "pair style", STYLES, sizeof *STYLES, &index));
  const md_pair_style *style = STYLES[index].style;
  const bool same = style == table->style;
  table->style = style;
  table->name = style ? STYLES[index].name : NULL;
  if (style) YOKE_TRY(take_cutoff(words, &table->cutoff));
  for (int k = 0; k < entry_count(simulation); k++) {
    table->entries[k].parameters.cutoff = table->cutoff;
    table->entries[k].given &= same;
  }
  if (same) return YOKE_OK;
  table->mixing = MD_MIX_GEOMETRIC;
  table->shift = table->with_tail = false;
  return YOKE_OK;
}

static yoke_status require_style(const md_simulation *simulation, const md_words *words) {
  return simulation->script->pair.style ? YOKE_OK : md_refuse(words, "pair_style must come first");
}

// `ranges` are the first and last of each type.
static yoke_status set_parameters(md_simulation *simulation, md_words *words,
                                  int64_t ranges[2][2]) {
  const md_pair_table *table = &simulation->script->pair;
  md_pair_parameters parameters = {.cutoff = table->cutoff};
  for (int k = 0; table->style->parameter_names[k]; k++)
    YOKE_TRY(md_words_real(words, table->style->parameter_names[k], &parameters.values[k]));
  if (md_words_left(words)) YOKE_TRY(take_cutoff(words, &parameters.cutoff));

  const bool one_pair = ranges[0][0] == ranges[0][1] && ranges[1][0] == ranges[1][1];
  if (!one_pair && ranges[0][0] > ranges[1][1])
    return md_refuse(words, "these ranges hold no pair with I <= J; swap them");
  YOKE_TRY(md_pair_allocate(simulation));
  for (int i = (int)ranges[0][0]; i <= ranges[0][1]; i++)
    for (int j = (int)ranges[1][0]; j <= ranges[1][1]; j++) {
      if (j < i && !one_pair) continue;
      md_pair_entry *entry = md_pair_entry_of(simulation, i, j);
      entry->parameters = parameters;
      entry->given = true;
    }
  return YOKE_OK;
}

static yoke_status take_coefficients(md_simulation *simulation, md_words *words, bool two_types) {
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(require_style(simulation, words));
  const int types = simulation->model.types;
  int64_t ranges[2][2];
  YOKE_TRY(md_words_range(words, "the first type", types, &ranges[0][0], &ranges[0][1]));
  memcpy(ranges[1], ranges[0], sizeof ranges[0]);
  if (two_types)
    YOKE_TRY(md_words_range(words, "the second type", types, &ranges[1][0], &ranges[1][1]));
  return set_parameters(simulation, words, ranges);
}

static yoke_status pair_coeff_command(md_simulation *simulation, md_words *words) {
  return take_coefficients(simulation, words, true);
}

static yoke_status modify_pair(md_pair_table *table, md_words *words) {
  enum { MIX, SHIFT, TAIL, TABLE, TABINNER };
  static const char *const keywords[] = {"mix", "shift", "tail", "table", "tabinner", NULL};
  static const char *const rules[] = {"geometric", "arithmetic", "sixthpower", NULL};
  int keyword = 0, rule = 0;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  if (keyword == SHIFT) return md_words_flag(words, "shift", &table->shift);
  if (keyword == TAIL) return md_words_flag(words, "tail", &table->with_tail);
  // These two shape only the tables of long-range Coulomb styles.
  if (keyword != MIX) return md_words_real(words, keywords[keyword], &(double){0});
  YOKE_TRY(md_words_choice(words, "mixing rule", rules, &rule));
  table->mixing = rule;
  return YOKE_OK;
}

static yoke_status pair_modify_command(md_simulation *simulation, md_words *words) {
  YOKE_TRY(require_style(simulation, words));
  do YOKE_TRY(modify_pair(&simulation->script->pair, words));
  while (md_words_left(words));
  return YOKE_OK;
}

const md_command md_pair_commands[] = {{"pair_coeff", pair_coeff_command},
                                       {"pair_modify", pair_modify_command},
                                       {"pair_style", pair_style_command},
                                       {0}};

const char *md_pair_style_name(const md_simulation *simulation) {
  return simulation->script->pair.name;
}

static yoke_status apply_line(md_simulation *simulation, md_words *words, char *text, bool ij) {
  char section[] = "'Pair Coeffs'", section_ij[] = "'PairIJ Coeffs'";
  YOKE_TRY(md_syntax_split(words, ij ? section_ij : section)); // names the line in messages
  YOKE_TRY(md_syntax_split(words, text));
  YOKE_TRY(take_coefficients(simulation, words, ij));
  if (!md_words_left(words)) return YOKE_OK;
  return md_refuse(words, "'%s' is one value too many for %s", md_words_peek(words),
                   md_pair_style_name(simulation));
}

yoke_status md_pair_read_line(md_simulation *simulation, const char *file, int line, char *text,
                              bool ij) {
  md_words words = {.stage = simulation->stage, .file = file, .line = line, .next = 1};
  const yoke_status status = apply_line(simulation, &words, text, ij);
  free(words.words);
  return status;
}

// The fewest digits, from 15 on, that read back as the same number.
static int print_exactly(char *text, double value) {
  for (int digits = 15;; digits++) {
    const int length = sprintf(text, " %.*g", digits, value);
    if (digits == 17 || strtod(text, NULL) == value) return length;
  }
}

void md_pair_write_line(const md_simulation *simulation, int i, int j, bool ij,
                        char text[MD_PAIR_LINE_BYTES]) {
  const md_pair_parameters *parameters = &md_pair_entry_of(simulation, i, j)->parameters;
  text += ij ? sprintf(text, "%d %d", i, j) : sprintf(text, "%d", i);
  for (int k = 0; simulation->script->pair.style->parameter_names[k]; k++)
    text += print_exactly(text, parameters->values[k]);
  if (ij) print_exactly(text, parameters->cutoff);
}
