#include "engine/total.h"

#include <string.h>

// Teams get whole blocks of atoms. Many more of them than a GPU holds at once keep it evenly busy.
enum { MOST_TEAMS = 32768, ATOMS_PER_BLOCK = 128, MOST_ARGUMENTS = 32, OWN_ARGUMENTS = 3 };

yoke_status md_total_open(md_total *total, yoke_stage *stage, const md_atoms *atoms,
                          yoke_operation operation, int columns) {
  total->atoms = atoms;
  total->operation = operation;
  yoke_buffer_spec spec = {sizeof spec, "partial totals", YOKE_DOUBLE, .row_shape = {columns}};
  YOKE_TRY(yoke_buffer_create(stage, &spec, &total->partials));
  if (operation == YOKE_SUM && yoke_stage_reproducible(stage))
    YOKE_TRY(md_exact_open(&total->exact, stage));
  spec.name = "totals";
  spec.storage = YOKE_MAPPED; // saves a copy on the way to a waiting thermostat
  return yoke_buffer_create(stage, &spec, &total->result);
}

void md_total_close(md_total *total) {
  if (total->partials) yoke_buffer_destroy(total->partials);
  if (total->result) yoke_buffer_destroy(total->result);
  md_exact_close(&total->exact);
}

int64_t md_total_stretch(const md_total *total) {
  return (total->atoms->count / ((int64_t)MOST_TEAMS * ATOMS_PER_BLOCK) + 1) * ATOMS_PER_BLOCK;
}

yoke_status md_total_launch_part(md_total *total, const md_part *part, yoke_program *program,
                                 const char *kernel, const yoke_argument *arguments, int count) {
  const int64_t atoms = total->atoms->count;
  const bool exact = total->exact.program;
  int64_t stretch = md_total_stretch(total);
  if (exact) YOKE_TRY(md_exact_team_size(&total->exact, &stretch));
  const int64_t teams = (atoms + stretch - 1) / stretch;
  if (count + OWN_ARGUMENTS > MOST_ARGUMENTS)
    return yoke_stage_fail(total->atoms->stage, YOKE_FAILED, "%s has over %d arguments", kernel,
                           MOST_ARGUMENTS);
  yoke_argument all[MOST_ARGUMENTS] = {YOKE_VALUE(int64_t, stretch), YOKE_VALUE(int64_t, atoms)};
  memcpy(all + 2, arguments, count * sizeof *all);
  const yoke_access writing = part ? part->writing : exact ? YOKE_READ_WRITE : YOKE_WRITE;
  all[2 + count] = (yoke_argument)YOKE_ROWS(total->partials, writing, 0, YOKE_ALL_ROWS);
  if (writing == YOKE_WRITE) YOKE_TRY(yoke_buffer_reset(total->partials, teams));
  if (exact) { // a row for each member, of which a kernel may fill only some
    YOKE_TRY(yoke_buffer_reset(total->partials, teams * stretch));
    YOKE_TRY(yoke_buffer_zero(total->partials));
  }
  const yoke_grid *grid = YOKE_SPEC(yoke_grid, .size = {part ? part->blocks : teams},
                                    .team_size = exact ? (int)stretch : 0);
  return yoke_program_launch(program, kernel, grid, all, count + OWN_ARGUMENTS);
}

yoke_status md_total_launch(md_total *total, yoke_program *program, const char *kernel,
                            const yoke_argument *arguments, int count) {
  return md_total_launch_part(total, NULL, program, kernel, arguments, count);
}

yoke_status md_total_read(md_total *total, double *values) {
  if (total->exact.program) return md_exact_sum_rows(&total->exact, total->partials, values);
  const size_t bytes = yoke_buffer_row_bytes(total->result);
  YOKE_TRY(yoke_buffer_reset(total->result, 1));
  YOKE_TRY(yoke_buffer_reduce(total->partials, total->operation, total->result));
  const double *own = yoke_buffer_host(total->result, YOKE_READ);
  if (!own) return YOKE_FAILED;
  memcpy(values, own, bytes);
  return yoke_comm_reduce(yoke_stage_comm(total->atoms->stage), total->operation, YOKE_DOUBLE,
                          values, (int64_t)(bytes / sizeof *values));
}

yoke_status md_total_to_buffer(md_total *total, yoke_buffer *values) {
  YOKE_TRY(yoke_buffer_reset(values, 1));
  if (yoke_comm_size(yoke_stage_comm(total->atoms->stage)) == 1 && !total->exact.program)
    return yoke_buffer_reduce(total->partials, total->operation, values);
  double *row = yoke_buffer_host(values, YOKE_WRITE);
  return row ? md_total_read(total, row) : YOKE_FAILED;
}
