#include "system/create_atoms.h"

#include "script/variables.h"
#include "system/arguments.h"
#include "system/population.h"
#include "system/random.h"
#include "system/state.h"

#include <inttypes.h>
#include <string.h>

enum { BOX, REGION, SINGLE, RANDOM };
enum { DEFAULT_TRIES = 1000 };

static yoke_status take_style(md_simulation *simulation, md_words *words, md_creation *creation,
                              int *style) {
  static const char *const styles[] = {"box", "region", "single", "random", NULL};
  YOKE_TRY(md_words_choice(words, "style", styles, style));
  if (*style == BOX) return YOKE_OK;
  if (*style == SINGLE) return md_take_vector(words, "a coordinate", creation->position);
  if (*style == RANDOM) {
    YOKE_TRY(md_words_integer(words, "the number of atoms", 0, INT64_MAX, &creation->count));
    YOKE_TRY(md_words_integer(words, "the seed", 1, MD_PARK_MAX_SEED, &creation->seed));
    if (md_words_accept(words, "NULL")) return YOKE_OK;
  }
  return md_system_take_region(simulation->system, words, &creation->region);
}

static yoke_status take_basis_type(md_simulation *simulation, md_words *words,
                                   md_creation *creation) {
  int64_t site;
  YOKE_TRY(
      md_words_integer(words, "the basis atom", 1, simulation->system->lattice.basis_count, &site));
  return md_take_type(simulation, words, &creation->basis_types[site - 1]);
}

static yoke_status take_variable(md_simulation *simulation, md_words *words,
                                 md_variable_style style, const char **name) {
  md_variable *variable;
  YOKE_TRY(md_words_text(words, "the variable", name));
  YOKE_TRY(md_variable_require(simulation, words, *name, &variable));
  if (variable->style == style) return YOKE_OK;
  return md_refuse(words, "the variable '%s' must have the style %s", *name,
                   md_variable_style_names[style]);
}

yoke_status md_creation_allows(md_simulation *simulation, const md_words *words,
                               const md_creation *creation, const double position[3],
                               bool *allowed) {
  double value = 1;
  for (int axis = 0; axis < 3; axis++)
    if (creation->coordinates[axis])
      md_variable_find(simulation, creation->coordinates[axis])->number = position[axis];
  if (creation->test) YOKE_TRY(md_variable_value(simulation, words, creation->test, &value));
  *allowed = value != 0;
  return YOKE_OK;
}

static yoke_status take_keyword(md_simulation *simulation, md_words *words, int style,
                                md_creation *creation) {
  enum { UNITS, MOL, ROTATE, REMAP, VAR, SET, BASIS, RATIO, SUBSET, OVERLAP, MAXTRY };
  static const char *const keywords[] = {"units", "mol",   "rotate", "remap",   "var",    "set",
                                         "basis", "ratio", "subset", "overlap", "maxtry", NULL};
  int keyword, axis;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  if (keyword >= OVERLAP && style != RANDOM)
    return md_refuse(words, "'%s' needs the style 'random'", keywords[keyword]);
  if (keyword == VAR && style == SINGLE)
    return md_refuse(words, "'var' needs another style than 'single'");
  if (keyword >= BASIS && keyword <= SUBSET && style > REGION)
    return md_refuse(words, "'%s' needs the style 'box' or 'region'", keywords[keyword]);
  switch (keyword) {
  case UNITS: return md_take_units(words);
  case MOL: return md_stamp_take_template(simulation, words, &creation->stamp);
  case ROTATE: return md_stamp_take_rotation(simulation, words, &creation->stamp);
  case REMAP: return md_words_flag(words, "remap", &creation->remap);
  case VAR: return take_variable(simulation, words, MD_VARIABLE_EQUAL, &creation->test);
  case SET:
    YOKE_TRY(md_take_axis(words, &axis));
    return take_variable(simulation, words, MD_VARIABLE_INTERNAL, &creation->coordinates[axis]);
  case BASIS: return take_basis_type(simulation, words, creation);
  case OVERLAP: return md_take_positive(words, "the overlap distance", &creation->least_distance);
  case MAXTRY:
    return md_words_integer(words, "the number of tries", 1, INT32_MAX, &creation->tries);
  default: return md_subset_take(words, keyword == RATIO, &creation->subset);
  }
}

// With the keyword `mol` further on, it is added to the template's types.
static yoke_status take_type(md_simulation *simulation, md_words *words, md_creation *creation) {
  for (int k = words->next + 2; k + 2 < words->count; k++)
    if (!strcmp(words->words[k], "mol") && strcmp(words->words[k - 1], "region") != 0)
      return md_words_integer(words, "the offset of atom types", -MD_MAX_TYPES, MD_MAX_TYPES,
                              &creation->stamp.type_offset);
  return md_take_type(simulation, words, &creation->type);
}

static yoke_status take_creation(md_simulation *simulation, md_words *words, md_creation *creation,
                                 int *style) {
  YOKE_TRY(take_type(simulation, words, creation));
  YOKE_TRY(take_style(simulation, words, creation, style));
  const int basis_count = simulation->system->lattice.basis_count;
  if (*style <= REGION && basis_count == 0)
    return md_refuse(words, "there is no lattice to put atoms on; define one with 'lattice'");
  for (int site = 0; site < basis_count; site++) creation->basis_types[site] = creation->type;
  while (md_words_left(words)) YOKE_TRY(take_keyword(simulation, words, *style, creation));
  if (!creation->type && !creation->stamp.template)
    return md_refuse(words, "'mol' is taken for the keyword; give that name to nothing else here");

  const double *unit = md_unit_lengths(simulation->system, words);
  for (int axis = 0; axis < 3; axis++) creation->position[axis] *= unit[axis];
  if (simulation->model.box.planar && creation->position[2] != 0)
    return md_refuse(words, "in two dimensions z must be 0");
  creation->least_distance *= unit[0];
  const md_extent box = md_extent_of(&simulation->model.box);
  creation->extent = md_extent_meet(&box, md_region_extent(creation->region));
  return YOKE_OK;
}

static yoke_status create_single(md_simulation *simulation, md_creation *creation) {
  if (simulation->rehearsal) return YOKE_OK;
  const md_frame frame = md_frame_of(&simulation->model.box);
  const int exit_axis = creation->remap ? md_frame_wrap(&frame, creation->position, (int32_t[3]){0})
                                        : md_frame_exit_axis(&frame, creation->position);
  if (exit_axis >= 0) {
    md_warn(simulation, "create_atoms made no atom: the point is outside the box along %c",
            "xyz"[exit_axis]);
    return YOKE_OK;
  }
  const int owner = (int)(simulation->model.atom_count % yoke_comm_size(simulation->comm));
  const bool own = owner == yoke_comm_rank(simulation->comm);
  md_host_atoms atoms;
  const int64_t size = md_stamp_size(&creation->stamp);
  YOKE_TRY(md_population_create(simulation, own ? size : 0, &atoms));
  if (!own) return YOKE_OK;
  md_stamp_place(&creation->stamp, creation->position, &atoms.position[atoms.count - size]);
  atoms.type[atoms.count - 1] = creation->type;
  return YOKE_OK;
}

yoke_status md_command_create_atoms(md_simulation *simulation, md_words *words) {
  YOKE_TRY(md_system_require_box(simulation, words));
  const double start = yoke_stage_seconds(simulation->stage);
  const int64_t had = simulation->model.atom_count;
  const int64_t first = simulation->rehearsal ? 0 : simulation->atoms->count;
  md_creation creation = {.tries = DEFAULT_TRIES};
  int style;
  YOKE_TRY(take_creation(simulation, words, &creation, &style));
  const yoke_status status = style == SINGLE   ? create_single(simulation, &creation)
                             : style == RANDOM ? md_create_at_random(simulation, words, &creation)
                                               : md_create_on_lattice(simulation, words, &creation);
  free(creation.subset.chosen);
  YOKE_TRY(status);
  YOKE_TRY(md_stamp_finish(simulation, words, &creation.stamp, first));
  md_log(simulation, "Created %" PRId64 " atoms\n", simulation->model.atom_count - had);
  md_log_box(simulation,
             md_in_lattice_units(words) ? "  using lattice units in " : "  using box units in ");
  md_log_duration(simulation, words, start);
  return YOKE_OK;
}
