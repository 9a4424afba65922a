// A stage under or after md that uses its own per-atom array, the halo and the neighbour lists.
#include <yoke/md.h>

extern const yoke_source md_guest_kernels[];

static const double DISTANCE = 2;

typedef struct guest {
  const yoke_md *md;
  yoke_program *program;
  yoke_buffer *id, *frame, *sites, *neighbours, *counts;
  yoke_buffer *first_id, *sums; // `first_id` is written once, and must then follow the atoms
  bool started;
} guest;

static yoke_status create(yoke_stage *stage, void **state) {
  guest *g = *state = yoke_stage_allocate(stage, 1, sizeof *g);
  if (!g) return YOKE_FAILED;
  g->md = yoke_stage_interface(stage, YOKE_MD_INTERFACE, YOKE_MD_VERSION);
  if (!g->md) return YOKE_BAD_INPUT;
  YOKE_TRY(yoke_buffer_find(stage, "md/id", &g->id));
  YOKE_TRY(yoke_buffer_find(stage, "md/site_frame", &g->frame));
  YOKE_TRY(yoke_buffer_find(stage, "md/site", &g->sites));
  YOKE_TRY(yoke_buffer_find(stage, "md/neighbours", &g->neighbours));
  YOKE_TRY(yoke_buffer_find(stage, "md/neighbour_count", &g->counts));
  YOKE_TRY(yoke_buffer_create(
      stage, YOKE_SPEC(yoke_buffer_spec, .name = "first_id", .type = YOKE_INT64), &g->first_id));
  YOKE_TRY(yoke_buffer_create(
      stage, YOKE_SPEC(yoke_buffer_spec, .name = "sums", .type = YOKE_INT64), &g->sums));
  YOKE_TRY(g->md->add_array(g->md, g->first_id));
  return g->md->build_program(
      g->md, stage,
      YOKE_SPEC(yoke_program_spec, .file = "guest_kernels.c", .sources = md_guest_kernels),
      &g->program);
}

static yoke_status run(yoke_stage *stage, void *state) {
  (void)stage;
  guest *g = state;
  const int64_t atoms = yoke_buffer_rows(g->id);
  if (!g->started) YOKE_TRY(yoke_buffer_copy(g->first_id, 0, g->id, 0, atoms));
  g->started = true;
  YOKE_TRY(g->md->fill_halo(g->md, g->first_id));
  YOKE_TRY(yoke_buffer_reset(g->sums, atoms));
  return YOKE_LAUNCH(g->program, "sum_ids", YOKE_GRID(atoms), YOKE_VALUE(double, DISTANCE),
                     YOKE_IN(g->frame), YOKE_IN(g->sites), YOKE_IN(g->neighbours),
                     YOKE_IN(g->counts), YOKE_IN(g->first_id), YOKE_OUT(g->sums));
}

static yoke_status finish(yoke_stage *stage, void *state) {
  const guest *g = state;
  YOKE_TRY(yoke_store_buffer(stage, "id", g->id));
  return yoke_store_buffer(stage, "sums", g->sums);
}

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "md_guest",
               .version = "1",   .summary = "Sums the ids of each atom's neighbours",
               .create = create, .run = run,
               .finish = finish, .destroy = free};
