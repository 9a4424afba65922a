// compute temp/partial: along some of the axes.
#include "thermometer.h"

typedef struct partial {
  thermometer meter;
  flow field;
} partial;

static yoke_status find_streaming(md_instance *self, const md_atom_buffers *atoms,
                                  yoke_buffer *groups) {
  const partial *compute = self->state;
  return thermometer_follow(self, atoms, groups, &compute->field);
}

static yoke_status create(md_instance *self, md_words *words) {
  partial *compute = self->state;
  const int dimension = md_box_dimension(md_state_of(self)->box);
  for (int axis = 0; axis < 3; axis++) {
    int64_t counts = 0;
    YOKE_TRY(md_words_integer(words, "the flag of an axis", 0, axis < dimension, &counts));
    compute->field.takes_all[axis] = !counts;
    compute->meter.unused_axes += !counts && axis < dimension;
  }
  return thermometer_create(self, find_streaming);
}

const md_style compute_temp_partial = {THERMOMETER_STYLE("temp/partial", partial), .create = create,
                                       .table = thermometer_tensor,
                                       .thermometer = &biased_thermometer};
