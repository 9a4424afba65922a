// The services of <yoke/md/atoms.h>: atoms, lists, programs and buffers.
#include "engine/total.h"
#include "instances/state.h"
#include "script/list.h"

#include <stdio.h>

yoke_status md_attend(md_instance *self) {
  md_simulation *simulation = md_simulation_of(self);
  md_instances *instances = simulation->instances;
  if (self->rehearsal)
    return yoke_stage_fail(self->stage, YOKE_FAILED, "%s asked for atoms in a rehearsal",
                           self->origin->words[0]);
  if (instances->attended_after == instances->commands) return YOKE_OK;
  instances->attended_after = instances->commands;
  return md_engine_attend(simulation->engine, &simulation->model);
}

yoke_status md_read_atoms(md_instance *self, const md_atom_buffers **atoms) {
  md_engine *engine = md_simulation_of(self)->engine;
  YOKE_TRY(md_attend(self));
  YOKE_TRY(md_engine_settle(engine));
  *atoms = md_engine_show_atoms(engine);
  return YOKE_OK;
}

yoke_status md_change_atoms(md_instance *self, const md_atom_buffers **atoms) {
  md_simulation_of(self)->instances->epoch++;
  return md_read_atoms(self, atoms);
}

yoke_status md_read_lists(md_instance *self, const md_list_arguments **lists) {
  const md_simulation *simulation = md_simulation_of(self);
  YOKE_TRY(md_attend(self));
  if (!simulation->instances->has_forces || !simulation->atoms->listed ||
      self->reach > md_engine_reach(simulation->engine))
    return md_refuse(self->origin, "it needs the neighbours of the atoms as they are now; put "
                                   "'run 0' ahead of the line that asks for it");
  YOKE_TRY(md_engine_update_ghosts(simulation->engine));
  *lists = md_engine_show_lists(simulation->engine);
  return YOKE_OK;
}

yoke_status md_fill_ghosts(md_instance *self, yoke_buffer *values) {
  return md_engine_fill_halo(md_simulation_of(self)->engine, values);
}

yoke_status md_fold_ghosts(md_instance *self, yoke_buffer *sums) {
  return md_engine_fold_halo(md_simulation_of(self)->engine, sums);
}

yoke_status md_build(md_instance *self, const char *file, const yoke_constant *constants,
                     yoke_program **program) {
  if (self->rehearsal && !yoke_stage_only_checks(self->stage)) return YOKE_OK;
  return md_build_program(self->stage, &md_simulation_of(self)->model, file,
                          self->style ? self->style->sources : NULL, constants, program);
}

yoke_status md_make_buffer(md_instance *self, const char *name, yoke_type type, int width,
                           yoke_buffer **buffer) {
  md_record *record = md_record_of(self);
  yoke_buffer **buffers =
      md_list_grow(self->stage, record->buffers, record->buffer_count, sizeof(yoke_buffer *));
  if (!buffers) return YOKE_FAILED;
  record->buffers = buffers;
  char full_name[256];
  snprintf(full_name, sizeof full_name, "%s of %s", name, record->label);
  YOKE_TRY(yoke_buffer_create(
      self->stage,
      YOKE_SPEC(yoke_buffer_spec, .name = full_name, .type = type, .row_shape = {width}), buffer));
  buffers[record->buffer_count++] = *buffer;
  return YOKE_OK;
}

yoke_status md_make_atom_array(md_instance *self, const char *name, yoke_type type, int width,
                               yoke_buffer **buffer) {
  YOKE_TRY(md_make_buffer(self, name, type, width, buffer));
  return self->rehearsal ? YOKE_OK : md_atoms_add_array(md_simulation_of(self)->atoms, *buffer);
}

yoke_status md_upload(md_instance *self, yoke_buffer *buffer, const void *values, size_t bytes) {
  return self->rehearsal ? YOKE_OK : md_fill_buffer(buffer, values, bytes);
}

yoke_status md_upload_reals(md_instance *self, yoke_buffer *buffer, const double *values,
                            int64_t count) {
  if (self->rehearsal) return YOKE_OK;
  return md_fill_reals(buffer, values, count, md_simulation_of(self)->model.double_precision);
}

yoke_status md_make_total(md_instance *self, yoke_operation operation, int columns,
                          md_total **total) {
  md_record *record = md_record_of(self);
  *total = yoke_stage_allocate(self->stage, 1, sizeof **total);
  if (!*total) return YOKE_FAILED;
  **total = (md_total){.services = &md_service_table, .next = record->totals};
  record->totals = *total;
  return md_total_open(*total, self->stage, record->simulation->atoms, operation, columns);
}
