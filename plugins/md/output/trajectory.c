#include "output/trajectory.h"

#include "output/snapshot.h"

#include <inttypes.h>
#include <stdio.h>

typedef enum dimension { NUMBER, LENGTH, TIME, VELOCITY, FORCE } dimension;

// Those from EDGES on are H5MD's time-dependent elements, which share STEP and CLOCK.
// Those from POSITION on have a row for each atom.
enum { STEP, CLOCK, SCRIPT_STEP, EDGES, ORIGIN, POSITION };

static const struct series {
  const char *name;
  yoke_type type;
  dimension dimension;
  int64_t row_shape[2];
  size_t member; // of an atom's record
} all_series[MD_TRAJECTORY_SERIES] = {
    [STEP] = {"position/step", YOKE_INT64, NUMBER, {0}, 0},
    [CLOCK] = {"position/time", YOKE_DOUBLE, TIME, {0}, 0},
    [SCRIPT_STEP] = {"script_step", YOKE_INT64, NUMBER, {0}, 0},
    [EDGES] = {"box/edges", YOKE_DOUBLE, LENGTH, {3, 3}, 0},
    [ORIGIN] = {"box/origin", YOKE_DOUBLE, LENGTH, {3}, 0},
    [POSITION] = {"position", YOKE_DOUBLE, LENGTH, {3}, offsetof(md_atom_record, position)},
    {"image", YOKE_INT32, NUMBER, {3}, offsetof(md_atom_record, image)},
    {"velocity", YOKE_DOUBLE, VELOCITY, {3}, offsetof(md_atom_record, velocity)},
    {"force", YOKE_DOUBLE, FORCE, {3}, offsetof(md_atom_record, force)},
    {"species", YOKE_INT32, NUMBER, {0}, offsetof(md_atom_record, type)},
    {"id", YOKE_INT64, NUMBER, {0}, offsetof(md_atom_record, id)}};

// MDAnalysis reads no file with a unit that is missing or not on its short list, which has neither
// electronvolts nor reduced units. So forces in eV are converted, and H5MD's attribute `unit` reads
// reduced numbers as those of a substance with sigma = 1 Angstrom, epsilon = 1 kJ/mol and
// tau = 1 ps. The attribute `units` says what they are.
static const char MOLAR_FORCE[] = "kJ mol-1 Angstrom-1";
static const double KJ_PER_MOL_PER_EV = 96.48533212331002;

static bool has_electronvolts(const md_units *units) { return !strcmp(units->energy, "eV"); }

static const char *own_unit(const md_units *units, dimension of) {
  const char *const names[] = {NULL, units->length, units->time, units->velocity,
                               has_electronvolts(units) ? MOLAR_FORCE : units->force};
  return names[of];
}

static const char *h5md_unit(const md_units *units, dimension of) {
  const char *const stand_ins[] = {NULL, "Angstrom", "ps", "Angstrom ps-1", MOLAR_FORCE};
  return strcmp(units->name, "lj") ? own_unit(units, of) : stand_ins[of];
}

typedef struct path {
  char text[96];
} path;

// MDAnalysis looks for the name "trajectory".
static path path_of(const md_trajectory *trajectory, const char *name, const char *suffix) {
  char number[16] = "";
  if (trajectory->parts > 1) snprintf(number, sizeof number, ".%d", trajectory->parts);
  path result;
  snprintf(result.text, sizeof result.text, "particles/trajectory%s/%s%s", number, name, suffix);
  return result;
}

static yoke_status describe_format(yoke_stage *stage) {
  const int32_t version[] = {1, 1}, units_version[] = {1, 0};
  YOKE_TRY(yoke_attribute_numbers(stage, "h5md", "version", YOKE_INT32, version, 2));
  YOKE_TRY(yoke_attribute_text(stage, "h5md/author", "name", "unknown"));
  YOKE_TRY(yoke_attribute_text(stage, "h5md/creator", "name", "yoke"));
  YOKE_TRY(yoke_attribute_text(stage, "h5md/creator", "version", MD_VERSION));
  YOKE_TRY(
      yoke_attribute_numbers(stage, "h5md/modules/units", "version", YOKE_INT32, units_version, 2));
  YOKE_TRY(yoke_store_link(stage, "/h5md", "h5md"));
  return yoke_store_link(stage, "/particles", "particles");
}

static yoke_status describe_box(const md_trajectory *trajectory, md_simulation *simulation) {
  const path box = path_of(trajectory, "box", "");
  const int32_t axes = 3;
  const char *boundary[3];
  for (int axis = 0; axis < 3; axis++)
    boundary[axis] = md_box_is_periodic(&simulation->model.box, axis) ? "periodic" : "none";
  YOKE_TRY(yoke_attribute_numbers(simulation->stage, box.text, "dimension", YOKE_INT32, &axes,
                                  YOKE_AS_SCALAR));
  return yoke_attribute_texts(simulation->stage, box.text, "boundary", boundary, 3);
}

static yoke_status create_series(md_trajectory *trajectory, md_simulation *simulation, int index) {
  yoke_stage *stage = simulation->stage;
  const struct series *series = &all_series[index];
  const md_units *units = simulation->model.units;
  const path values = path_of(trajectory, series->name, index >= EDGES ? "/value" : "");
  YOKE_TRY(yoke_dataset_create(
      stage,
      YOKE_SPEC(yoke_dataset_spec, .path = values.text, .type = series->type,
                .row_shape = {series->row_shape[0], series->row_shape[1]},
                .unit = own_unit(units, series->dimension), .replicated = index < POSITION,
                .frame_rows = index < POSITION ? 0 : trajectory->atoms),
      &trajectory->series[index]));
  if (series->dimension != NUMBER)
    YOKE_TRY(yoke_attribute_text(stage, values.text, "unit", h5md_unit(units, series->dimension)));
  if (index < EDGES || index == POSITION) return YOKE_OK;
  YOKE_TRY(yoke_store_link(stage, path_of(trajectory, series->name, "/step").text,
                           path_of(trajectory, all_series[STEP].name, "").text));
  return yoke_store_link(stage, path_of(trajectory, series->name, "/time").text,
                         path_of(trajectory, all_series[CLOCK].name, "").text);
}

yoke_status md_trajectory_open_part(md_trajectory *trajectory, md_simulation *simulation) {
  for (int index = 0; index < MD_TRAJECTORY_SERIES; index++)
    YOKE_TRY(create_series(trajectory, simulation, index));
  return YOKE_OK;
}

static yoke_status begin_part(md_trajectory *trajectory, md_simulation *simulation, int64_t atoms) {
  trajectory->parts++;
  trajectory->atoms = atoms;
  YOKE_TRY(md_trajectory_open_part(trajectory, simulation));
  YOKE_TRY(describe_box(trajectory, simulation));
  if (trajectory->parts == 1) return describe_format(simulation->stage);
  yoke_stage_say(simulation->stage,
                 "there are %" PRId64 " atoms at step %" PRId64 ", so the trajectory goes on in %s",
                 atoms, simulation->model.step, path_of(trajectory, "", "").text);
  return YOKE_OK;
}

static yoke_status append_atoms(const md_trajectory *trajectory, md_simulation *simulation,
                                md_snapshot *snapshot) {
  if (has_electronvolts(simulation->model.units))
    for (int64_t k = 0; k < snapshot->count; k++)
      for (int axis = 0; axis < 3; axis++) snapshot->atoms[k].force[axis] *= KJ_PER_MOL_PER_EV;
  char *rows = yoke_stage_allocate(simulation->stage, snapshot->count, sizeof(double[3]));
  yoke_status status = rows ? YOKE_OK : YOKE_FAILED;
  for (int index = POSITION; index < MD_TRAJECTORY_SERIES && status == YOKE_OK; index++) {
    const struct series *series = &all_series[index];
    const size_t bytes = yoke_type_size(series->type) * (series->row_shape[0] ? 3 : 1);
    for (int64_t k = 0; k < snapshot->count; k++)
      memcpy(rows + k * bytes, (const char *)&snapshot->atoms[k] + series->member, bytes);
    status = yoke_dataset_append(trajectory->series[index], rows, snapshot->count);
  }
  free(rows);
  return status;
}

static yoke_status write_snapshot(md_trajectory *trajectory, md_simulation *simulation,
                                  md_snapshot *snapshot, double time) {
  const md_model *model = &simulation->model;
  YOKE_TRY(md_snapshot_take(simulation, snapshot));
  if (!snapshot->total) return YOKE_OK;
  if (snapshot->total != trajectory->atoms)
    YOKE_TRY(begin_part(trajectory, simulation, snapshot->total));
  YOKE_TRY(append_atoms(trajectory, simulation, snapshot));

  const int64_t step = model->step + trajectory->step_offset;
  const double clock = time + trajectory->time_offset;
  double edges[3][3];
  md_box_edges(&model->box, edges);
  const void *const rows[POSITION] = {[STEP] = &step,
                                      [CLOCK] = &clock,
                                      [SCRIPT_STEP] = &model->step,
                                      [EDGES] = edges,
                                      [ORIGIN] = model->box.low};
  for (int index = 0; index < POSITION; index++)
    YOKE_TRY(yoke_dataset_append(trajectory->series[index], rows[index], 1));
  return yoke_store_commit(simulation->stage);
}

yoke_status md_trajectory_write_frame(md_trajectory *trajectory, md_simulation *simulation,
                                      double time) {
  md_snapshot snapshot;
  const yoke_status status = write_snapshot(trajectory, simulation, &snapshot, time);
  md_snapshot_free(&snapshot);
  return status;
}
