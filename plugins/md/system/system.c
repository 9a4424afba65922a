// The table of commands, and the small ones: those that set up the box and the types.
#include "checkpoint/members.h"
#include "molecules/molecules.h"
#include "system/arguments.h"
#include "system/region.h"
#include "system/state.h"
#include "system/template.h"

#include <math.h>
#include <string.h>

yoke_status md_system_create(md_simulation *simulation) {
  md_system *system = yoke_stage_allocate(simulation->stage, 1, sizeof *system);
  if (!system) return YOKE_FAILED;
  simulation->system = system;
  for (int axis = 0; axis < 3; axis++) system->lattice.spacings[axis] = 1;
  uint32_t all;
  return md_system_define_group(system, &(md_words){.stage = simulation->stage}, "all", &all);
}

void md_system_destroy(md_system *system) {
  if (!system) return;
  md_regions_free(&system->regions);
  md_templates_destroy(system->templates);
  for (int k = 0; k < MD_MAX_GROUPS; k++) free(system->group_names[k]);
  free(system);
}

yoke_status md_system_keep_groups(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  static const md_member NAME[] = {{.name = "name"}, {0}};
  return md_keep_array(simulation->stage, checkpoint, "groups", NAME,
                       (void *)simulation->system->group_names, sizeof(char *), MD_MAX_GROUPS);
}

void md_system_improvise(md_simulation *simulation, bool box) {
  enum { TYPES = 64, LENGTH = 100 };
  md_model *model = &simulation->model;
  if (!simulation->system) return;
  simulation->system->improvised = true;
  if (!box || model->types) return;
  model->types = TYPES;
  for (int axis = 0; axis < 3; axis++) {
    model->box.low[axis] = -LENGTH;
    model->box.high[axis] = LENGTH;
  }
  for (md_term_set *terms = model->topology.terms; terms < model->topology.terms + MD_TERM_KINDS;
       terms++)
    terms->types = terms->allowed ? TYPES : 0;
  for (int type = 0; type < TYPES; type++) model->masses[type] = 1;
}

yoke_status md_system_require_box(const md_simulation *simulation, const md_words *words) {
  if (simulation->model.types) return YOKE_OK;
  return md_refuse(words, "there is no box yet; put create_box or read_data first");
}

static yoke_status require_no_box(const md_simulation *simulation, const md_words *words) {
  if (!simulation->model.types) return YOKE_OK;
  return md_refuse(words, "the box exists already; this must come before create_box or read_data");
}

yoke_status md_system_require_masses(const md_simulation *simulation, const md_words *words) {
  YOKE_TRY(md_system_require_box(simulation, words));
  for (int type = 1; type <= simulation->model.types; type++)
    if (simulation->model.masses[type - 1] == 0)
      return md_refuse(words, "atom type %d has no mass; set it with 'mass %d VALUE'", type, type);
  return YOKE_OK;
}

void md_log_box(md_simulation *simulation, const char *prefix) {
  const md_box *box = &simulation->model.box;
  md_log(simulation, "%s%s box = (%.8g %.8g %.8g) to (%.8g %.8g %.8g)", prefix,
         box->triclinic ? "triclinic" : "orthogonal", box->low[0], box->low[1], box->low[2],
         box->high[0], box->high[1], box->high[2]);
  if (box->triclinic) md_log(simulation, " with tilt (%.8g %.8g %.8g)", box->xy, box->xz, box->yz);
  md_log(simulation, "\n");
}

void md_log_duration(md_simulation *simulation, const md_words *words, double start) {
  md_log(simulation, "  %s CPU = %.3f seconds\n", words->words[0],
         yoke_stage_seconds(simulation->stage) - start);
}

static yoke_status dimension(md_simulation *simulation, md_words *words) {
  int64_t dimensions;
  YOKE_TRY(md_words_integer(words, "the dimension", 2, 3, &dimensions));
  YOKE_TRY(require_no_box(simulation, words));
  simulation->model.box.planar = dimensions == 2;
  return YOKE_OK;
}

yoke_status md_box_check(const md_box *box, const md_words *words) {
  if (!box->planar) return YOKE_OK;
  if (!md_box_is_periodic(box, 2))
    return md_refuse(words, "in two dimensions the boundary along z must be p");
  if (box->low[2] >= 0 || box->high[2] <= 0)
    return md_refuse(words, "in two dimensions zlo must be below 0, and zhi above");
  if (box->xz != 0 || box->yz != 0)
    return md_refuse(words, "in two dimensions the tilts xz and yz must be 0");
  return YOKE_OK;
}

yoke_status md_take_faces(md_words *words, md_box *box) {
  static const char letters[] = "pfsm"; // in the order of md_face
  for (int axis = 0; axis < 3; axis++) {
    const char *word;
    YOKE_TRY(md_words_text(words, "the boundary style of each axis", &word));
    const size_t length = strlen(word);
    if (length < 1 || length > 2 || strspn(word, letters) != length)
      return md_refuse(words, "'%s' is not one or two of the letters p, f, s and m", word);
    const char sides[2] = {word[0], word[length - 1]};
    if ((sides[0] == 'p') != (sides[1] == 'p'))
      return md_refuse(words, "'%s': an axis is periodic at both faces or at neither", word);
    for (int side = 0; side < 2; side++)
      box->faces[axis][side] = (md_face)(strchr(letters, sides[side]) - letters);
  }
  return YOKE_OK;
}

static yoke_status boundary(md_simulation *simulation, md_words *words) {
  YOKE_TRY(require_no_box(simulation, words));
  return md_take_faces(words, &simulation->model.box);
}

static yoke_status atom_style(md_simulation *simulation, md_words *words) {
  YOKE_TRY(require_no_box(simulation, words));
  return md_take_atom_style(simulation, words);
}

// Apart from `id`, these tune how LAMMPS stores atoms.
static yoke_status take_storage_keyword(md_words *words) {
  enum { ID, MAP, FIRST, SORT };
  static const char *const keywords[] = {"id", "map", "first", "sort", NULL};
  static const char *const maps[] = {"yes", "array", "hash", NULL};
  int keyword, map;
  bool ids;
  const char *group;
  int64_t interval;
  double bin_size;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  switch (keyword) {
  case ID:
    YOKE_TRY(md_words_flag(words, "id", &ids));
    return ids ? YOKE_OK : md_refuse(words, "'id no' is not supported: atoms always have ids");
  case MAP: return md_words_choice(words, "map style", maps, &map);
  case FIRST: return md_words_text(words, "the group", &group);
  default:
    YOKE_TRY(md_words_integer(words, "the sort interval", 0, INT64_MAX, &interval));
    return md_words_real(words, "the bin size", &bin_size);
  }
}

static yoke_status atom_modify(md_simulation *simulation, md_words *words) {
  (void)simulation;
  do YOKE_TRY(take_storage_keyword(words));
  while (md_words_left(words));
  return YOKE_OK;
}

static yoke_status mass(md_simulation *simulation, md_words *words) {
  int64_t first, last;
  double value;
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(md_words_range(words, "the atom type", simulation->model.types, &first, &last));
  YOKE_TRY(md_take_positive(words, "the mass", &value));
  for (int64_t type = first; type <= last; type++) simulation->model.masses[type - 1] = value;
  return YOKE_OK;
}

static yoke_status take_term_types(md_simulation *simulation, md_words *words) {
  int64_t types[MD_TERM_KINDS] = {0};
  for (bool taken = true; taken;) YOKE_TRY(md_accept_room(simulation, words, "", types, &taken));
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    simulation->model.topology.terms[kind].types = (int)types[kind];
  return YOKE_OK;
}

static yoke_status md_command_create_box(md_simulation *simulation, md_words *words) {
  if (simulation->model.types) return md_refuse(words, "the box exists already");
  int64_t types;
  const md_region *region;
  YOKE_TRY(md_words_integer(words, "the number of atom types", 1, MD_MAX_TYPES, &types));
  if (md_words_accept(words, "NULL"))
    return md_refuse(words, "general triclinic boxes (NULL) are not supported; use a prism region");
  YOKE_TRY(md_system_take_region(simulation->system, words, &region));
  YOKE_TRY(take_term_types(simulation, words));

  md_box *box = &simulation->model.box;
  const md_box *prism = &region->prism.box;
  const md_extent *extent = md_region_extent(region);
  for (int axis = 0; axis < 3; axis++) {
    const double length = extent->high[axis] - extent->low[axis];
    if (!(length > 0 && isfinite(length)))
      return md_refuse(words, "the region '%s' is %s along %c, so it cannot be a box", region->name,
                       length > 0 ? "unbounded" : "flat", "xyz"[axis]);
    box->low[axis] = prism->triclinic ? prism->low[axis] : extent->low[axis];
    box->high[axis] = prism->triclinic ? prism->high[axis] : extent->high[axis];
  }
  box->triclinic = prism->triclinic;
  box->xy = prism->xy;
  box->xz = prism->xz;
  box->yz = prism->yz;
  YOKE_TRY(md_box_check(box, words));
  simulation->model.types = (int)types;
  md_log_box(simulation, "Created ");
  md_box_establish(box);
  return YOKE_OK;
}

const md_command md_system_commands[] = {
    {"atom_modify", atom_modify},
    {"atom_style", atom_style},
    {"boundary", boundary},
    {"change_box", md_command_change_box},
    {"create_atoms", md_command_create_atoms},
    {"create_box", md_command_create_box},
    {"delete_atoms", md_command_delete_atoms},
    {"dimension", dimension},
    {"displace_atoms", md_command_displace_atoms},
    {"group", md_command_group},
    {"lattice", md_command_lattice},
    {"mass", mass},
    {"molecule", md_command_molecule},
    {"read_data", md_command_read_data},
    {"region", md_command_region},
    {"replicate", md_command_replicate},
    {"set", md_command_set},
    {"velocity", md_command_velocity},
    {"write_data", md_command_write_data},
    {0},
};
