// kspace_style pppm: Hockney and Eastwood's particle-particle particle-mesh method.
#include "mesh.h"
#include "mesh_choice.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { WAVES_PER_TEAM = 1024, FILTER_WIDTH = 2 * MESH_ALIASES + 1 };
static const double MOST_POINTS_PER_RANK = 1 << 30;
// An alias counts in the influence function while its wave number can be below this many g_ewald.
static const double WIDEST_ALIAS = 9;

typedef struct pppm {
  solver solver;
  mesh_atoms mesh;
  transform fourier;
  yoke_stream *stream;
  yoke_program *program, *packing;
  yoke_buffer *filters, *partials, *sums;
  bool has_influence;
} pppm;

static yoke_status create(md_instance *self, md_words *words) {
  pppm *own = self->state;
  YOKE_TRY(solver_create(self, words));
  YOKE_TRY(mesh_create(self, &own->mesh));
  YOKE_TRY(md_make_buffer(self, "filters", YOKE_DOUBLE, FILTER_WIDTH, &own->filters));
  YOKE_TRY(md_make_buffer(self, "partial sums", YOKE_DOUBLE, KSPACE_COLUMNS, &own->partials));
  return md_make_buffer(self, "sums", YOKE_DOUBLE, KSPACE_COLUMNS, &own->sums);
}

static void destroy(md_instance *self) {
  pppm *own = self->state;
  transform_close(&own->fourier);
  if (own->stream) yoke_stream_destroy(own->stream);
}

static yoke_status load_filters(pppm *own, const int32_t mesh[3]) {
  YOKE_TRY(yoke_buffer_reset(own->filters, (int64_t)mesh[0] + mesh[1] + mesh[2]));
  double *filter = yoke_buffer_host(own->filters, YOKE_WRITE);
  if (!filter) return YOKE_FAILED;
  for (int axis = 0; axis < 3; axis++)
    for (int index = 0; index < mesh[axis]; index++) {
      const double turns = (double)index / mesh[axis] - (2 * index > mesh[axis]);
      for (int alias = -MESH_ALIASES; alias <= MESH_ALIASES; alias++) {
        double sum = 0;
        const double share = mesh_alias_share(own->solver.order, turns, alias, &sum);
        *filter++ = share / sum;
      }
    }
  own->has_influence = false;
  return YOKE_OK;
}

// Plans are dear, so they last from run to run where they can.
static yoke_status plan(md_instance *self, const int32_t mesh[3]) {
  pppm *own = self->state;
  transform *fourier = &own->fourier;
  const yoke_type real = md_state_of(self)->double_precision ? YOKE_DOUBLE : YOKE_FLOAT;
  if (fourier->real == real && !memcmp(mesh, fourier->waves.mesh, sizeof fourier->waves.mesh)) {
    fourier->packing = own->packing;
    return YOKE_OK;
  }
  if (!own->stream) YOKE_TRY(yoke_stream_create(self->stage, &own->stream));
  transform_close(fourier);
  *fourier = (transform){self->stage, own->stream, own->packing, .real = real};
  return transform_open(fourier, mesh);
}

static yoke_status prepare(md_instance *self) {
  pppm *own = self->state;
  yoke_comm *comm = yoke_stage_comm(self->stage);
  YOKE_TRY(solver_prepare(self));
  YOKE_TRY(mesh_build(self, &own->mesh));
  YOKE_TRY(md_build(self, "md-kspace/waves.c", NULL, &own->program));
  if (yoke_comm_size(comm) > 1 || yoke_stage_only_checks(self->stage))
    YOKE_TRY(md_build(self, "md-kspace/slabs.c", NULL, &own->packing));
  if (self->rehearsal) return YOKE_OK;

  int32_t mesh[3];
  YOKE_TRY(mesh_choose(self, mesh));
  const int sharers = (int)fmin(yoke_comm_size(comm), fmin(mesh[1], mesh[2]));
  if ((double)mesh[0] * mesh[1] * mesh[2] > MOST_POINTS_PER_RANK * sharers)
    return md_refuse(self->origin,
                     "its mesh of %d x %d x %d points is too large; use more ranks, a lower "
                     "accuracy or a longer cutoff",
                     mesh[0], mesh[1], mesh[2]);
  md_set_g_ewald(self, own->solver.g_ewald);
  char size[96];
  snprintf(size, sizeof size, "grid = %d %d %d\n  stencil order = %d", mesh[0], mesh[1], mesh[2],
           own->solver.order);
  solver_report(self, size, mesh_error(&own->solver, mesh, own->solver.g_ewald));
  YOKE_TRY(yoke_comm_agree(comm, plan(self, mesh)));
  return load_filters(own, mesh);
}

static yoke_status begin(md_instance *self, const md_atom_buffers *atoms) {
  pppm *own = self->state;
  if (own->solver.rests) return YOKE_OK;
  if (solver_follow_box(self)) own->has_influence = false;
  return mesh_bin(self, &own->mesh, &own->fourier, atoms);
}

#define OF_WAVES(own)                                                                              \
  YOKE_SPEC(yoke_grid, .size = {(own)->fourier.wave_count}, .stream = (own)->stream)
#define WAVES(own)                                                                                 \
  YOKE_VALUE(kspace_cell, (own)->solver.cell), YOKE_VALUE(mesh_waves, (own)->fourier.waves)
#define SPECTRUM(own) YOKE_IN((own)->fourier.influence), YOKE_IN((own)->fourier.spectrum)

static yoke_status find_influence(pppm *own) {
  const kspace_cell *cell = &own->solver.cell;
  double spacing = 0;
  for (int axis = 0; axis < 3; axis++)
    spacing = fmax(spacing, solver_edge(cell, axis) / own->fourier.waves.mesh[axis]);
  const double reach =
      fmin(round(WIDEST_ALIAS * cell->g_ewald * spacing / (2 * KSPACE_PI)), MESH_ALIASES);
  own->has_influence = true;
  return YOKE_LAUNCH(own->program, "find_influence", OF_WAVES(own), WAVES(own),
                     YOKE_VALUE(int32_t, (int32_t)reach), YOKE_IN(own->filters),
                     YOKE_OUT(own->fourier.influence));
}

static yoke_status add_forces(md_instance *self, const md_atom_buffers *atoms) {
  pppm *own = self->state;
  if (own->solver.rests) return YOKE_OK;
  if (!own->has_influence) YOKE_TRY(find_influence(own));
  YOKE_TRY(mesh_spread(&own->solver, &own->mesh, &own->fourier));
  YOKE_TRY(YOKE_LAUNCH(own->program, "find_electric_field", OF_WAVES(own), WAVES(own),
                       SPECTRUM(own), YOKE_OUT(own->fourier.field_spectra)));
  YOKE_TRY(mesh_add_fields(&own->mesh, &own->fourier, atoms, atoms->force, 0));
  return solver_correct_forces(self, atoms);
}

static yoke_status add_totals(md_instance *self, double totals[MD_POTENTIAL_COLUMNS]) {
  pppm *own = self->state;
  if (own->solver.rests) return YOKE_OK;
  const int64_t count = own->fourier.wave_count,
                teams = (count + WAVES_PER_TEAM - 1) / WAVES_PER_TEAM;
  YOKE_TRY(yoke_buffer_reset(own->partials, teams));
  YOKE_TRY(yoke_buffer_reset(own->sums, 1));
  YOKE_TRY(YOKE_LAUNCH(own->program, "sum_waves", YOKE_GRID(teams),
                       YOKE_VALUE(int64_t, WAVES_PER_TEAM), YOKE_VALUE(int64_t, count), WAVES(own),
                       SPECTRUM(own), YOKE_OUT(own->partials)));
  YOKE_TRY(yoke_buffer_reduce(own->partials, YOKE_SUM, own->sums));
  double *sums = yoke_buffer_host(own->sums, YOKE_READ_WRITE);
  if (!sums) return YOKE_FAILED;
  YOKE_TRY(
      yoke_comm_reduce(yoke_stage_comm(self->stage), YOKE_SUM, YOKE_DOUBLE, sums, KSPACE_COLUMNS));
  for (int c = 0; c < KSPACE_COLUMNS; c++) totals[c] += sums[c];
  return solver_correct_totals(self, totals);
}

static yoke_status add_shares(md_instance *self, const md_atom_buffers *atoms,
                              yoke_buffer *shares) {
  pppm *own = self->state;
  if (own->solver.rests) return YOKE_OK;
  for (int32_t column = 0; column < KSPACE_COLUMNS; column += MESH_FIELDS) {
    YOKE_TRY(YOKE_LAUNCH(own->program, "find_share_fields", OF_WAVES(own), WAVES(own),
                         YOKE_VALUE(int32_t, column), SPECTRUM(own),
                         YOKE_OUT(own->fourier.field_spectra)));
    YOKE_TRY(mesh_add_fields(&own->mesh, &own->fourier, atoms, shares, column));
  }
  return solver_correct_shares(self, atoms, shares);
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  pppm *own = self->state;
  int32_t mesh[3];
  memcpy(mesh, own->fourier.waves.mesh, sizeof mesh);
  YOKE_TRY(solver_keep(self, checkpoint));
  YOKE_TRY(YOKE_KEEP(checkpoint, "mesh", YOKE_INT32, mesh));
  if (!memcmp(mesh, own->fourier.waves.mesh, sizeof mesh)) return YOKE_OK;
  YOKE_TRY(yoke_comm_agree(yoke_stage_comm(self->stage), plan(self, mesh)));
  return load_filters(own, mesh);
}

static const md_kspace_form FORM = {sizeof FORM, begin, add_forces, add_totals, add_shares};

const md_style kspace_pppm = {MD_STYLE_HEAD,
                              .kind = MD_KSPACE,
                              .name = "pppm",
                              .sources = md_kspace_kernels,
                              .state_size = sizeof(pppm),
                              .create = create,
                              .modify = solver_modify,
                              .prepare = prepare,
                              .destroy = destroy,
                              .kspace = &FORM,
                              .keep = keep};
