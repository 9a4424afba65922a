// The functions of a group, or of its part in a region.
#include "molecules/molecules.h"
#include "values/function.h"

enum {
  COUNT,
  MASS,
  KINETIC,
  GYRATION,
  XCM,
  VCM,
  FCM,
  ANGMOM,
  TORQUE,
  OMEGA,
  INERTIA,
  BOUND,
  CHARGE
};

static const char *const AXES[] = {"x", "y", "z", NULL};
static const char *const COMPONENTS[] = {"xx", "yy", "zz", "xy", "xz", "yz", NULL};
static const char *const FACES[] = {"xmin", "xmax", "ymin", "ymax", "zmin", "zmax", NULL};

static const struct measure {
  size_t offset;
  const char *const *parts;
  int set;
  bool needs_masses;
} MEASURES[] = {
    [COUNT] = {offsetof(md_measures, count), NULL, MD_MEASURE_BULK, false},
    [MASS] = {offsetof(md_measures, mass), NULL, MD_MEASURE_BULK, true},
    [KINETIC] = {offsetof(md_measures, kinetic_energy), NULL, MD_MEASURE_BULK, true},
    [GYRATION] = {offsetof(md_measures, gyration), NULL, MD_MEASURE_ROTATION, true},
    [XCM] = {offsetof(md_measures, centre), AXES, MD_MEASURE_BULK, true},
    [VCM] = {offsetof(md_measures, velocity), AXES, MD_MEASURE_BULK, true},
    [FCM] = {offsetof(md_measures, force), AXES, MD_MEASURE_BULK, false},
    [ANGMOM] = {offsetof(md_measures, angular_momentum), AXES, MD_MEASURE_ROTATION, true},
    [TORQUE] = {offsetof(md_measures, torque), AXES, MD_MEASURE_ROTATION, true},
    [OMEGA] = {offsetof(md_measures, angular_velocity), AXES, MD_MEASURE_ROTATION, true},
    [INERTIA] = {offsetof(md_measures, inertia), COMPONENTS, MD_MEASURE_ROTATION, true},
    [BOUND] = {offsetof(md_measures, bounds), FACES, MD_MEASURE_BOUNDS, false},
    [CHARGE] = {0}, // no part of md_measures
};

static yoke_status sum_charge(md_simulation *simulation, const md_words *words, uint32_t group,
                              const md_region *region, double *charge) {
  const md_values *values = md_values_of(simulation);
  const md_atom_buffers *atoms = NULL;
  yoke_buffer *groups = NULL;
  double sums[2];
  YOKE_TRY(md_values_atoms(simulation, words, &atoms));
  YOKE_TRY(md_region_groups(simulation, words, region, &groups));
  YOKE_TRY(MD_LAUNCH_TOTAL(values->pick, values->program, "sum_charge", YOKE_VALUE(uint32_t, group),
                           YOKE_IN(groups), YOKE_IN(atoms->charge)));
  YOKE_TRY(md_total_read(values->pick, sums));
  *charge = sums[0];
  return YOKE_OK;
}

// name(group[,direction][,region])
static yoke_status measure(const md_call *call, int kind, double *value) {
  md_simulation *simulation = call->simulation;
  const struct measure *wanted = &MEASURES[kind];
  md_call_words room;
  md_words *words = md_call_open(call, &room);
  uint32_t group = 0;
  int part = 0;
  const md_region *region = NULL;
  YOKE_TRY(md_values_prepare(simulation, words));
  if (wanted->needs_masses) YOKE_TRY(md_system_require_masses(simulation, words));
  YOKE_TRY(md_system_take_group(simulation->system, words, &group));
  if (wanted->parts) YOKE_TRY(md_words_choice(words, "direction", wanted->parts, &part));
  if (md_words_left(words)) YOKE_TRY(md_system_take_region(simulation->system, words, &region));
  if (kind == CHARGE) YOKE_TRY(md_require_charges(simulation, words));
  if (simulation->rehearsal) return md_stand_in(simulation, value);
  if (kind == CHARGE) return sum_charge(simulation, words, group, region, value);
  YOKE_TRY(md_measure_members(simulation, words, group, region, wanted->set));
  const char *measures = (const char *)&md_values_of(simulation)->measures;
  memcpy(value, measures + wanted->offset + part * sizeof *value, sizeof *value);
  return YOKE_OK;
}

enum { OF_GROUP = 1, OF_REGION = 2 };

static yoke_status mask(const md_call *call, int datum, double *value) {
  (void)datum;
  *value = 0;
  return md_refuse(call->words, "%s() differs from atom to atom; use an atom-style variable",
                   call->symbol->text);
}

bool md_symbol_masks(const yoke_symbol *symbol) {
  const md_function *function = md_function_of(symbol);
  return function && function->evaluate == mask;
}

yoke_status md_call_mask(const md_call *call, uint32_t *group, const md_region **region) {
  const md_system *system = call->simulation->system;
  const int of = md_function_of(call->symbol)->datum;
  md_call_words room;
  md_words *words = md_call_open(call, &room);
  *group = MD_GROUP_ALL;
  *region = NULL;
  if (of & OF_GROUP) YOKE_TRY(md_system_take_group(system, words, group));
  return of & OF_REGION ? md_system_take_region(system, words, region) : YOKE_OK;
}

#define MEASURE(name, kind, words)                                                                 \
  { {name, YOKE_NAME_WORD_CALL, words, (words) + 1}, measure, kind, NULL }

const md_function md_group_functions[] = {
    MEASURE("count", COUNT, 1),
    MEASURE("mass", MASS, 1),
    MEASURE("charge", CHARGE, 1),
    MEASURE("ke", KINETIC, 1),
    MEASURE("gyration", GYRATION, 1),
    MEASURE("xcm", XCM, 2),
    MEASURE("vcm", VCM, 2),
    MEASURE("fcm", FCM, 2),
    MEASURE("angmom", ANGMOM, 2),
    MEASURE("torque", TORQUE, 2),
    MEASURE("omega", OMEGA, 2),
    MEASURE("inertia", INERTIA, 2),
    MEASURE("bound", BOUND, 2),
    {{"gmask", YOKE_NAME_WORD_CALL, 1, 1}, mask, OF_GROUP, NULL},
    {{"rmask", YOKE_NAME_WORD_CALL, 1, 1}, mask, OF_REGION, NULL},
    {{"grmask", YOKE_NAME_WORD_CALL, 2, 2}, mask, OF_GROUP | OF_REGION, NULL},
    {{0}, NULL, 0, NULL},
};
