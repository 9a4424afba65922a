#include "system/arguments.h"
#include "system/motion.h"
#include "system/order.h"
#include "system/random.h"
#include "system/state.h"
#include "system/warmth.h"

#include <math.h>

enum { LOOP_ALL, LOOP_LOCAL, LOOP_GEOM };
enum { LOCAL_DISCARDED_NUMBERS = 100 };

typedef struct velocity_request {
  md_members members;
  const double *unit; // of length, along each axis

  double temperature;
  int64_t seed;
  md_atom_values components[3]; // for `set`
  bool given[3];
  int component; // for `ramp`
  md_slope slope;
  int angular; // for `zero`

  int gaussian, loop;
  bool sum, bias, stop_drift, stop_rotation;
  md_instance *compute; // of the keyword `temp`
} velocity_request;

static bool is_planar(const velocity_request *request) {
  return request->members.simulation->model.box.planar;
}

static yoke_status take_temperature(md_words *words, velocity_request *request) {
  YOKE_TRY(md_words_real(words, "the temperature", &request->temperature));
  return request->temperature >= 0 ? YOKE_OK : md_refuse(words, "the temperature is negative");
}

static yoke_status take_create(md_words *words, velocity_request *request) {
  YOKE_TRY(take_temperature(words, request));
  return md_words_integer(words, "the seed", 1, MD_PARK_MAX_SEED, &request->seed);
}

static void draw(const velocity_request *request, md_park *random, double numbers[3]) {
  for (int axis = 0; axis < 3; axis++)
    numbers[axis] = request->gaussian ? md_park_gaussian(random) : md_park_uniform(random) - 0.5;
}

static void draw_for(const velocity_request *request, md_park *random, int64_t row) {
  double *velocity = request->members.atoms.velocity[row];
  const double factor = 1 / sqrt(md_member_mass(&request->members, row));
  draw(request, random, velocity);
  for (int axis = 0; axis < 3; axis++) velocity[axis] *= factor;
  if (is_planar(request)) velocity[2] = 0;
}

static void draw_by_position(const velocity_request *request) {
  const md_host_atoms *atoms = &request->members.atoms;
  for (int64_t row = 0; row < atoms->count; row++) {
    if (!md_is_member(&request->members, row)) continue;
    md_park random = md_park_at(request->seed, atoms->position[row]);
    draw_for(request, &random, row);
  }
}

// One stream serves the atoms in the order of their ids: all of them, or with `loop local` the
// group's alone.
static yoke_status draw_by_id(const velocity_request *request) {
  const md_members *members = &request->members;
  const bool local = request->loop == LOOP_LOCAL;
  md_queue queue;
  YOKE_TRY(md_queue_create(&queue, members->simulation->stage, members->atoms.count));
  for (int64_t row = 0; row < members->atoms.count; row++)
    if (!local || md_is_member(members, row)) md_queue_add(&queue, row);
  const yoke_status status = md_queue_order(&queue, members->simulation, members->atoms.id);

  md_park random = md_park_seeded(request->seed, local ? LOCAL_DISCARDED_NUMBERS : 0);
  for (int64_t k = 0, place = 0; status == YOKE_OK && k < queue.count; k++) {
    if (!md_is_member(members, queue.turns[k].row)) continue;
    for (double unused[3]; place++ < queue.turns[k].place;) draw(request, &random, unused);
    draw_for(request, &random, queue.turns[k].row);
  }
  free(queue.turns);
  return status;
}

static yoke_status create_afresh(const md_words *words, velocity_request *request) {
  if (request->loop == LOOP_GEOM)
    draw_by_position(request);
  else
    YOKE_TRY(draw_by_id(request));
  if (request->stop_drift) YOKE_TRY(md_motion_stop_drift(&request->members));
  if (request->stop_rotation) YOKE_TRY(md_motion_stop_rotation(&request->members));
  return md_warmth_rescale(&request->members, words, request->bias ? NULL : request->compute,
                           request->temperature, NULL);
}

// `base` is what the new velocities are added to. As in LAMMPS, `sum` and `bias` together count
// the bias twice.
static yoke_status create_on(const md_words *words, velocity_request *request, double (*base)[3]) {
  md_members *members = &request->members;
  if (request->bias) YOKE_TRY(md_warmth_find_bias(members, request->compute, base));
  for (int64_t row = 0; request->sum && row < members->atoms.count; row++)
    for (int axis = 0; axis < 3; axis++) base[row][axis] += members->atoms.velocity[row][axis];
  YOKE_TRY(create_afresh(words, request));
  if (request->bias) YOKE_TRY(md_warmth_confine(members, request->compute));
  for (int64_t row = 0; row < members->atoms.count; row++)
    for (int axis = 0; axis < 3 && md_is_member(members, row); axis++)
      members->atoms.velocity[row][axis] += base[row][axis];
  return YOKE_OK;
}

static yoke_status scale_about(const md_words *words, velocity_request *request,
                               double (*bias)[3]) {
  YOKE_TRY(md_warmth_find_bias(&request->members, request->compute, bias));
  return md_warmth_rescale(&request->members, words, request->compute, request->temperature, bias);
}

static yoke_status with_rows(const md_words *words, velocity_request *request,
                             yoke_status (*work)(const md_words *, velocity_request *,
                                                 double (*)[3])) {
  double(*rows)[3] = yoke_stage_allocate(words->stage, request->members.atoms.count, sizeof *rows);
  const yoke_status status = rows ? work(words, request, rows) : YOKE_FAILED;
  free(rows);
  return status;
}

static yoke_status create(const md_words *words, velocity_request *request) {
  if (request->sum || request->bias) return with_rows(words, request, create_on);
  return create_afresh(words, request);
}

static void assign(const velocity_request *request, int64_t row, int component, double value) {
  double *target = &request->members.atoms.velocity[row][component];
  *target = request->sum ? *target + value : value;
}

static yoke_status take_set(md_words *words, velocity_request *request) {
  for (int axis = 0; axis < 3; axis++) {
    md_atom_values *component = &request->components[axis];
    request->given[axis] = !md_words_accept(words, "NULL");
    if (!request->given[axis]) continue;
    // As in LAMMPS, `units` does not apply to a variable.
    const double unit = md_variable_follows(words) ? 1 : request->unit[axis];
    YOKE_TRY(md_take_atom_values(request->members.simulation, words, "the velocity", component));
    component->common *= unit;
  }
  if (is_planar(request) && (request->components[2].common != 0 || request->components[2].each))
    return md_refuse(words, "in two dimensions vz must be 0");
  return YOKE_OK;
}

static yoke_status set(const md_words *words, velocity_request *request) {
  (void)words;
  for (int64_t row = 0; row < request->members.atoms.count; row++) {
    if (!md_is_member(&request->members, row)) continue;
    for (int axis = 0; axis < 3; axis++)
      if (request->given[axis])
        assign(request, row, axis, md_value_of_atom(&request->components[axis], row));
  }
  return YOKE_OK;
}

static yoke_status scale(const md_words *words, velocity_request *request) {
  if (request->bias) return with_rows(words, request, scale_about);
  return md_warmth_rescale(&request->members, words, request->compute, request->temperature, NULL);
}

static yoke_status take_ramp(md_words *words, velocity_request *request) {
  static const char *const components[] = {"vx", "vy", "vz", NULL};
  YOKE_TRY(md_words_choice(words, "component", components, &request->component));
  if (is_planar(request) && request->component == 2)
    return md_refuse(words, "in two dimensions vz must be 0");
  return md_take_slope(words, "the velocity", request->unit, request->component, &request->slope);
}

static yoke_status ramp(const md_words *words, velocity_request *request) {
  (void)words;
  const md_host_atoms *atoms = &request->members.atoms;
  for (int64_t row = 0; row < atoms->count; row++)
    if (md_is_member(&request->members, row))
      assign(request, row, request->component, md_slope_at(&request->slope, atoms->position[row]));
  return YOKE_OK;
}

static yoke_status take_zero(md_words *words, velocity_request *request) {
  static const char *const momenta[] = {"linear", "angular", NULL};
  return md_words_choice(words, "momentum", momenta, &request->angular);
}

static yoke_status zero(const md_words *words, velocity_request *request) {
  (void)words;
  return request->angular ? md_motion_stop_rotation(&request->members)
                          : md_motion_stop_drift(&request->members);
}

static yoke_status take_keyword(md_words *words, velocity_request *request) {
  enum { DIST, SUM, MOM, ROT, LOOP, UNITS, TEMP, BIAS };
  static const char *const keywords[] = {"dist",  "sum",  "mom",  "rot", "loop",
                                         "units", "temp", "bias", NULL};
  static const char *const distributions[] = {"uniform", "gaussian", NULL};
  static const char *const loops[] = {"all", "local", "geom", NULL};
  int keyword;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  switch (keyword) {
  case DIST: return md_words_choice(words, "distribution", distributions, &request->gaussian);
  case SUM: return md_words_flag(words, "sum", &request->sum);
  case MOM: return md_words_flag(words, "mom", &request->stop_drift);
  case ROT: return md_words_flag(words, "rot", &request->stop_rotation);
  case LOOP: return md_words_choice(words, "loop", loops, &request->loop);
  case UNITS: return md_take_units(words);
  case TEMP: return md_warmth_take_compute(&request->members, words, &request->compute);
  default: return md_words_flag(words, "bias", &request->bias);
  }
}

static const struct {
  const char *name;
  yoke_status (*take)(md_words *words, velocity_request *request);
  yoke_status (*apply)(const md_words *words, velocity_request *request);
} styles[] = {
    {"create", take_create, create}, {"set", take_set, set},    {"scale", take_temperature, scale},
    {"ramp", take_ramp, ramp},       {"zero", take_zero, zero}, {0},
};

static yoke_status carry_out(md_simulation *simulation, md_words *words,
                             velocity_request *request) {
  int style;
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(md_system_take_group(simulation->system, words, &request->members.group));
  YOKE_TRY(md_words_entry(words, "style", styles, sizeof *styles, &style));
  YOKE_TRY(styles[style].take(words, request));
  while (md_words_left(words)) YOKE_TRY(take_keyword(words, request));
  if (request->bias && !(request->compute && request->compute->style->thermometer->remove_bias))
    return md_refuse(words, "'bias yes' needs 'temp' with a compute that has a bias");
  YOKE_TRY(md_system_require_masses(simulation, words));
  if (simulation->rehearsal) return YOKE_OK;
  if (simulation->model.atom_count == 0) return md_refuse(words, "there are no atoms yet");
  YOKE_TRY(md_atoms_on_host(simulation->atoms, YOKE_READ_WRITE, &request->members.atoms));
  return styles[style].apply(words, request);
}

yoke_status md_command_velocity(md_simulation *simulation, md_words *words) {
  velocity_request request = {.members = {.simulation = simulation},
                              .unit = md_unit_lengths(simulation->system, words),
                              .stop_drift = true};
  const yoke_status status = carry_out(simulation, words, &request);
  for (int axis = 0; axis < 3; axis++) free(request.components[axis].each);
  return status;
}
