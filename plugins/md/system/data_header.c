// The lines of a data file before its first section: some numbers, then the words that name them.
#include "molecules/molecules.h"
#include "molecules/terms.h"
#include "script/script.h"
#include "system/data_file.h"

#include <math.h>
#include <string.h>
#include <yoke/spelling.h>

static yoke_status take_atom_count(md_data_file *file, int unused) {
  (void)unused;
  YOKE_TRY(md_words_integer(&file->words, "the number of atoms", 0, INT64_MAX, &file->atom_count));
  return md_population_admit(file->simulation, &file->words, (double)file->atom_count);
}

static yoke_status take_type_count(md_data_file *file, int unused) {
  (void)unused;
  return md_words_integer(&file->words, "the number of atom types", 0, MD_MAX_TYPES, &file->types);
}

static yoke_status take_bounds(md_data_file *file, int axis) {
  double *low = &file->box.low[axis], *high = &file->box.high[axis];
  YOKE_TRY(md_words_real(&file->words, "the lower bound", low));
  YOKE_TRY(md_words_real(&file->words, "the upper bound", high));
  if (*low < *high && isfinite(*high - *low)) return YOKE_OK;
  return md_refuse(&file->words, "%clo must be less than %chi", "xyz"[axis], "xyz"[axis]);
}

static yoke_status take_tilts(md_data_file *file, int unused) {
  (void)unused;
  file->box.triclinic = true;
  YOKE_TRY(md_words_real(&file->words, "the tilt xy", &file->box.xy));
  YOKE_TRY(md_words_real(&file->words, "the tilt xz", &file->box.xz));
  return md_words_real(&file->words, "the tilt yz", &file->box.yz);
}

static yoke_status take_term_count(md_data_file *file, int kind) {
  int64_t *count = &file->terms[kind].count;
  YOKE_TRY(md_words_integer(&file->words, "the count", 0, MD_MAX_ID, count));
  return *count ? md_require_terms(file->simulation, &file->words, kind) : YOKE_OK;
}

static yoke_status take_term_types(md_data_file *file, int kind) {
  int64_t *types = &file->terms[kind].types;
  YOKE_TRY(md_words_integer(&file->words, "the number of types", 0, MD_MAX_TERM_TYPES, types));
  return *types ? md_require_terms(file->simulation, &file->words, kind) : YOKE_OK;
}

// A count of what no atom style has. Those that only reserve memory may have any value.
static yoke_status take_other_count(md_data_file *file, int only_reserves) {
  int64_t count;
  YOKE_TRY(md_words_integer(&file->words, "the count", 0, INT64_MAX, &count));
  if (count == 0 || only_reserves) return YOKE_OK;
  return md_refuse(&file->words, "particles with a shape are not supported");
}

static yoke_status refuse_general_box(md_data_file *file, int unused) {
  (void)unused;
  return md_refuse(&file->words, "general triclinic boxes (avec, bvec, cvec, abc origin) are not "
                                 "supported; give the bounds and 'xy xz yz'");
}

typedef struct header_line {
  const char *name;
  yoke_status (*take)(md_data_file *file, int variant);
  int values, variant;
} header_line;

static const header_line header_lines[] = {
    {"atoms", take_atom_count, 1, 0},
    {"atom types", take_type_count, 1, 0},
    {"xlo xhi", take_bounds, 2, 0},
    {"ylo yhi", take_bounds, 2, 1},
    {"zlo zhi", take_bounds, 2, 2},
    {"xy xz yz", take_tilts, 3, 0},
    {"bonds", take_term_count, 1, MD_BOND},
    {"angles", take_term_count, 1, MD_ANGLE},
    {"dihedrals", take_term_count, 1, MD_DIHEDRAL},
    {"impropers", take_term_count, 1, MD_IMPROPER},
    {"bond types", take_term_types, 1, MD_BOND},
    {"angle types", take_term_types, 1, MD_ANGLE},
    {"dihedral types", take_term_types, 1, MD_DIHEDRAL},
    {"improper types", take_term_types, 1, MD_IMPROPER},
    {"ellipsoids", take_other_count, 1, false},
    {"lines", take_other_count, 1, false},
    {"triangles", take_other_count, 1, false},
    {"bodies", take_other_count, 1, false},
    {"extra bond per atom", take_other_count, 1, true},
    {"extra angle per atom", take_other_count, 1, true},
    {"extra dihedral per atom", take_other_count, 1, true},
    {"extra improper per atom", take_other_count, 1, true},
    {"extra special per atom", take_other_count, 1, true},
    {"avec", refuse_general_box, 3, 0},
    {"bvec", refuse_general_box, 3, 0},
    {"cvec", refuse_general_box, 3, 0},
    {"abc origin", refuse_general_box, 3, 0},
};

// What follows the words that start like numbers, in a tidy line.
static const char *skip_values(const char *text, int *values) {
  for (*values = 0; *text && strchr("0123456789+-.", *text); ++*values) {
    text += strcspn(text, " ");
    if (*text) text++;
  }
  return text;
}

static yoke_status read_line(md_data_file *file, bool seen[]) {
  int values;
  md_data_tidy(file->text);
  const char *name = skip_values(file->text, &values), *nearest = NULL;
  for (int k = 0; k < YOKE_COUNT(header_lines); k++) {
    const header_line *line = &header_lines[k];
    nearest = yoke_spelling_nearer(name, nearest, line->name);
    if (strcmp(name, line->name) != 0) continue;
    if (values != line->values)
      return md_refuse(&file->words, "'%s' takes %d numbers, not %d", name, line->values, values);
    if (seen[k]) return md_refuse(&file->words, "'%s' is given twice", name);
    seen[k] = true;
    md_data_split(file);
    return line->take(file, line->variant);
  }
  if (!*name) return md_refuse(&file->words, "numbers without a keyword or a section's name");
  return md_refuse(&file->words, "cannot read '%.80s'; the nearest keyword is '%s'", file->text,
                   nearest);
}

// write_data notes the units in the title.
static void compare_units(md_data_file *file, const char *title) {
  static const char label[] = "units = ";
  const char *noted = strstr(title, label), *ours = file->simulation->model.units->name;
  if (!noted) return;
  noted += strlen(label);
  const int length = (int)strcspn(noted, " \t,");
  if (length != (int)strlen(ours) || strncmp(noted, ours, length) != 0)
    md_warn(file->simulation, "%s was written in %.*s units, and is read in %s units",
            file->lines.path, length, noted, ours);
}

yoke_status md_data_read_header(md_data_file *file) {
  file->box = (md_box){.low = {-0.5, -0.5, -0.5}, .high = {0.5, 0.5, 0.5}};
  char *title;
  YOKE_TRY(md_lines_next(&file->lines, &title));
  if (title) compare_units(file, title);
  bool seen[YOKE_COUNT(header_lines)] = {false};
  YOKE_TRY(md_data_next(file));
  while (md_data_is_entry(file)) {
    YOKE_TRY(read_line(file, seen));
    YOKE_TRY(md_data_next(file));
  }
  if (file->types + file->extra_types > 0 || (file->adds && file->atom_count == 0)) return YOKE_OK;
  if (file->text)
    return md_refuse(&file->words,
                     "it ends at '%.60s' without a line 'N atom types'; only the first line of a "
                     "data file is a title, and other remarks start with #",
                     file->text);
  return md_refuse(&file->words, "the file ends without a line 'N atom types'");
}
