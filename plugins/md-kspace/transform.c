// One rank's brick is the whole mesh, and needs nothing but three-dimensional transforms.
#include "transform.h"

yoke_status transform_make_reals(const transform *own, const char *name, int64_t count,
                                 yoke_buffer **buffer) {
  return yoke_buffer_create(
      own->stage, YOKE_SPEC(yoke_buffer_spec, .name = name, .type = own->real, .rows = count),
      buffer);
}

static yoke_status plan_whole(transform *own) {
  const int32_t *mesh = own->waves.mesh;
  yoke_fft_spec spec = {sizeof spec, own->real, .real = true, .dimensions = 3,
                        .size = {mesh[0], mesh[1], mesh[2]}};
  YOKE_TRY(yoke_fft_create(own->stage, &spec, &own->forward));
  spec.batch = MESH_FIELDS;
  return yoke_fft_create(own->stage, &spec, &own->backward);
}

yoke_status transform_open(transform *own, const int32_t mesh[3]) {
  const yoke_comm *comm = yoke_stage_comm(own->stage);
  const int32_t width = mesh[0] / 2 + 1;
  own->rank = yoke_comm_rank(comm);
  own->ranks = yoke_comm_size(comm);
  own->waves = (mesh_waves){.mesh = {mesh[0], mesh[1], mesh[2]},
                            .count = {width, mesh[1], mesh[2]},
                            .stride = {1, width, width * mesh[1]}};
  YOKE_TRY(own->ranks == 1 ? plan_whole(own) : slabs_open(own));
  const int64_t count = own->wave_count = (int64_t)width * own->waves.count[1] * mesh[2];
  YOKE_TRY(transform_make_reals(own, "mesh charges", 0, &own->density));
  YOKE_TRY(transform_make_reals(own, "mesh fields", 0, &own->fields));
  YOKE_TRY(transform_make_reals(own, "influence function", count, &own->influence));
  YOKE_TRY(transform_make_reals(own, "spectrum of the charges", 2 * count, &own->spectrum));
  return transform_make_reals(own, "spectra of the fields", 2 * count * MESH_FIELDS,
                              &own->field_spectra);
}

void transform_close(transform *own) {
  if (own->density) yoke_buffer_destroy(own->density);
  if (own->fields) yoke_buffer_destroy(own->fields);
  if (own->influence) yoke_buffer_destroy(own->influence);
  if (own->spectrum) yoke_buffer_destroy(own->spectrum);
  if (own->field_spectra) yoke_buffer_destroy(own->field_spectra);
  if (own->forward) yoke_fft_destroy(own->forward);
  if (own->backward) yoke_fft_destroy(own->backward);
  slabs_close(&own->slabs);
  *own = (transform){0};
}

yoke_status transform_forward(transform *own, const mesh_brick *brick) {
  if (own->ranks > 1) return slabs_forward(own, brick);
  return yoke_fft_forward(own->forward, own->density, own->spectrum, own->stream);
}

yoke_status transform_backward(transform *own, int64_t *point_stride, int64_t *field_stride) {
  const int64_t points = yoke_buffer_rows(own->density);
  *point_stride = own->ranks > 1 ? MESH_FIELDS : 1;
  *field_stride = own->ranks > 1 ? 1 : points;
  YOKE_TRY(yoke_buffer_reset(own->fields, MESH_FIELDS * points));
  if (own->ranks > 1) return slabs_backward(own);
  return yoke_fft_backward(own->backward, own->field_spectra, own->fields, own->stream);
}
