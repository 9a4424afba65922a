// The Atoms and Velocities sections. A hash of its id decides which rank keeps an atom, so that
// rank also meets any second line with that id, and the atom's velocity.
#include "script/script.h"
#include "system/arguments.h"
#include "system/data_file.h"
#include "system/frame.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>

enum { PLAIN_COLUMNS = 5, IMAGE_COLUMNS = 3, VELOCITY_COLUMNS = 4 };
enum { FIRST_SLOT_BITS = 10, FIRST_CAPACITY = 1024 };

// In place of a row: the atom was there before this file, or has been given its velocity.
enum { NO_ROW = -1 };

typedef struct md_id_slot {
  int64_t id; // 0 in a free slot
  int64_t row;
} md_id_slot;

// Fibonacci hashing: the top bits pick the slot.
static md_id_slot *find_slot(const md_arrivals *arrivals, int64_t id) {
  const uint64_t mask = (UINT64_C(1) << arrivals->slot_bits) - 1;
  uint64_t index = (uint64_t)id * UINT64_C(0x9e3779b97f4a7c15) >> (64 - arrivals->slot_bits);
  while (arrivals->slots[index].id && arrivals->slots[index].id != id) index = (index + 1) & mask;
  return &arrivals->slots[index];
}

bool md_data_is_own(const md_data_file *file, int64_t id) {
  const yoke_comm *comm = file->simulation->comm;
  return md_home_rank(comm, id) == yoke_comm_rank(comm);
}

bool md_data_has_atom(const md_data_file *file, int64_t id) {
  // A rehearsal does not know the atoms that were there before.
  return (file->adds && file->simulation->rehearsal) || find_slot(&file->arrivals, id)->id;
}

// Keeps the table at most half full.
static yoke_status reserve_slot(md_arrivals *arrivals, yoke_stage *stage) {
  const int64_t size = arrivals->slots ? INT64_C(1) << arrivals->slot_bits : 0;
  if (2 * arrivals->slots_used < size) return YOKE_OK;
  md_arrivals grown = *arrivals;
  grown.slot_bits = size ? arrivals->slot_bits + 1 : FIRST_SLOT_BITS;
  grown.slots = yoke_stage_allocate(stage, (size_t)1 << grown.slot_bits, sizeof *grown.slots);
  if (!grown.slots) return YOKE_FAILED;
  for (int64_t k = 0; k < size; k++)
    if (arrivals->slots[k].id) *find_slot(&grown, arrivals->slots[k].id) = arrivals->slots[k];
  free(arrivals->slots);
  *arrivals = grown;
  return YOKE_OK;
}

static yoke_status note_id(md_arrivals *arrivals, yoke_stage *stage, int64_t id, int64_t row) {
  *find_slot(arrivals, id) = (md_id_slot){id, row};
  arrivals->slots_used++;
  return reserve_slot(arrivals, stage);
}

// Storage follows the lines that are really there, whatever the header claims.
static yoke_status keep(md_arrivals *arrivals, yoke_stage *stage, const md_atom *atom) {
  if (arrivals->count == arrivals->capacity) {
    const int64_t capacity = arrivals->capacity ? 2 * arrivals->capacity : FIRST_CAPACITY;
    md_atom *atoms = realloc(arrivals->atoms, capacity * sizeof *atoms);
    if (!atoms) return yoke_stage_fail(stage, YOKE_FAILED, "out of host memory for atoms");
    arrivals->atoms = atoms;
    arrivals->capacity = capacity;
  }
  arrivals->atoms[arrivals->count] = *atom;
  return note_id(arrivals, stage, atom->id, arrivals->count++);
}

static yoke_status note_present_ids(md_data_file *file) {
  md_simulation *simulation = file->simulation;
  YOKE_TRY(reserve_slot(&file->arrivals, simulation->stage));
  if (simulation->rehearsal || simulation->model.atom_count == 0) return YOKE_OK;
  md_host_atoms atoms;
  YOKE_TRY(md_atoms_on_host(simulation->atoms, YOKE_READ, &atoms));
  md_pile ids = md_pile_of(simulation, 1);
  yoke_status status = YOKE_OK;
  for (int64_t row = 0; row < atoms.count && status == YOKE_OK; row++)
    status = md_pile_add(&ids, &atoms.id[row]);
  if (status == YOKE_OK) status = md_pile_send(&ids, md_home_rank);
  for (int64_t k = 0; k < ids.count && status == YOKE_OK; k++)
    status = note_id(&file->arrivals, simulation->stage, ids.words[k], NO_ROW);
  md_pile_free(&ids);
  return status;
}

void md_data_note_wrong_id(const md_data_file *file, int64_t id, md_wrong_id *wrong) {
  if (wrong->line == INT64_MAX) *wrong = (md_wrong_id){file->words.line, id};
}

yoke_status md_data_agree_on_ids(md_data_file *file, md_wrong_id own, const char *problem) {
  yoke_comm *comm = file->simulation->comm;
  md_wrong_id first = own;
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_MINIMUM, YOKE_INT64, &first.line, 1));
  if (first.line == INT64_MAX) return YOKE_OK;
  if (own.line != first.line) first.id = 0;
  YOKE_TRY(yoke_comm_reduce(comm, YOKE_MAXIMUM, YOKE_INT64, &first.id, 1));
  file->words.line = (int)first.line;
  return md_refuse(&file->words, "the atom id %" PRId64 " %s", first.id, problem);
}

static yoke_status take_id(md_data_file *file, int64_t *id) {
  YOKE_TRY(md_words_integer(&file->words, "the atom id", 1, MD_MAX_ID - file->id_offset, id));
  *id += file->id_offset;
  return YOKE_OK;
}

typedef struct atoms_section {
  md_frame frame;
  int columns;        // of the first line
  bool images_erased; // along an axis that is not periodic
} atoms_section;

static yoke_status check_columns(md_data_file *file, atoms_section *section) {
  const int columns = md_data_split(file);
  const md_topology *topology = &file->simulation->model.topology;
  const int needed = PLAIN_COLUMNS + topology->has_molecules + topology->has_charges;
  if (columns != needed && columns != needed + IMAGE_COLUMNS)
    return md_refuse(&file->words,
                     "found %d values, but atom_style %s has 'id %stype %sx y z' and perhaps "
                     "three image flags",
                     columns, topology->atom_style, topology->has_molecules ? "molecule " : "",
                     topology->has_charges ? "charge " : "");
  if (section->columns && columns != section->columns)
    return md_refuse(&file->words, "found %d values, but the first atom has %d", columns,
                     section->columns);
  section->columns = columns;
  return YOKE_OK;
}

static yoke_status flatten(const md_words *words, md_atom *atom) {
  static const double ROUNDING = 1e-12;
  if (fabs(atom->position[2]) > ROUNDING)
    return md_refuse(words, "in two dimensions z must be 0, not %g", atom->position[2]);
  atom->position[2] = 0;
  atom->image[2] = 0;
  return YOKE_OK;
}

// The columns before the position.
static yoke_status take_identity(md_data_file *file, md_atom *atom) {
  const md_model *model = &file->simulation->model;
  md_words *words = &file->words;
  int64_t type;
  YOKE_TRY(take_id(file, &atom->id));
  if (model->topology.has_molecules)
    YOKE_TRY(md_words_integer(words, "the molecule id", -MD_MAX_ID,
                              MD_MAX_ID - file->molecule_offset, &atom->molecule));
  atom->molecule += file->molecule_offset;
  YOKE_TRY(md_words_integer(words, "the atom type", 1, model->types - file->type_offset, &type));
  atom->type = (int32_t)(type + file->type_offset);
  return model->topology.has_charges ? md_words_real(words, "the charge", &atom->charge) : YOKE_OK;
}

static yoke_status parse_atom(md_data_file *file, atoms_section *section, md_atom *atom) {
  md_words *words = &file->words;
  int64_t number;
  YOKE_TRY(check_columns(file, section));
  YOKE_TRY(take_identity(file, atom));
  YOKE_TRY(md_take_vector(words, "a coordinate", atom->position));
  for (int axis = 0; axis < 3 && md_words_left(words); axis++) {
    YOKE_TRY(md_words_integer(words, "an image flag", -INT32_MAX / 2, INT32_MAX / 2, &number));
    if (md_box_is_periodic(&section->frame.box, axis))
      atom->image[axis] = (int32_t)number;
    else if (number)
      section->images_erased = true;
  }
  for (int axis = 0; axis < 3; axis++)
    if (file->shift[axis] != 0) atom->position[axis] += file->shift[axis];
  if (section->frame.box.planar) YOKE_TRY(flatten(words, atom));
  const int axis = md_frame_wrap(&section->frame, atom->position, atom->image);
  if (axis < 0) return YOKE_OK;
  return md_refuse(words, "atom %" PRId64 " lies %s along %c", atom->id,
                   md_box_is_periodic(&section->frame.box, axis)
                       ? "billions of box lengths away"
                       : "outside the box or on its upper face; widen the box",
                   "xyz"[axis]);
}

yoke_status md_data_read_atoms(md_data_file *file) {
  md_simulation *simulation = file->simulation;
  atoms_section section = {.frame = md_frame_of(&simulation->model.box)};
  md_wrong_id repeated = {.line = INT64_MAX};
  md_log(simulation, "  reading atoms ...\n");
  YOKE_TRY(note_present_ids(file));
  for (int64_t k = 0; k < file->atom_count; k++) {
    md_atom atom = {.groups = file->groups};
    YOKE_TRY(md_data_next_entry(file, k, file->atom_count));
    YOKE_TRY(parse_atom(file, &section, &atom));
    if (!md_data_is_own(file, atom.id)) continue;
    if (find_slot(&file->arrivals, atom.id)->id)
      md_data_note_wrong_id(file, atom.id, &repeated);
    else
      YOKE_TRY(keep(&file->arrivals, simulation->stage, &atom));
  }
  YOKE_TRY(md_data_agree_on_ids(file, repeated, "is in use already"));
  md_log(simulation, "  %" PRId64 " atoms\n", file->atom_count);
  if (section.images_erased)
    md_warn(simulation, "Image flags along axes that are not periodic were set to zero");
  return YOKE_OK;
}

yoke_status md_data_read_velocities(md_data_file *file) {
  md_wrong_id unknown = {.line = INT64_MAX};
  md_log(file->simulation, "  reading velocities ...\n");
  for (int64_t k = 0; k < file->atom_count; k++) {
    int64_t id;
    double velocity[3];
    YOKE_TRY(md_data_next_entry(file, k, file->atom_count));
    const int columns = md_data_split(file);
    if (columns != VELOCITY_COLUMNS)
      return md_refuse(&file->words, "found %d values instead of 'id vx vy vz'", columns);
    YOKE_TRY(take_id(file, &id));
    YOKE_TRY(md_take_vector(&file->words, "the velocity", velocity));
    if (!md_data_is_own(file, id)) continue;
    md_id_slot *slot = find_slot(&file->arrivals, id);
    if (!slot->id || slot->row == NO_ROW) {
      md_data_note_wrong_id(file, id, &unknown);
      continue;
    }
    memcpy(file->arrivals.atoms[slot->row].velocity, velocity, sizeof velocity);
    slot->row = NO_ROW;
  }
  YOKE_TRY(md_data_agree_on_ids(file, unknown, "comes twice, or is not in the Atoms section"));
  md_log(file->simulation, "  %" PRId64 " velocities\n", file->atom_count);
  return YOKE_OK;
}
