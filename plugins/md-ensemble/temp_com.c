// compute temp/com: relative to the group's centre of mass.
#include "thermometer.h"

#include <string.h>

static yoke_status find_streaming(md_instance *self, const md_atom_buffers *atoms,
                                  yoke_buffer *groups) {
  const md_measures *measures = NULL;
  YOKE_TRY(md_measure(self, self->group, NULL, MD_MEASURE_BULK, &measures));
  flow field = {0};
  memcpy(field.uniform, measures->velocity, sizeof field.uniform);
  return thermometer_follow(self, atoms, groups, &field);
}

static yoke_status create(md_instance *self, md_words *words) {
  (void)words;
  return thermometer_create(self, find_streaming);
}

const md_style compute_temp_com = {THERMOMETER_STYLE("temp/com", thermometer), .create = create,
                                   .table = thermometer_tensor, .thermometer = &biased_thermometer};
