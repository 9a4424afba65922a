// compute temp/region: of the atoms that are in a region just now.
#include "thermometer.h"

static yoke_status find_streaming(md_instance *self, const md_atom_buffers *atoms,
                                  yoke_buffer *groups) {
  return thermometer_follow(self, atoms, groups, &(flow){0});
}

static yoke_status create(md_instance *self, md_words *words) {
  thermometer *meter = self->state;
  YOKE_TRY(md_take_zone(self, words, &meter->zone));
  return thermometer_create(self, find_streaming);
}

const md_style compute_temp_region = {THERMOMETER_STYLE("temp/region", thermometer),
                                      .create = create, .table = thermometer_tensor,
                                      .thermometer = &biased_thermometer};
