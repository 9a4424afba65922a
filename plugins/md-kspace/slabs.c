// The transform on several ranks. Each sends its brick, which overlaps others', to the ranks whose
// slabs along z it cuts. They add the pieces and transform their planes. A second exchange gives
// each rank a share along y, whose lines along z it transforms. The fields go the same way back.
#include "transform.h"

static int64_t share_start(const transform *own, int64_t length, int rank) {
  return mesh_share_start(length, own->ranks, rank);
}

static int64_t share_of(const transform *own, int64_t length, int rank) {
  return share_start(own, length, rank + 1) - share_start(own, length, rank);
}

// A rank without a share gets no plans.
static yoke_status plan(const transform *own, yoke_fft_spec spec, yoke_fft **forward,
                        yoke_fft **backward) {
  if (!spec.batch) return YOKE_OK;
  spec.struct_size = sizeof spec;
  spec.type = own->real;
  YOKE_TRY(yoke_fft_create(own->stage, &spec, forward));
  spec.batch *= MESH_FIELDS;
  return yoke_fft_create(own->stage, &spec, backward);
}

yoke_status slabs_open(transform *own) {
  slabs *part = &own->slabs;
  mesh_waves *waves = &own->waves;
  const int64_t width = waves->count[0], ny = waves->mesh[1], nz = waves->mesh[2];
  part->planes = (mesh_sheets){width, ny, share_of(own, nz, own->rank), 1, width, width * ny};
  part->lines = (mesh_sheets){width, nz, share_of(own, ny, own->rank), nz, 1, width * nz};
  part->first_plane = share_start(own, nz, own->rank);
  waves->first[1] = (int32_t)share_start(own, ny, own->rank);
  waves->count[1] = (int32_t)part->lines.own;
  waves->stride[0] = (int32_t)nz, waves->stride[1] = (int32_t)(width * nz), waves->stride[2] = 1;

  part->bricks = yoke_stage_allocate(own->stage, own->ranks, sizeof *part->bricks);
  part->sent = yoke_stage_allocate(own->stage, own->ranks, sizeof *part->sent);
  part->received = yoke_stage_allocate(own->stage, own->ranks, sizeof *part->received);
  if (!part->bricks || !part->sent || !part->received) return YOKE_FAILED;
  YOKE_TRY(transform_make_reals(own, "mesh slab", 0, &part->values));
  YOKE_TRY(transform_make_reals(own, "mesh sheets", 0, &part->sheets));
  YOKE_TRY(transform_make_reals(own, "mesh outbox", 0, &part->outbox));
  YOKE_TRY(transform_make_reals(own, "mesh inbox", 0, &part->inbox));
  YOKE_TRY(yoke_buffer_create(own->stage,
                              YOKE_SPEC(yoke_buffer_spec, .name = "mesh pieces", .type = YOKE_BYTE,
                                        .row_shape = {sizeof(mesh_piece)}),
                              &part->pieces));
  const yoke_fft_spec of_planes = {
      .real = true, .dimensions = 2, .size = {waves->mesh[0], ny}, .batch = part->planes.own};
  const yoke_fft_spec of_lines = {.size = {nz}, .batch = width * part->lines.own};
  YOKE_TRY(plan(own, of_planes, &own->forward, &own->backward));
  return plan(own, of_lines, &part->forward_lines, &part->backward_lines);
}

void slabs_close(slabs *own) {
  if (own->values) yoke_buffer_destroy(own->values);
  if (own->sheets) yoke_buffer_destroy(own->sheets);
  if (own->outbox) yoke_buffer_destroy(own->outbox);
  if (own->inbox) yoke_buffer_destroy(own->inbox);
  if (own->pieces) yoke_buffer_destroy(own->pieces);
  if (own->forward_lines) yoke_fft_destroy(own->forward_lines);
  if (own->backward_lines) yoke_fft_destroy(own->backward_lines);
  free(own->bricks);
  free(own->sent);
  free(own->received);
}

// In the solver's own stream, beside the pair kernel.
static yoke_status exchange(const transform *own, yoke_buffer *outbox, const int64_t *sent,
                            yoke_buffer *inbox, const int64_t *received) {
  int64_t count = 0;
  for (int rank = 0; rank < own->ranks; rank++) count += received[rank];
  YOKE_TRY(yoke_buffer_reset(inbox, count));
  yoke_comm *comm = yoke_stage_comm(own->stage);
  YOKE_TRY(yoke_comm_exchange_begin(comm, outbox, sent, inbox, 0, received, own->stream));
  return yoke_comm_exchange_end(comm);
}

static int64_t points_before(const transform *own, const mesh_brick *brick, int rank) {
  const int32_t plane = (int32_t)share_start(own, brick->mesh[2], rank);
  return (int64_t)mesh_planes_before(brick, plane) * brick->count[0] * brick->count[1];
}

// Sets the counts for the way from bricks to slabs, and returns the sum of those received.
static int64_t count_pieces(transform *own, int fields) {
  slabs *part = &own->slabs;
  const mesh_brick *mine = &part->bricks[own->rank];
  int64_t total = 0;
  for (int rank = 0; rank < own->ranks; rank++) {
    const mesh_brick *theirs = &part->bricks[rank];
    part->sent[rank] =
        fields * (points_before(own, mine, rank + 1) - points_before(own, mine, rank));
    part->received[rank] = fields * (points_before(own, theirs, own->rank + 1) -
                                     points_before(own, theirs, own->rank));
    total += part->received[rank];
  }
  return total;
}

static yoke_status list_pieces(transform *own, const mesh_brick *brick) {
  slabs *part = &own->slabs;
  YOKE_TRY(yoke_comm_gather(yoke_stage_comm(own->stage), brick, part->bricks, sizeof *brick));
  count_pieces(own, 1);
  int64_t count = 0, place = 0;
  for (int rank = 0; rank < own->ranks; rank++) count += part->received[rank] > 0;
  YOKE_TRY(yoke_buffer_reset(part->pieces, count));
  mesh_piece *piece = yoke_buffer_host(part->pieces, YOKE_WRITE);
  if (!piece) return YOKE_FAILED;
  for (int rank = 0; rank < own->ranks; place += part->received[rank++])
    if (part->received[rank] > 0)
      *piece++ = (mesh_piece){place - points_before(own, &part->bricks[rank], own->rank),
                              part->bricks[rank]};
  return YOKE_OK;
}

static yoke_status visit_slab(const transform *own, const char *kernel, yoke_buffer *from,
                              yoke_buffer *to) {
  const slabs *part = &own->slabs;
  const int32_t *mesh = own->waves.mesh;
  return YOKE_LAUNCH(own->packing, kernel,
                     YOKE_SPEC(yoke_grid, .dimensions = 3,
                               .size = {mesh[0], mesh[1], part->planes.own}, .stream = own->stream),
                     YOKE_VALUE(int64_t, part->first_plane),
                     YOKE_VALUE(int64_t, yoke_buffer_rows(part->pieces)), YOKE_IN(part->pieces),
                     YOKE_IN(from), YOKE_OUT(to));
}

static int64_t reals_in(const mesh_sheets *sheets, int fields) {
  return 2 * sheets->width * sheets->whole * sheets->own * fields;
}

// Rearranges the buffer `sheets`.
static yoke_status transpose(transform *own, const mesh_sheets *from, const mesh_sheets *to,
                             int fields) {
  slabs *part = &own->slabs;
  for (int rank = 0; rank < own->ranks; rank++) {
    part->sent[rank] = reals_in(from, fields) / from->whole * share_of(own, from->whole, rank);
    part->received[rank] = reals_in(to, fields) / to->whole * share_of(own, to->whole, rank);
  }
  yoke_grid grid = {
      sizeof grid, 3, {from->width, from->whole, fields * from->own}, .stream = own->stream};
  YOKE_TRY(yoke_buffer_reset(part->outbox, reals_in(from, fields)));
  YOKE_TRY(YOKE_LAUNCH(own->packing, "pack_sheets", &grid, YOKE_VALUE(mesh_sheets, *from),
                       YOKE_IN(part->sheets), YOKE_OUT(part->outbox)));
  YOKE_TRY(exchange(own, part->outbox, part->sent, part->inbox, part->received));
  grid.size[1] = to->whole, grid.size[2] = fields * to->own;
  YOKE_TRY(yoke_buffer_reset(part->sheets, reals_in(to, fields)));
  return YOKE_LAUNCH(own->packing, "unpack_sheets", &grid, YOKE_VALUE(mesh_sheets, *to),
                     YOKE_VALUE(int64_t, own->ranks), YOKE_IN(part->inbox), YOKE_OUT(part->sheets));
}

static int64_t slab_points(const transform *own) {
  return own->slabs.planes.own * own->waves.mesh[0] * own->waves.mesh[1];
}

yoke_status slabs_forward(transform *own, const mesh_brick *brick) {
  slabs *part = &own->slabs;
  YOKE_TRY(list_pieces(own, brick));
  YOKE_TRY(exchange(own, own->density, part->sent, part->inbox, part->received));
  YOKE_TRY(yoke_buffer_reset(part->values, slab_points(own)));
  YOKE_TRY(visit_slab(own, "add_pieces", part->inbox, part->values));
  YOKE_TRY(yoke_buffer_reset(part->sheets, reals_in(&part->planes, 1)));
  if (own->forward)
    YOKE_TRY(yoke_fft_forward(own->forward, part->values, part->sheets, own->stream));
  YOKE_TRY(transpose(own, &part->planes, &part->lines, 1));
  if (!part->forward_lines) return YOKE_OK;
  return yoke_fft_forward(part->forward_lines, part->sheets, own->spectrum, own->stream);
}

yoke_status slabs_backward(transform *own) {
  slabs *part = &own->slabs;
  YOKE_TRY(yoke_buffer_reset(part->sheets, reals_in(&part->lines, MESH_FIELDS)));
  if (part->backward_lines)
    YOKE_TRY(
        yoke_fft_backward(part->backward_lines, own->field_spectra, part->sheets, own->stream));
  YOKE_TRY(transpose(own, &part->lines, &part->planes, MESH_FIELDS));
  YOKE_TRY(yoke_buffer_reset(part->values, MESH_FIELDS * slab_points(own)));
  if (own->backward)
    YOKE_TRY(yoke_fft_backward(own->backward, part->sheets, part->values, own->stream));
  YOKE_TRY(yoke_buffer_reset(part->outbox, count_pieces(own, MESH_FIELDS)));
  YOKE_TRY(visit_slab(own, "cut_pieces", part->values, part->outbox));
  return exchange(own, part->outbox, part->received, own->fields, part->sent);
}
