// The keywords of dump_modify.
#include "output/dump.h"

#include "system/system.h"

#include <stdio.h>

typedef struct request {
  md_dump *dump;
  md_simulation *simulation;
  md_words *words;
} request;

static yoke_status set_every(const request *ask) {
  md_dump *dump = ask->dump;
  const char *word = md_words_peek(ask->words);
  const bool follows_variable = word && !strncmp(word, "v_", 2);
  if (dump->style == MD_DUMP_DCD && (follows_variable || dump->last_step >= 0))
    return md_refuse(ask->words, "a DCD file has one fixed interval");
  if (follows_variable)
    return md_dump_take_name(ask->words, "variable", dump->every_variable, MD_NAME_BYTES);
  dump->every_variable[0] = 0;
  return md_words_integer(ask->words, "interval", 1, INT64_MAX, &dump->every);
}

static yoke_status set_skip(const request *ask) {
  YOKE_TRY(md_dump_take_name(ask->words, "variable", ask->dump->skip_variable, MD_NAME_BYTES));
  if (!strncmp(ask->dump->skip_variable, "v_", 2)) return YOKE_OK;
  return md_refuse(ask->words, "'skip' needs v_name");
}

static yoke_status set_delay(const request *ask) {
  return md_words_integer(ask->words, "delay", INT64_MIN, INT64_MAX, &ask->dump->delay);
}

static yoke_status set_pad(const request *ask) {
  int64_t digits = 0;
  YOKE_TRY(md_words_integer(ask->words, "pad", 0, 99, &digits));
  ask->dump->pad = (int)digits;
  return YOKE_OK;
}

// Atoms are in the order of their ids also where the script asks for no order.
static yoke_status set_sort(const request *ask) {
  const int count = ask->dump->field_count;
  int64_t field = 0;
  if (!md_words_accept(ask->words, "off") && !md_words_accept(ask->words, "id")) {
    YOKE_TRY(md_words_integer(ask->words, "sort column (or off, or id)", -count, count, &field));
    if (!field) return md_refuse(ask->words, "sort columns count from 1");
  }
  if (field && ask->dump->style == MD_DUMP_DCD)
    return md_refuse(ask->words, "a DCD file is sorted by id");
  ask->dump->sort_field = (int)field;
  return YOKE_OK;
}

static yoke_status set_elements(const request *ask) {
  for (int type = 0; type < ask->simulation->model.types; type++) {
    char what[32];
    snprintf(what, sizeof what, "element of type %d", type + 1);
    YOKE_TRY(md_dump_take_name(ask->words, what, ask->dump->elements[type], MD_ELEMENT_BYTES));
  }
  return YOKE_OK;
}

static yoke_status take_format(md_words *words, md_value_kind kind, md_number_format *format) {
  const char *text = NULL;
  YOKE_TRY(md_words_text(words, "format", &text));
  const char *problem = md_number_format_parse(format, kind, text);
  return problem ? md_refuse(words, "the format '%s' %s", text, problem) : YOKE_OK;
}

static yoke_status set_format(const request *ask) {
  md_dump *dump = ask->dump;
  md_words *words = ask->words;
  if (md_words_accept(words, "none")) {
    dump->line_format[0] = 0;
    memset(dump->kind_formats, 0, sizeof dump->kind_formats);
    for (int k = 0; k < dump->field_count; k++) dump->fields[k].chosen.text[0] = 0;
    return YOKE_OK;
  }
  if (md_words_accept(words, "line"))
    return md_dump_take_name(words, "format line", dump->line_format, sizeof dump->line_format);
  if (dump->style != MD_DUMP_CUSTOM)
    return md_refuse(words, "this style takes only 'format line' and 'format none'; "
                            "the style custom takes the others");
  if (md_words_accept(words, "int"))
    return take_format(words, MD_INTEGER, &dump->kind_formats[MD_INTEGER]);
  if (md_words_accept(words, "float"))
    return take_format(words, MD_REAL, &dump->kind_formats[MD_REAL]);
  int64_t number = 0;
  YOKE_TRY(md_words_integer(words, "format column (or line, int, float or none)", 1,
                            dump->field_count, &number));
  md_field *field = &dump->fields[number - 1];
  return take_format(words, field->column.kind, &field->chosen);
}

static yoke_status set_heading(const request *ask) {
  md_dump *dump = ask->dump;
  const int count = dump->field_count;
  if (md_words_accept(ask->words, "default")) {
    for (int k = 0; k < count; k++) dump->fields[k].heading[0] = 0;
    return YOKE_OK;
  }
  int64_t number = 0;
  for (int k = 0; k < count && !number; k++)
    if (md_words_accept(ask->words, dump->fields[k].column.name)) number = k + 1;
  if (!number) YOKE_TRY(md_words_integer(ask->words, "column", -count, count, &number));
  if (!number) return md_refuse(ask->words, "columns count from 1");
  md_field *field = &dump->fields[number > 0 ? number - 1 : count + number];
  return md_dump_take_name(ask->words, "column name", field->heading, MD_NAME_BYTES);
}

static yoke_status add_threshold(const request *ask) {
  static const char *const comparisons[] = {"<", "<=", ">", ">=", "==", "!=", "|^", NULL};
  md_dump *dump = ask->dump;
  if (md_words_accept(ask->words, "none")) {
    dump->threshold_count = 0;
    return YOKE_OK;
  }
  if (dump->threshold_count == MD_MAX_THRESHOLDS)
    return md_refuse(ask->words, "a dump has at most %d thresholds", MD_MAX_THRESHOLDS);
  md_threshold threshold;
  int comparison = 0;
  YOKE_TRY(md_column_take(ask->simulation, ask->words, &threshold.column, NULL));
  YOKE_TRY(md_words_choice(ask->words, "comparison", comparisons, &comparison));
  if (md_words_accept(ask->words, "LAST"))
    return md_refuse(ask->words, "the threshold LAST is not supported; give a number");
  YOKE_TRY(md_words_real(ask->words, "threshold", &threshold.value));
  threshold.comparison = (md_comparison)comparison;
  dump->thresholds[dump->threshold_count++] = threshold;
  return YOKE_OK;
}

static yoke_status set_region(const request *ask) {
  ask->dump->region[0] = 0;
  if (md_words_accept(ask->words, "none")) return YOKE_OK;
  md_words ahead = *ask->words;
  const md_region *region = NULL;
  YOKE_TRY(md_system_take_region(ask->simulation->system, &ahead, &region));
  return md_dump_take_name(ask->words, "region", ask->dump->region, MD_NAME_BYTES);
}

// For keywords that only tune how LAMMPS writes.
static yoke_status skip_flag(const request *ask) {
  bool ignored = false;
  return md_words_flag(ask->words, "value", &ignored);
}

enum { TEXT_STYLE = MD_DUMP_ATOM | MD_DUMP_CUSTOM | MD_DUMP_XYZ, ANY_STYLE = ~0 };

static const struct keyword {
  const char *name;
  int styles;
  yoke_status (*take)(const request *ask);
  size_t flag; // without `take`: the offset of the flag that it sets
} keywords[] = {{"append", TEXT_STYLE, NULL, offsetof(md_dump, append)},
                {"balance", ANY_STYLE, skip_flag, 0},
                {"buffer", ANY_STYLE, skip_flag, 0},
                {"colname", MD_DUMP_ATOM | MD_DUMP_CUSTOM, set_heading, 0},
                {"delay", ANY_STYLE, set_delay, 0},
                {"element", MD_DUMP_CUSTOM | MD_DUMP_XYZ, set_elements, 0},
                {"every", ANY_STYLE, set_every, 0},
                {"first", ANY_STYLE, NULL, offsetof(md_dump, first)},
                {"flush", ANY_STYLE, NULL, offsetof(md_dump, flush)},
                {"format", TEXT_STYLE, set_format, 0},
                {"header", TEXT_STYLE, NULL, offsetof(md_dump, with_header)},
                {"image", MD_DUMP_ATOM, NULL, offsetof(md_dump, with_images)},
                {"pad", TEXT_STYLE, set_pad, 0},
                {"pbc", ANY_STYLE, NULL, offsetof(md_dump, wrapped)},
                {"region", ANY_STYLE, set_region, 0},
                {"scale", MD_DUMP_ATOM, NULL, offsetof(md_dump, scaled)},
                {"skip", ANY_STYLE, set_skip, 0},
                {"sort", ANY_STYLE, set_sort, 0},
                {"thresh", ANY_STYLE, add_threshold, 0},
                {"time", TEXT_STYLE, NULL, offsetof(md_dump, with_time)},
                {"units", TEXT_STYLE, NULL, offsetof(md_dump, with_units)},
                {"unwrap", MD_DUMP_DCD, NULL, offsetof(md_dump, unwrapped)},
                {0}};

yoke_status md_dump_modify(md_dump *dump, md_simulation *simulation, md_words *words) {
  do {
    int index = 0;
    YOKE_TRY(md_words_entry(words, "keyword", keywords, sizeof *keywords, &index));
    const struct keyword *keyword = &keywords[index];
    if (!(keyword->styles & dump->style))
      return md_refuse(words, "the keyword '%s' does not apply to this dump's style",
                       keyword->name);
    if (keyword->take)
      YOKE_TRY(keyword->take(&(request){dump, simulation, words}));
    else
      YOKE_TRY(md_words_flag(words, keyword->name, (bool *)((char *)dump + keyword->flag)));
    md_dump_choose_fields(dump);
  } while (md_words_left(words));
  // The fields of the style `atom` may yet change to fit its format.
  return dump->style == MD_DUMP_ATOM ? YOKE_OK : md_dump_choose_formats(dump, words);
}
