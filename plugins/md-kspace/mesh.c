#include "mesh.h"

#include <math.h>

// A tile has about 400 atoms of water at the usual accuracy.
enum { TEAM_SIZE = 256, ATOMS_PER_TEAM = 1024 };

yoke_status mesh_create(md_instance *self, mesh_atoms *own) {
  YOKE_TRY(md_make_buffer(self, "partial extents", YOKE_DOUBLE, 6, &own->partial_extents));
  YOKE_TRY(md_make_buffer(self, "extent", YOKE_DOUBLE, 6, &own->extent));
  YOKE_TRY(md_make_buffer(self, "entries", YOKE_BYTE, 0, &own->entries));
  YOKE_TRY(md_make_buffer(self, "bin counts", YOKE_INT32, 0, &own->counts));
  YOKE_TRY(md_make_buffer(self, "bin starts", YOKE_INT32, 0, &own->starts));
  YOKE_TRY(md_make_buffer(self, "bin members", YOKE_INT32, 0, &own->members));
  YOKE_TRY(md_make_buffer(self, "charge sums", YOKE_INT64, 0, &own->sums));
  return md_make_buffer(self, "fields at the atoms", YOKE_BYTE, 0, &own->fields);
}

yoke_status mesh_build(md_instance *self, mesh_atoms *own) {
  const solver *common = self->state;
  const yoke_constant constants[] = {YOKE_INT_CONSTANT("ORDER", common->order), {0}};
  return md_build(self, "md-kspace/particles.c", constants, &own->program);
}

// Measuring it, where the exchanges wait for the device anyway, serves any subdomain and any drift.
static yoke_status fit_brick(const solver *common, mesh_atoms *own, const md_atom_buffers *atoms) {
  mesh_brick *brick = &own->brick;
  const int64_t teams = (atoms->count + ATOMS_PER_TEAM - 1) / ATOMS_PER_TEAM;
  YOKE_TRY(yoke_buffer_reset(own->partial_extents, teams));
  YOKE_TRY(yoke_buffer_reset(own->extent, 1));
  YOKE_TRY(YOKE_LAUNCH(own->program, "find_extent", YOKE_GRID(teams),
                       YOKE_VALUE(int64_t, ATOMS_PER_TEAM), YOKE_VALUE(int64_t, atoms->count),
                       YOKE_VALUE(kspace_cell, common->cell), YOKE_VALUE(mesh_brick, *brick),
                       OF_ATOMS(atoms, position, YOKE_READ), OF_ATOMS(atoms, charge, YOKE_READ),
                       YOKE_OUT(own->partial_extents)));
  YOKE_TRY(yoke_buffer_reduce(own->partial_extents, YOKE_MAXIMUM, own->extent));
  const double *most = yoke_buffer_host(own->extent, YOKE_READ);
  if (!most) return YOKE_FAILED;
  for (int axis = 0; axis < 3; axis++) {
    const double size = brick->mesh[axis], first = floor(-most[axis]);
    const double count = fmax(floor(most[3 + axis]) + common->order - first, 0);
    if (count >= size) continue;
    brick->count[axis] = (int32_t)count;
    if (count > 0) brick->first[axis] = (int32_t)(first - size * floor(first / size));
  }
  return YOKE_OK;
}

static yoke_status choose_brick(md_instance *self, mesh_atoms *own, const transform *fourier,
                                const md_atom_buffers *atoms) {
  const solver *common = self->state;
  const int32_t *mesh = fourier->waves.mesh;
  own->brick =
      (mesh_brick){.mesh = {mesh[0], mesh[1], mesh[2]}, .count = {mesh[0], mesh[1], mesh[2]}};
  if (fourier->ranks > 1) YOKE_TRY(fit_brick(common, own, atoms));
  const int64_t points = brick_points(&own->brick), tile = MESH_WINDOW + 1 - common->order;
  if (points > INT32_MAX)
    return yoke_stage_fail(self->stage, YOKE_FAILED,
                           "a rank's atoms touch over 2^31 points of the mesh; use more ranks");
  own->tiles = 1;
  for (int axis = 0; axis < 3; axis++) own->tiles *= (own->brick.count[axis] + tile - 1) / tile;
  if (points <= yoke_buffer_rows(own->sums)) return YOKE_OK;
  YOKE_TRY(yoke_buffer_reset(own->sums, points));
  return yoke_buffer_zero(own->sums);
}

yoke_status mesh_bin(md_instance *self, mesh_atoms *own, const transform *fourier,
                     const md_atom_buffers *atoms) {
  const solver *common = self->state;
  const int64_t count = atoms->count, real_bytes = (int64_t)yoke_type_size(fourier->real);
  YOKE_TRY(choose_brick(self, own, fourier, atoms));
  YOKE_TRY(yoke_buffer_reset(own->entries, count * MESH_ENTRY_WORDS * (real_bytes + 4)));
  YOKE_TRY(yoke_buffer_reset(own->fields, count * MESH_FIELDS * real_bytes));
  YOKE_TRY(yoke_buffer_reset(own->members, count));
  YOKE_TRY(yoke_buffer_reset(own->counts, own->tiles * MESH_BINS_PER_TILE + 1));
  YOKE_TRY(yoke_buffer_zero(own->counts));
  YOKE_TRY(YOKE_LAUNCH(own->program, "enter_atoms", YOKE_GRID(count),
                       YOKE_VALUE(kspace_cell, common->cell), YOKE_VALUE(mesh_brick, own->brick),
                       YOKE_VALUE(double, 1 / common->largest_charge),
                       OF_ATOMS(atoms, position, YOKE_READ), OF_ATOMS(atoms, charge, YOKE_READ),
                       YOKE_INOUT(own->counts), YOKE_OUT(own->entries)));
  YOKE_TRY(yoke_buffer_scan(own->counts, own->starts));
  return YOKE_LAUNCH(own->program, "fill_bins", YOKE_GRID(count), YOKE_IN(own->entries),
                     YOKE_IN(own->starts), YOKE_OUT(own->members));
}

#define OF_TILES(own, fourier)                                                                     \
  YOKE_SPEC(yoke_grid, .size = {(own)->tiles}, .team_size = TEAM_SIZE, .stream = (fourier)->stream)
#define BINS(own) YOKE_IN((own)->entries), YOKE_IN((own)->starts), YOKE_IN((own)->members)

yoke_status mesh_spread(const solver *common, mesh_atoms *own, transform *fourier) {
  const int64_t points = brick_points(&own->brick);
  const yoke_argument sums = YOKE_ROWS(own->sums, YOKE_READ_WRITE, 0, points);
  YOKE_TRY(YOKE_LAUNCH(own->program, "spread", OF_TILES(own, fourier),
                       YOKE_VALUE(mesh_brick, own->brick), BINS(own), sums));
  YOKE_TRY(yoke_buffer_reset(fourier->density, points));
  YOKE_TRY(YOKE_LAUNCH(own->program, "take_sums",
                       YOKE_SPEC(yoke_grid, .size = {points}, .stream = fourier->stream),
                       YOKE_VALUE(double, ldexp(common->largest_charge, -MESH_FIXED_BITS)), sums,
                       YOKE_OUT(fourier->density)));
  return transform_forward(fourier, &own->brick);
}

yoke_status mesh_add_fields(mesh_atoms *own, transform *fourier, const md_atom_buffers *atoms,
                            yoke_buffer *rows, int column) {
  int64_t point_stride = 0, field_stride = 0;
  YOKE_TRY(transform_backward(fourier, &point_stride, &field_stride));
  YOKE_TRY(YOKE_LAUNCH(own->program, "interpolate", OF_TILES(own, fourier),
                       YOKE_VALUE(mesh_brick, own->brick), YOKE_VALUE(int64_t, point_stride),
                       YOKE_VALUE(int64_t, field_stride), YOKE_IN(fourier->fields), BINS(own),
                       YOKE_OUT(own->fields)));
  const int32_t width = (int32_t)(yoke_buffer_row_bytes(rows) / sizeof(double));
  return YOKE_LAUNCH(own->program, "add_to_rows", YOKE_GRID(atoms->count),
                     YOKE_VALUE(int32_t, width), YOKE_VALUE(int32_t, column),
                     OF_ATOMS(atoms, charge, YOKE_READ), YOKE_IN(own->fields),
                     YOKE_ROWS(rows, YOKE_READ_WRITE, 0, atoms->count));
}
