// CHARMM's binary trajectories: Fortran records, each between two copies of its length.
#include "output/dump.h"

#include "system/vector.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <math.h>
#include <unistd.h>

enum { CHARMM_VERSION = 24, TITLE_BYTES = 80 };

typedef struct header {
  char magic[4];
  int32_t frames, first_step, interval, last_step, unused[5];
  float timestep;
  int32_t has_cell, more_unused[8], version;
} header;

static void put_length(md_dump *dump, const md_simulation *simulation, size_t bytes) {
  if (yoke_comm_rank(simulation->comm) == 0)
    md_text_file_put(dump->file, (const char *)&(uint32_t){(uint32_t)bytes}, sizeof(uint32_t));
}

static void put_record(md_dump *dump, const md_simulation *simulation, const void *record,
                       size_t bytes) {
  put_length(dump, simulation, bytes);
  if (yoke_comm_rank(simulation->comm) == 0) md_text_file_put(dump->file, record, bytes);
  put_length(dump, simulation, bytes);
}

static void put_header(md_dump *dump, const md_simulation *simulation) {
  const header start = {.magic = {'C', 'O', 'R', 'D'},
                        .first_step = (int32_t)simulation->model.step,
                        .interval = dump->every ? (int32_t)dump->every : 1,
                        .timestep = (float)simulation->model.timestep,
                        .has_cell = 1,
                        .version = CHARMM_VERSION};
  const struct {
    int32_t count;
    char lines[2][TITLE_BYTES];
  } title = {2, {"Written by yoke " MD_VERSION, "REMARKS Atoms are in the order of their ids"}};
  put_record(dump, simulation, &start, sizeof start);
  put_record(dump, simulation, &title, sizeof title);
  put_record(dump, simulation, &(int32_t){(int32_t)dump->atoms}, sizeof(int32_t));
}

static void put_cell(md_dump *dump, const md_simulation *simulation) {
  double e[3][3], length[3];
  md_box_edges(&simulation->model.box, e);
  for (int k = 0; k < 3; k++) length[k] = sqrt(md_dot(e[k], e[k]));
  const double cell[] = {length[0],
                         md_dot(e[0], e[1]) / (length[0] * length[1]),
                         length[1],
                         md_dot(e[0], e[2]) / (length[0] * length[2]),
                         md_dot(e[1], e[2]) / (length[1] * length[2]),
                         length[2]};
  put_record(dump, simulation, cell, sizeof cell);
}

static bool patch(int descriptor, size_t member, int64_t value) {
  const off_t place = (off_t)(sizeof(uint32_t) + member);
  return pwrite(descriptor, &(int32_t){(int32_t)value}, sizeof(int32_t), place) == sizeof(int32_t);
}

// After each frame, so that the file of a job that is killed is whole.
static yoke_status update_header(const md_dump *dump, md_simulation *simulation) {
  if (yoke_comm_rank(simulation->comm) != 0) return YOKE_OK;
  const int descriptor = open(dump->path, O_WRONLY | O_CLOEXEC);
  const bool patched = descriptor >= 0 &&
                       patch(descriptor, offsetof(header, frames), dump->frames) &&
                       patch(descriptor, offsetof(header, last_step), simulation->model.step);
  if (descriptor >= 0 && close(descriptor) == 0 && patched) return YOKE_OK;
  return yoke_stage_fail(simulation->stage, YOKE_FAILED, "cannot write %s: %s", dump->path,
                         strerror(errno));
}

yoke_status md_dcd_write_frame(md_dump *dump, md_simulation *simulation, const md_words *words,
                               const md_snapshot *snapshot) {
  if (snapshot->total > INT32_MAX / (int)sizeof(float) || simulation->model.step > INT32_MAX)
    return md_refuse(words, "%s cannot hold so many atoms or steps; use another style", dump->path);
  if (dump->frames && snapshot->total != dump->atoms)
    return md_refuse(words, "%s has frames of %" PRId64 " atoms, and cannot take one of %" PRId64,
                     dump->path, dump->atoms, snapshot->total);
  dump->atoms = snapshot->total;
  if (dump->frames++ == 0) put_header(dump, simulation);
  put_cell(dump, simulation);
  for (int axis = 0; axis < 3; axis++) {
    put_length(dump, simulation, dump->atoms * sizeof(float));
    for (int64_t k = 0; k < snapshot->count; k++) {
      const float coordinate = (float)md_column_value(
          &dump->fields[axis].column, &simulation->model, snapshot, &snapshot->atoms[k]);
      md_text_file_put(dump->file, (const char *)&coordinate, sizeof coordinate);
    }
    YOKE_TRY(md_text_file_send(dump->file));
    put_length(dump, simulation, dump->atoms * sizeof(float));
  }
  YOKE_TRY(md_text_file_send(dump->file));
  YOKE_TRY(md_text_file_flush(dump->file));
  return yoke_comm_agree(simulation->comm, update_header(dump, simulation));
}
