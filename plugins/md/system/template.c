// The command `molecule`. Its files are laid out like data files.
#include "system/template.h"

#include "molecules/terms.h"
#include "script/list.h"
#include "system/arguments.h"
#include "system/data_file.h"
#include "system/state.h"

#include <inttypes.h>

enum { MAX_TEMPLATE_ATOMS = 10000000 };

typedef struct template_file {
  md_data_file data; // has the counts and the offsets of types
  md_template *template;
  double scale;
  bool *listed; // the atoms that the section in hand has had
} template_file;

void md_templates_destroy(md_template *list) {
  while (list) {
    md_template *next = list->next;
    for (int kind = 0; kind < MD_TERM_KINDS; kind++) md_pile_free(&list->terms[kind]);
    free(list->name);
    free(list->atoms);
    free(list);
    list = next;
  }
}

static yoke_status take_keyword(md_words *words, template_file *file) {
  enum { ATOM_TYPES = MD_TERM_KINDS, OFFSET, SCALE };
  md_data_file *data = &file->data;
  int keyword = 0;
  YOKE_TRY(md_words_choice(words, "keyword",
                           MD_CHOICES("boff", "aoff", "doff", "ioff", "toff", "offset", "scale"),
                           &keyword));
  if (keyword == SCALE) return md_take_positive(words, "the scale", &file->scale);
  if (keyword >= ATOM_TYPES)
    YOKE_TRY(md_words_integer(words, "the atom type offset", 0, MD_MAX_TYPES, &data->type_offset));
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    if (keyword == kind || keyword == OFFSET)
      YOKE_TRY(md_words_integer(words, "the type offset", 0, MD_MAX_TERM_TYPES,
                                &data->terms[kind].type_offset));
  return YOKE_OK;
}

// The last three only matter to rigid bodies.
static yoke_status read_header_line(md_data_file *data) {
  enum { ATOMS = MD_TERM_KINDS };
  static const char *const keywords[] = {"bonds", "angles", "dihedrals", "impropers", "atoms",
                                         "mass",  "com",    "inertia",   NULL};
  const int columns = md_data_split(data);
  md_words last = data->words;
  int keyword = 0;
  last.next = last.count - 1;
  YOKE_TRY(md_words_choice(&last, "keyword", keywords, &keyword));
  if (keyword > ATOMS) return YOKE_OK;
  if (columns != 2) return md_refuse(&last, "'%s' takes one number", keywords[keyword]);
  if (keyword < ATOMS)
    return md_words_integer(&data->words, "the count", 0, MD_MAX_ID, &data->terms[keyword].count);
  return md_words_integer(&data->words, "the number of atoms", 1, MAX_TEMPLATE_ATOMS,
                          &data->atom_count);
}

// The sections from SPECIAL_COUNTS on follow from the others, or serve what yoke lacks.
enum { COORDS = MD_TERM_KINDS, TYPES, CHARGES, MOLECULES, SPECIAL_COUNTS, SECTION_COUNT = 15 };

static const char *const sections[SECTION_COUNT + 1] = {"Bonds",
                                                        "Angles",
                                                        "Dihedrals",
                                                        "Impropers",
                                                        "Coords",
                                                        "Types",
                                                        "Charges",
                                                        "Molecules",
                                                        "Special Bond Counts",
                                                        "Special Bonds",
                                                        "Shake Flags",
                                                        "Shake Atoms",
                                                        "Shake Bond Types",
                                                        "Masses",
                                                        "Diameters"};

static yoke_status read_atom_line(template_file *file, int section) {
  md_words *words = &file->data.words;
  const int columns = md_data_split(&file->data), needed = section == COORDS ? 4 : 2;
  if (columns != needed) return md_refuse(words, "found %d values instead of %d", columns, needed);
  int64_t number = 0;
  YOKE_TRY(md_words_integer(words, "the atom", 1, file->template->size, &number));
  if (file->listed[number - 1]) return md_refuse(words, "atom %" PRId64 " comes twice", number);
  file->listed[number - 1] = true;
  md_template_atom *atom = &file->template->atoms[number - 1];
  switch (section) {
  case COORDS: return md_take_vector(words, "a coordinate", atom->offset);
  case TYPES: return md_words_integer(words, "the atom type", 1, MD_MAX_TYPES, &atom->type);
  case CHARGES: return md_words_real(words, "the charge", &atom->charge);
  default: return md_words_integer(words, "the molecule", 1, MAX_TEMPLATE_ATOMS, &atom->molecule);
  }
}

static yoke_status read_term_line(template_file *file, int kind) {
  int64_t term[MD_MAX_TERM_WORDS] = {0};
  YOKE_TRY(md_data_take_term(&file->data, kind, MD_MAX_TERM_TYPES, file->template->size, term));
  term[0] += file->data.terms[kind].type_offset;
  return md_pile_add(&file->template->terms[kind], term);
}

static int64_t lines_of(const md_data_file *data, int section) {
  return section < COORDS ? data->terms[section].count : data->atom_count;
}

static yoke_status read_sections(template_file *file) {
  md_data_file *data = &file->data;
  bool seen[SECTION_COUNT] = {false};
  while (data->text) {
    int section = 0;
    YOKE_TRY(md_data_take_section(data, sections, seen, &section));
    memset(file->listed, 0, data->atom_count * sizeof *file->listed);
    for (int64_t k = 0; k < lines_of(data, section); k++) {
      YOKE_TRY(md_data_next_entry(data, k, lines_of(data, section)));
      if (section < COORDS)
        YOKE_TRY(read_term_line(file, section));
      else if (section < SPECIAL_COUNTS)
        YOKE_TRY(read_atom_line(file, section));
    }
    YOKE_TRY(md_data_next(data));
  }
  for (int section = 0; section <= TYPES; section++)
    if (lines_of(data, section) && !seen[section])
      return md_refuse(&data->words, "the file ends without the section %s", sections[section]);
  file->template->has_charges = seen[CHARGES];
  return YOKE_OK;
}

static void settle(const template_file *file) {
  md_template *template = file->template;
  md_template_atom *const first = template->atoms, *const end = first + template->size;
  double sum[3] = {0};
  for (md_template_atom *atom = first; atom < end; atom++) {
    for (int axis = 0; axis < 3; axis++) sum[axis] += atom->offset[axis] *= file->scale;
    atom->type += file->data.type_offset;
    if (atom->molecule == 0) atom->molecule = 1;
    if (atom->molecule > template->molecules) template->molecules = atom->molecule;
  }
  for (md_template_atom *atom = first; atom < end; atom++)
    for (int axis = 0; axis < 3; axis++) atom->offset[axis] -= sum[axis] / (double)template->size;
}

static yoke_status read_file(template_file *file, const md_words *words, const char *path) {
  md_data_file *data = &file->data;
  md_template *template = file->template;
  char *title = NULL;
  YOKE_TRY(md_data_open(data, words, path));
  YOKE_TRY(md_lines_next(&data->lines, &title));
  YOKE_TRY(md_data_next(data));
  while (md_data_is_entry(data)) {
    YOKE_TRY(read_header_line(data));
    YOKE_TRY(md_data_next(data));
  }
  if (data->atom_count == 0)
    return md_refuse(&data->words, "there is no line 'N atoms'; the first line is a title, and "
                                   "JSON files are not supported");
  template->size = data->atom_count;
  template->atoms = yoke_stage_allocate(words->stage, template->size, sizeof *template->atoms);
  file->listed = yoke_stage_allocate(words->stage, template->size, sizeof *file->listed);
  if (!template->atoms || !file->listed) return YOKE_FAILED;
  YOKE_TRY(read_sections(file));
  settle(file);
  md_log(data->simulation, "Read molecule template %s:\n  %" PRId64 " atoms\n", template->name,
         template->size);
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    md_log(data->simulation, "  %" PRId64 " %ss\n", template->terms[kind].count,
           md_term_name(kind));
  return YOKE_OK;
}

static yoke_status load(md_simulation *simulation, md_words *words, md_template *template) {
  template_file file = {.data = {.simulation = simulation}, .template = template, .scale = 1};
  const char *name = NULL;
  char path[PATH_MAX];
  YOKE_TRY(md_words_text(words, "the file", &name));
  while (md_words_left(words)) YOKE_TRY(take_keyword(words, &file));
  YOKE_TRY(md_script_path(simulation, words, name, path));
  if (md_rehearsal_awaits(simulation, path)) return YOKE_OK;
  const yoke_status status = read_file(&file, words, path);
  md_lines_close(&file.data.lines);
  free(file.listed);
  return status;
}

yoke_status md_command_molecule(md_simulation *simulation, md_words *words) {
  md_template **list = &simulation->system->templates;
  const char *name = NULL;
  YOKE_TRY(md_words_text(words, "the template's id", &name));
  for (const md_template *other = *list; other; other = other->next)
    if (!strcmp(other->name, name))
      return md_refuse(words, "the template '%s' exists already", name);
  md_template *template = yoke_stage_allocate(simulation->stage, 1, sizeof *template);
  if (!template) return YOKE_FAILED;
  template->name = md_text_copy(simulation->stage, name);
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    template->terms[kind] = md_pile_of(simulation, md_term_words(kind));
  const yoke_status status = template->name ? load(simulation, words, template) : YOKE_FAILED;
  if (status != YOKE_OK || template->size == 0) {
    md_templates_destroy(template);
    return status;
  }
  template->next = *list;
  *list = template;
  return YOKE_OK;
}
