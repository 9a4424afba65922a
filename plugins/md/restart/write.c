#include "molecules/terms.h"
#include "restart/restart.h"
#include "restart/rows.h"
#include "system/system.h"

static yoke_file_entry text_entry(const char *path, const char *text) {
  return (yoke_file_entry){.path = path, .text = text};
}

static yoke_file_entry numbers(const char *path, yoke_type type, const void *values, int64_t count,
                               const char *unit) {
  return (yoke_file_entry){
      .path = path, .type = type, .unit = unit, .rows = values, .count = count};
}

static yoke_file_entry of_atoms(const char *path, yoke_type type, int width, const void *rows,
                                const md_host_atoms *atoms, const char *unit) {
  yoke_file_entry entry = numbers(path, type, rows, atoms->count, unit);
  entry.width = width;
  entry.partitioned = true;
  return entry;
}

// The entries that depend on the atom style, with room for what they point to.
typedef struct molecular_part {
  yoke_file_entry entries[8 + MD_TERM_KINDS];
  int count;
  int32_t types[MD_TERM_KINDS], per_atom[MD_TERM_KINDS], needs[2];
} molecular_part;

static yoke_status describe_molecules(md_simulation *simulation, const md_host_atoms *atoms,
                                      molecular_part *part) {
  const md_topology *topology = &simulation->model.topology;
  yoke_file_entry *next = part->entries;
  part->needs[0] = topology->needs_angle;
  part->needs[1] = topology->needs_dihedral;
  *next++ = text_entry("atom_style", topology->atom_style);
  *next++ = numbers("term_types", YOKE_INT32, part->types, MD_TERM_KINDS, NULL);
  *next++ = numbers("special_bonds/lj", YOKE_DOUBLE, topology->lj_factors + 1, MD_LEVELS, NULL);
  *next++ =
      numbers("special_bonds/coul", YOKE_DOUBLE, topology->coulomb_factors + 1, MD_LEVELS, NULL);
  *next++ = numbers("special_bonds/angle_dihedral", YOKE_INT32, part->needs, 2, NULL);
  *next++ = numbers("terms_per_atom", YOKE_INT32, part->per_atom, MD_TERM_KINDS, NULL);
  if (atoms->charge) *next++ = of_atoms("atoms/charge", YOKE_DOUBLE, 0, atoms->charge, atoms, NULL);
  if (atoms->molecule)
    *next++ = of_atoms("atoms/molecule", YOKE_INT64, 0, atoms->molecule, atoms, NULL);
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    md_term_rows rows;
    YOKE_TRY(md_terms_on_host(simulation, kind, YOKE_READ, &rows));
    part->types[kind] = topology->terms[kind].types;
    part->per_atom[kind] = rows.per_atom;
    if (rows.per_atom)
      *next++ = of_atoms(md_restart_term_path(kind), YOKE_INT64, rows.per_atom * rows.width,
                         rows.words, atoms, NULL);
  }
  part->count = (int)(next - part->entries);
  return YOKE_OK;
}

// Stores the `count` entries, and after them those of molecules and the kept rows.
static yoke_status store(md_simulation *simulation, const char *path,
                         const yoke_file_entry *entries, int count, const md_host_atoms *atoms) {
  yoke_file_entry all[2 * MD_MAX_ARRAYS];
  char(*paths)[MD_KEPT_PATH_BYTES] =
      yoke_stage_allocate(simulation->stage, MD_MAX_ARRAYS, sizeof *paths);
  molecular_part molecules = {0};
  yoke_status status = paths ? describe_molecules(simulation, atoms, &molecules) : YOKE_FAILED;
  memcpy(all, entries, count * sizeof *all);
  for (int k = 0; k < molecules.count; k++) all[count++] = molecules.entries[k];
  const md_instance *keeper = NULL;
  for (int k = 0; status == YOKE_OK && (keeper = md_restart_keeper_at(simulation, k)); k++) {
    const int width = (int)yoke_buffer_describe(keeper->kept_rows)->row_shape[0];
    const void *rows = yoke_buffer_host_rows(keeper->kept_rows, YOKE_READ, 0, atoms->count);
    if (!rows) status = YOKE_FAILED;
    md_restart_kept_path(keeper, paths[k]);
    all[count++] = of_atoms(paths[k], YOKE_DOUBLE, width, rows, atoms, NULL);
  }
  status = yoke_comm_agree(simulation->comm, status);
  if (status == YOKE_OK) status = yoke_store_file(simulation->stage, path, all, count);
  free(paths);
  return status;
}

static yoke_status write_file(md_simulation *simulation, const char *path,
                              const md_restart_head *head) {
  md_host_atoms atoms;
  YOKE_TRY(
      yoke_comm_agree(simulation->comm, md_atoms_on_host(simulation->atoms, YOKE_READ, &atoms)));
  const md_box *box = &head->box;
  const md_units *units = head->units;
  const int32_t version = MD_RESTART_VERSION;
  const int32_t dimension = md_box_dimension(box);
  const double tilts[] = {box->xy, box->xz, box->yz};
  char faces[] = "pp pp pp";
  for (int k = 0; k < 6; k++) faces[k + k / 2] = "pfsm"[box->faces[k / 2][k % 2]];
  const yoke_file_entry entries[] = {
      text_entry("format", MD_RESTART_FORMAT),
      numbers("format_version", YOKE_INT32, &version, 1, NULL),
      text_entry("units", units->name),
      numbers("step", YOKE_INT64, &head->step, 1, NULL),
      numbers("time", YOKE_DOUBLE, &head->time, 1, units->time),
      numbers("timestep", YOKE_DOUBLE, &head->timestep, 1, units->time),
      numbers("box/dimension", YOKE_INT32, &dimension, 1, NULL),
      text_entry("box/boundary", faces),
      numbers("box/low", YOKE_DOUBLE, box->low, 3, units->length),
      numbers("box/high", YOKE_DOUBLE, box->high, 3, units->length),
      numbers("box/first_low", YOKE_DOUBLE, box->first_low, 3, units->length),
      numbers("box/first_high", YOKE_DOUBLE, box->first_high, 3, units->length),
      numbers("box/tilts", YOKE_DOUBLE, tilts, box->triclinic ? 3 : 0, units->length),
      numbers("masses", YOKE_DOUBLE, head->masses, head->types, units->mass),
      text_entry("groups", md_restart_text_of(head, MD_GROUP_LINES)),
      text_entry("pair", md_restart_text_of(head, MD_PAIR_LINES)),
      text_entry("fixes", md_restart_text_of(head, MD_FIX_LINES)),
      text_entry("kept", md_restart_text_of(head, MD_KEPT_LINES)),
      of_atoms("atoms/id", YOKE_INT64, 0, atoms.id, &atoms, NULL),
      of_atoms("atoms/type", YOKE_INT32, 0, atoms.type, &atoms, NULL),
      of_atoms("atoms/groups", YOKE_UINT32, 0, atoms.groups, &atoms, NULL),
      of_atoms("atoms/image", YOKE_INT32, 3, atoms.image, &atoms, NULL),
      of_atoms("atoms/position", YOKE_DOUBLE, 3, atoms.position, &atoms, units->length),
      of_atoms("atoms/velocity", YOKE_DOUBLE, 3, atoms.velocity, &atoms, units->velocity),
  };
  return store(simulation, path, entries, YOKE_COUNT(entries), &atoms);
}

yoke_status md_restart_write(md_simulation *simulation, const char *path) {
  md_restart_head *head = NULL;
  YOKE_TRY(md_restart_head_take(simulation, &head));
  if (simulation->rehearsal) {
    md_rehearsal_foresee(simulation, head);
    return YOKE_OK;
  }
  const yoke_status status = write_file(simulation, path, head);
  free(head);
  return status;
}

yoke_status md_command_write_restart(md_simulation *simulation, md_words *words) {
  char name[PATH_MAX], path[PATH_MAX];
  YOKE_TRY(md_restart_take_name(words, name));
  YOKE_TRY(md_restart_take_keywords(words));
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(md_script_numbered_path(simulation, words, name, path));
  if (!simulation->rehearsal && md_box_shrinks(&simulation->model.box))
    YOKE_TRY(md_engine_wrap(simulation->engine, &simulation->model));
  return md_restart_write(simulation, path);
}
