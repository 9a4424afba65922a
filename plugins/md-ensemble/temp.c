// compute temp: all motion is thermal.
#include "thermometer.h"

static yoke_status create(md_instance *self, md_words *words) {
  (void)words;
  return thermometer_create(self, NULL);
}

static const md_thermometer unbiased = {.struct_size = sizeof(md_thermometer),
                                        .freedom = thermometer_freedom};

const md_style compute_temp = {THERMOMETER_STYLE("temp", thermometer), .create = create,
                               .table = thermometer_tensor, .thermometer = &unbiased};
