// The lines of RUN and GLOBAL blocks.
#include "msr/parser.h"

#include <limits.h>
#include <yoke/spelling.h>

typedef enum key_id {
  FITTYPE,
  DATA,
  T0,
  ADDT0,
  FIT,
  PACKING,
  RRF_FREQ,
  RRF_PHASE,
  RRF_PACKING,
  LAST_GLOBAL = RRF_PACKING,
  ADDRUN,
  FORWARD,
  BACKWARD,
  MAP,
  NORM,
  ALPHA,
  BETA,
  LIFETIME,
  BACKGR_FIT,
  BACKGR_FIX,
  BACKGROUND,
  XY_DATA,
  LIFETIMECORRECTION,
  KEY_COUNT
} key_id;

enum { ANY = INT_MAX };

static const struct {
  const char *name;
  int fewest, most; // values
  const char *form;
} KEYS[KEY_COUNT] = {
    [FITTYPE] = {"fittype", 1, ANY, "N"},
    [DATA] = {"data", 2, 4, "first last [first last]"},
    [T0] = {"t0", 1, ANY, "bin..."},
    [ADDT0] = {"addt0", 1, ANY, "bin..."},
    [FIT] = {"fit", 2, 2, "start end"},
    [PACKING] = {"packing", 1, 1, "bins"},
    [RRF_FREQ] = {"rrf_freq", 0, ANY, ""},
    [RRF_PHASE] = {"rrf_phase", 0, ANY, ""},
    [RRF_PACKING] = {"rrf_packing", 0, ANY, ""},
    [ADDRUN] = {"ADDRUN", 0, ANY, ""},
    [FORWARD] = {"forward", 1, ANY, "histogram..."},
    [BACKWARD] = {"backward", 1, ANY, "histogram..."},
    [MAP] = {"map", 0, ANY, ""},
    [NORM] = {"norm", 1, 1, "parameter"},
    [ALPHA] = {"alpha", 1, 1, "parameter"},
    [BETA] = {"beta", 1, 1, "parameter"},
    [LIFETIME] = {"lifetime", 1, 1, "parameter"},
    [BACKGR_FIT] = {"backgr.fit", 1, 1, "parameter"},
    [BACKGR_FIX] = {"backgr.fix", 1, 2, "counts [counts]"},
    [BACKGROUND] = {"background", 2, 4, "first last [first last]"},
    [XY_DATA] = {"xy-data", 2, 2, "x y"},
    [LIFETIMECORRECTION] = {"lifetimecorrection", 0, ANY, ""},
};

static yoke_status find_key(const musr_parser *parser, key_id *key) {
  const char *word = parser->words[0], *nearest = NULL;
  for (*key = 0; *key < KEY_COUNT; ++*key) {
    if (strcasecmp(word, KEYS[*key].name) == 0) return YOKE_OK;
    nearest = yoke_spelling_nearer(word, nearest, KEYS[*key].name);
  }
  return musr_refuse(parser, "unknown key '%.40s'; the nearest known is '%s'", word,
                     musr_nearer_keyword(word, nearest));
}

static yoke_status parse_fit_type(const musr_parser *parser, musr_run *run) {
  int type;
  YOKE_TRY(musr_parse_integer(parser, parser->words[1], 0, &type));
  if (type == 1 || type == 3)
    return musr_refuse(parser,
                       "fit type %d (%s in a rotating frame) is not supported; fit in the "
                       "laboratory frame with 'fittype %d' and a packing that resolves the signal",
                       type, type == 1 ? "single histogram" : "asymmetry", type - 1);
  if (type == 5)
    return musr_refuse(parser, "fit type 5 (beta-NMR) is not supported; export the asymmetry as a "
                               "table, and fit that with 'fittype 8'");
  if (type != MUSR_SINGLE_HISTOGRAM && type != MUSR_ASYMMETRY && type != MUSR_MU_MINUS &&
      type != MUSR_XY)
    return musr_refuse(parser,
                       "there is no fit type %d; use 0 (single histogram), 2 (asymmetry), 4 "
                       "(mu-minus) or 8 (x-y data)",
                       type);
  run->type = type;
  run->type_line = parser->line;
  return YOKE_OK;
}

static yoke_status parse_numbers(const musr_parser *parser, musr_numbers *list) {
  *list = (musr_numbers){parser->line, parser->count - 1,
                         musr_allocate(parser, parser->count, sizeof(double))};
  if (!list->values) return YOKE_FAILED;
  for (int i = 0; i < list->count; i++)
    YOKE_TRY(musr_parse_real(parser, parser->words[i + 1], &list->values[i]));
  return YOKE_OK;
}

static yoke_status parse_integers(const musr_parser *parser, musr_integers *list) {
  *list = (musr_integers){parser->line, parser->count - 1,
                          musr_allocate(parser, parser->count, sizeof(int))};
  if (!list->values) return YOKE_FAILED;
  for (int i = 0; i < list->count; i++)
    YOKE_TRY(musr_parse_integer(parser, parser->words[i + 1], 0, &list->values[i]));
  return YOKE_OK;
}

static yoke_status parse_windows(const musr_parser *parser, musr_integers *list) {
  if (parser->count % 2 == 0)
    return musr_refuse(parser, "'%s' takes pairs of a first and a last bin", parser->words[0]);
  return parse_integers(parser, list);
}

static yoke_status parse_map(const musr_parser *parser, musr_integers *map) {
  YOKE_TRY(parse_integers(parser, map));
  for (int i = 0; i < map->count; i++)
    if (map->values[i]) YOKE_TRY(musr_check_parameter(parser, map->values[i]));
  return YOKE_OK;
}

// Reads N, first-last or first:last:step into those three numbers.
static bool read_series(const char *word, long series[3]) {
  const char *marks = strchr(word, ':') ? "::" : strchr(word, '-') ? "-" : "";
  series[2] = 1;
  for (int i = 0;; i++) {
    char *end;
    series[i] = strtol(word, &end, 10);
    if (!isdigit((unsigned char)*word) || *end != marks[i] || series[i] >= INT_MAX) return false;
    if (i == 0) series[1] = series[0];
    if (!*end) return series[0] >= 1 && series[1] >= series[0] && series[2] >= 1;
    word = end + 1;
  }
}

static yoke_status parse_group(const musr_parser *parser, musr_integers *group) {
  int numbers[MUSR_MAX_GROUP], count = 0;
  for (int i = 1; i < parser->count; i++) {
    long series[3];
    if (!read_series(parser->words[i], series))
      return musr_refuse(parser,
                         "expected histograms, numbered from 1, as in '3', '1-16' or "
                         "'first:last:step'; found '%.40s'",
                         parser->words[i]);
    for (long number = series[0]; number <= series[1]; number += series[2]) {
      if (count == MUSR_MAX_GROUP)
        return musr_refuse(parser, "a group has at most %d histograms; split it", MUSR_MAX_GROUP);
      numbers[count++] = (int)number;
    }
  }
  *group = (musr_integers){parser->line, count, musr_allocate(parser, count, sizeof(int))};
  if (!group->values) return YOKE_FAILED;
  memcpy(group->values, numbers, count * sizeof(int));
  return YOKE_OK;
}

static yoke_status parse_file(const musr_parser *parser, musr_run *run) {
  const char *const *words = parser->words;
  YOKE_TRY(musr_expect_values(parser, 4, ANY, "name beamline institute format"));
  if (run->file_count > MUSR_MAX_ADDRUNS)
    return musr_refuse(parser, "a run has at most %d ADDRUN lines; split it", MUSR_MAX_ADDRUNS);
  run->files[run->file_count++].source = (musr_source){.name = words[1],
                                                       .beamline = words[2],
                                                       .institute = words[3],
                                                       .format = words[4],
                                                       .input = parser->input->path,
                                                       .line = parser->line};
  return YOKE_OK;
}

static yoke_status parse_added_t0(const musr_parser *parser, musr_run *run) {
  for (int i = 1; i < run->file_count; i++)
    if (!run->files[i].t0.line) return parse_numbers(parser, &run->files[i].t0);
  return musr_refuse(parser, "no ADDRUN above is left for this addt0; give each one such line");
}

static yoke_status parse_key(const musr_parser *parser, key_id key, musr_run *run) {
  const char *value = parser->words[1];
  switch (key) {
  case FITTYPE: return parse_fit_type(parser, run);
  case DATA: return parse_windows(parser, &run->good_bins);
  case T0: return parse_numbers(parser, &run->files[0].t0);
  case ADDT0: return parse_added_t0(parser, run);
  case FIT: return musr_parse_range(parser, parser->words + 1, &run->range);
  case PACKING:
    run->packing_line = parser->line;
    return musr_parse_integer(parser, value, 1, &run->packing);
  case ADDRUN: return parse_file(parser, run);
  case FORWARD: return parse_group(parser, &run->forward);
  case BACKWARD: return parse_group(parser, &run->backward);
  case MAP: return parse_map(parser, &run->map);
  case NORM: return musr_parse_reference(parser, value, 1U << MUSR_FUNCTION, &run->norm);
  case ALPHA: return musr_parse_reference(parser, value, 1U << MUSR_FUNCTION, &run->alpha);
  case BETA: return musr_parse_reference(parser, value, 0, &run->beta);
  case LIFETIME: return musr_parse_reference(parser, value, 0, &run->lifetime);
  case BACKGR_FIT: return musr_parse_reference(parser, value, 0, &run->fitted_background);
  case BACKGR_FIX: return parse_numbers(parser, &run->fixed_background);
  case BACKGROUND: return parse_windows(parser, &run->background);
  case XY_DATA:
    run->x_column = value;
    run->y_column = parser->words[2];
    run->columns_line = parser->line;
    return YOKE_OK;
  default: return YOKE_OK; // for the viewer, or for a fit type that is refused by name
  }
}

yoke_status musr_parse_keys(musr_parser *parser, const musr_block *block, bool global,
                            musr_run *run) {
  run->files = musr_allocate(parser, 1 + block->count, sizeof *run->files);
  if (!run->files) return YOKE_FAILED;
  if (!global) {
    musr_split(parser, block->head, "");
    run->line = parser->line;
    YOKE_TRY(parse_file(parser, run));
  }
  int seen_at[KEY_COUNT] = {0};
  for (int i = 0; i < block->count; i++) {
    const musr_line *line = &block->lines[i];
    musr_split(parser, line, strncasecmp(line->text, "ADDRUN", strlen("ADDRUN")) ? "#" : "");
    key_id key;
    YOKE_TRY(find_key(parser, &key));
    if (global && key > LAST_GLOBAL)
      return musr_refuse(parser, "GLOBAL cannot hold '%s'; put it into each RUN", KEYS[key].name);
    if (seen_at[key] && key != ADDRUN && key != ADDT0)
      return musr_refuse(parser, "line %d gives '%s' too; remove one of them", seen_at[key],
                         KEYS[key].name);
    seen_at[key] = parser->line;
    YOKE_TRY(musr_expect_values(parser, KEYS[key].fewest, KEYS[key].most, KEYS[key].form));
    if (!global || key != ADDT0) YOKE_TRY(parse_key(parser, key, run));
  }
  run->last_line = parser->line;
  return YOKE_OK;
}
