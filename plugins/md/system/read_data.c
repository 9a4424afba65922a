#include "bonded/bonded.h"
#include "molecules/molecules.h"
#include "molecules/terms.h"
#include "system/arguments.h"
#include "system/data_file.h"
#include "system/state.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static yoke_status take_id_offset(md_words *words, md_data_file *file) {
  file->adds = true;
  if (md_words_accept(words, "merge")) return YOKE_OK;
  if (md_words_accept(words, "append")) {
    YOKE_TRY(md_population_largest_molecule(file->simulation, &file->molecule_offset));
    return md_population_largest_id(file->simulation, &file->id_offset);
  }
  YOKE_TRY(md_words_integer(words, "the id offset (or 'append' or 'merge')", 0, MD_MAX_ID - 1,
                            &file->id_offset));
  if (!file->simulation->model.topology.has_molecules) return YOKE_OK;
  return md_words_integer(words, "the molecule id offset", 0, MD_MAX_ID - 1,
                          &file->molecule_offset);
}

static yoke_status take_type_offsets(md_words *words, md_data_file *file) {
  YOKE_TRY(md_words_integer(words, "the atom type offset", 0, MD_MAX_TYPES, &file->type_offset));
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    YOKE_TRY(
        md_words_integer(words, "the type offset", 0, INT32_MAX, &file->terms[kind].type_offset));
  return YOKE_OK;
}

static yoke_status take_keyword(md_words *words, md_data_file *file) {
  enum { ADD, OFFSET, SHIFT, EXTRA_TYPES, GROUP, NOCOEFF };
  static const char *const keywords[] = {"add",   "offset",  "shift", "extra/atom/types",
                                         "group", "nocoeff", NULL};
  int keyword;
  const char *name;
  bool taken;
  YOKE_TRY(md_accept_room(file->simulation, words, "extra/", file->extra_term_types, &taken));
  if (taken) return YOKE_OK;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  switch (keyword) {
  case ADD: return take_id_offset(words, file);
  case OFFSET: return take_type_offsets(words, file);
  case SHIFT: return md_take_vector(words, "the shift", file->shift);
  case EXTRA_TYPES:
    return md_words_integer(words, "the number of types", 0, MD_MAX_TYPES, &file->extra_types);
  case GROUP:
    YOKE_TRY(md_words_text(words, "the group", &name));
    return md_system_define_group(file->simulation->system, words, name, &file->groups);
  default: file->skips_coefficients = true; return YOKE_OK;
  }
}

static yoke_status take_keywords(md_words *words, md_data_file *file) {
  while (md_words_left(words)) YOKE_TRY(take_keyword(words, file));
  file->groups |= MD_GROUP_ALL;
  if (file->adds) {
    if (file->extra_types) return md_refuse(words, "'extra/atom/types' is for the first data file");
    return md_system_require_box(file->simulation, words);
  }
  if (file->simulation->model.types)
    return md_refuse(words, "the box exists already; use 'add append' to add atoms to it");
  bool has_offset = file->type_offset;
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) has_offset |= file->terms[kind].type_offset > 0;
  if (has_offset || md_dot(file->shift, file->shift) > 0)
    return md_refuse(words, "'offset' and 'shift' need the keyword 'add'");
  return YOKE_OK;
}

static yoke_status adopt_box(md_data_file *file, const md_words *words) {
  md_model *model = &file->simulation->model;
  if (file->types + file->extra_types > MD_MAX_TYPES)
    return md_refuse(words, "there can be %d atom types at most", MD_MAX_TYPES);
  model->types = (int)(file->types + file->extra_types);
  memcpy(file->box.faces, model->box.faces, sizeof model->box.faces);
  file->box.planar = model->box.planar;
  model->box = file->box;
  return md_box_check(&model->box, words);
}

static yoke_status widen_box(md_data_file *file, const md_words *words) {
  md_model *model = &file->simulation->model;
  md_box *box = &model->box;
  const md_box *added = &file->box;
  if (file->types + file->type_offset > model->types)
    return md_refuse(words,
                     "the file needs %" PRId64 " atom types and the box has %d; make room with "
                     "'extra/atom/types' or in create_box",
                     file->types + file->type_offset, model->types);
  if (added->triclinic != box->triclinic || added->xy != box->xy || added->xz != box->xz ||
      added->yz != box->yz)
    return md_refuse(words, "the file's box must have the same tilts as the present one");
  for (int axis = 0; axis < 3; axis++) {
    box->low[axis] = fmin(box->low[axis], added->low[axis] + file->shift[axis]);
    box->high[axis] = fmax(box->high[axis], added->high[axis] + file->shift[axis]);
  }
  return YOKE_OK;
}

static yoke_status adopt_term_types(md_data_file *file, const md_words *words, int kind) {
  md_term_set *present = &file->simulation->model.topology.terms[kind];
  const md_data_terms *terms = &file->terms[kind];
  const char *name = md_term_name(kind);
  if (!file->adds) present->types = (int)(terms->types + file->extra_term_types[kind]);
  if (terms->types && terms->types + terms->type_offset > present->types)
    return md_refuse(words,
                     "the file needs %" PRId64 " %s types and the box has %d; make room with "
                     "'extra/%s/types' in the first read_data, or in create_box",
                     terms->types + terms->type_offset, name, present->types, name);
  if (terms->count && present->types <= terms->type_offset)
    return md_refuse(words, "%s has %ss, but no line 'N %s types'", file->lines.path, name, name);
  present->count += terms->count;
  return YOKE_OK;
}

static yoke_status read_masses(md_data_file *file) {
  bool seen[MD_MAX_TYPES] = {false};
  for (int64_t k = 0; k < file->types; k++) {
    int64_t type;
    YOKE_TRY(md_data_next_entry(file, k, file->types));
    const int columns = md_data_split(file);
    if (columns != 2)
      return md_refuse(&file->words, "found %d values instead of 'type mass'", columns);
    YOKE_TRY(md_words_integer(&file->words, "the atom type", 1, file->types, &type));
    if (seen[type - 1]) return md_refuse(&file->words, "type %" PRId64 " comes twice", type);
    seen[type - 1] = true;
    YOKE_TRY(md_take_positive(&file->words, "the mass",
                              &file->simulation->model.masses[type - 1 + file->type_offset]));
  }
  return YOKE_OK;
}

// A section of coefficients: of a kind of term, or else of pairs.
typedef struct coefficients {
  int kind, type_columns;
  int64_t lines, types, type_offset;
  const char *owner, *style;
} coefficients;

enum { PAIRS = -1 };

static coefficients pair_coefficients(const md_data_file *file, bool ij) {
  return (coefficients){PAIRS,
                        1 + ij,
                        ij ? file->types * (file->types + 1) / 2 : file->types,
                        file->types,
                        file->type_offset,
                        "pair",
                        md_pair_style_name(file->simulation)};
}

static coefficients term_coefficients(const md_data_file *file, int kind) {
  const md_data_terms *terms = &file->terms[kind];
  return (coefficients){kind,
                        1,
                        terms->types,
                        terms->types,
                        terms->type_offset,
                        md_term_name(kind),
                        md_bonded_style_name(file->simulation, kind)};
}

// Hands a line to the style, with the type offset added to its one or two types.
static yoke_status apply_coefficients(md_data_file *file, const coefficients *section) {
  char text[MD_PAIR_LINE_BYTES * 4];
  size_t length = 0;
  if (md_data_split(file) > MD_DATA_MAX_WORDS) return md_refuse(&file->words, "too many values");
  for (int k = 0; k < section->type_columns; k++) {
    int64_t type;
    YOKE_TRY(md_words_integer(&file->words, section->kind == PAIRS ? "the atom type" : "the type",
                              1, section->types, &type));
    length +=
        snprintf(text + length, sizeof text - length, "%" PRId64 " ", type + section->type_offset);
  }
  while (md_words_left(&file->words)) {
    const char *word;
    YOKE_TRY(md_words_text(&file->words, "the coefficient", &word));
    length += snprintf(text + length, sizeof text - length, "%s ", word);
    if (length >= sizeof text) return md_refuse(&file->words, "the line is too long");
  }
  const md_words *at = &file->words;
  if (section->kind == PAIRS)
    return md_pair_read_line(file->simulation, at->file, at->line, text,
                             section->type_columns == 2);
  return md_bonded_read_line(file->simulation, section->kind, at->file, at->line, text);
}

// A section's comment may name the style that it was written for, perhaps with a suffix.
static void compare_styles(md_data_file *file, const char *ours) {
  const char *noted = file->comment + strspn(file->comment, " \t");
  if (*noted && strncmp(noted, ours, strlen(ours)) != 0)
    md_warn(file->simulation, "%s:%d: the section %s is marked '%.40s', and is read as %s",
            file->words.file, file->words.line, file->section, noted, ours);
}

static yoke_status skip_entries(md_data_file *file, int64_t count) {
  for (int64_t k = 0; k < count; k++) YOKE_TRY(md_data_next_entry(file, k, count));
  return YOKE_OK;
}

static yoke_status read_coefficients(md_data_file *file, coefficients section) {
  if (file->skips_coefficients) return skip_entries(file, section.lines);
  if (!section.style)
    return md_refuse(&file->words, "put %s_style before read_data, or add 'nocoeff'",
                     section.owner);
  compare_styles(file, section.style);
  for (int64_t k = 0; k < section.lines; k++) {
    YOKE_TRY(md_data_next_entry(file, k, section.lines));
    YOKE_TRY(apply_coefficients(file, &section));
  }
  return YOKE_OK;
}

enum { MASSES, PAIR, PAIR_IJ, TERM_COEFFICIENTS, ATOMS = TERM_COEFFICIENTS + MD_TERM_KINDS };
enum { VELOCITIES = ATOMS + 1, TERMS, SECTION_COUNT = TERMS + MD_TERM_KINDS };

static const char *const sections[SECTION_COUNT + 1] = {
    "Masses",          "Pair Coeffs",     "PairIJ Coeffs", "Bond Coeffs", "Angle Coeffs",
    "Dihedral Coeffs", "Improper Coeffs", "Atoms",         "Velocities",  "Bonds",
    "Angles",          "Dihedrals",       "Impropers"};

static yoke_status take_section_name(md_data_file *file, bool seen[], int *section) {
  YOKE_TRY(md_data_take_section(file, sections, seen, section));
  if (*section > ATOMS && !seen[ATOMS])
    return md_refuse(&file->words, "the Atoms section must come first");
  return YOKE_OK;
}

// The rehearsal before a run leaves the atoms to that run, which reads them before its first step.
static bool skims(const md_data_file *file) {
  return file->simulation->rehearsal && !yoke_stage_only_checks(file->simulation->stage);
}

// Of the Atoms section or one that follows it.
static int64_t lines_of(const md_data_file *file, int section) {
  return section < TERMS ? file->atom_count : file->terms[section - TERMS].count;
}

static yoke_status read_section(md_data_file *file, int section) {
  if (section == MASSES) return read_masses(file);
  if (section < TERM_COEFFICIENTS)
    return read_coefficients(file, pair_coefficients(file, section == PAIR_IJ));
  if (section < ATOMS)
    return read_coefficients(file, term_coefficients(file, section - TERM_COEFFICIENTS));
  if (skims(file)) return skip_entries(file, lines_of(file, section));
  if (section >= TERMS) return md_data_read_terms(file, section - TERMS);
  if (section == VELOCITIES) return md_data_read_velocities(file);
  compare_styles(file, file->simulation->model.topology.atom_style);
  return md_data_read_atoms(file);
}

static bool only_atoms_are_left(const md_data_file *file, const bool seen[]) {
  if (!seen[MASSES] || file->skips_coefficients) return seen[MASSES];
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    if (file->terms[kind].types && md_bonded_style_name(file->simulation, kind) &&
        !seen[TERM_COEFFICIENTS + kind])
      return false;
  return !md_pair_style_name(file->simulation) || seen[PAIR] || seen[PAIR_IJ];
}

static yoke_status read_sections(md_data_file *file) {
  bool seen[SECTION_COUNT] = {false};
  while (file->text) {
    int section;
    YOKE_TRY(take_section_name(file, seen, &section));
    if (section == ATOMS && skims(file) && only_atoms_are_left(file, seen)) return YOKE_OK;
    YOKE_TRY(read_section(file, section));
    YOKE_TRY(md_data_next(file));
  }
  for (int section = ATOMS; section < SECTION_COUNT; section++)
    if (section != VELOCITIES && lines_of(file, section) && !seen[section])
      return md_refuse(&file->words, "the file ends without %s %s section; is it cut short?",
                       strchr("AI", *sections[section]) ? "an" : "a", sections[section]);
  return YOKE_OK;
}

static yoke_status admit_arrivals(md_data_file *file, const md_words *words) {
  md_simulation *simulation = file->simulation;
  const md_arrivals *arrivals = &file->arrivals;
  md_host_atoms atoms;
  YOKE_TRY(md_population_grow(simulation, arrivals->count, &atoms));
  for (int64_t k = 0; k < arrivals->count; k++)
    md_atom_put(&atoms, atoms.count - arrivals->count + k, &arrivals->atoms[k]);
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    if (file->terms[kind].count) YOKE_TRY(md_terms_attach(&file->terms[kind].waiting, kind, words));
  YOKE_TRY(md_topology_renew(simulation, words));
  if (!md_box_shrinks(&simulation->model.box)) return YOKE_OK;
  return md_engine_wrap(simulation->engine, &simulation->model);
}

static yoke_status read_file(md_data_file *file, const md_words *words, const char *path) {
  md_simulation *simulation = file->simulation;
  md_log(simulation, "Reading data file ...\n");
  YOKE_TRY(md_data_open(file, words, path));
  YOKE_TRY(md_data_read_header(file));
  YOKE_TRY(file->adds ? widen_box(file, words) : adopt_box(file, words));
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) YOKE_TRY(adopt_term_types(file, words, kind));
  md_log_box(simulation, "  ");
  md_box_establish(&simulation->model.box);
  YOKE_TRY(read_sections(file));
  return simulation->rehearsal ? YOKE_OK : admit_arrivals(file, words);
}

yoke_status md_command_read_data(md_simulation *simulation, md_words *words) {
  const double start = yoke_stage_seconds(simulation->stage);
  md_data_file file = {.simulation = simulation};
  const char *name;
  char path[PATH_MAX];
  YOKE_TRY(md_words_text(words, "the file", &name));
  YOKE_TRY(take_keywords(words, &file));
  YOKE_TRY(md_script_path(simulation, words, name, path));
  if (md_rehearsal_awaits(simulation, path)) return YOKE_OK;
  const yoke_status status = read_file(&file, words, path);
  md_lines_close(&file.lines);
  free(file.arrivals.atoms);
  free(file.arrivals.slots);
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) md_pile_free(&file.terms[kind].waiting);
  if (status == YOKE_OK) md_log_duration(simulation, words, start);
  return status;
}
