// compute temp/deform: relative to the flow that fix deform imposes.
#include "deform.h"
#include "thermometer.h"

static yoke_status find_streaming(md_instance *self, const md_atom_buffers *atoms,
                                  yoke_buffer *groups) {
  const deformation *fix = deformation_of(self);
  return thermometer_follow(self, atoms, groups, fix ? &fix->rates : &(flow){0});
}

static yoke_status create(md_instance *self, md_words *words) {
  (void)words;
  return thermometer_create(self, find_streaming);
}

static yoke_status start(md_instance *self) {
  const deformation *fix = deformation_of(self);
  if (!fix) md_print_warning(self, "compute temp/deform finds no fix deform");
  if (fix && fix->remap == REMAP_POSITIONS)
    md_print_warning(self, "compute temp/deform expects a flow, which fix deform makes only with "
                           "'remap v'");
  return thermometer_start(self);
}

const md_style compute_temp_deform = {ENSEMBLE_STYLE(MD_COMPUTE, "temp/deform", thermometer),
                                      .create = create,
                                      .modify = thermometer_modify,
                                      .prepare = thermometer_prepare,
                                      .start = start,
                                      .scalar = thermometer_scalar,
                                      .table = thermometer_tensor,
                                      .thermometer = &biased_thermometer,
                                      .keep = thermometer_keep};
