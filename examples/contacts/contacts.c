// Under md: counts each atom's neighbours within a distance, and stores that with the atoms' ids.
#include <inttypes.h>
#include <stdio.h>
#include <yoke/md.h>

extern const yoke_source contacts_kernels[];

typedef struct contacts {
  yoke_buffer *frame, *sites, *neighbours, *neighbour_count, *ids; // md's
  yoke_buffer *counts;
  yoke_program *program;
} contacts;

static yoke_status create(yoke_stage *stage, void **state) {
  contacts *self = *state = yoke_stage_reserve(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  const yoke_md *md = yoke_stage_interface(stage, YOKE_MD_INTERFACE, YOKE_MD_VERSION);
  if (!md) return YOKE_BAD_INPUT;
  YOKE_TRY(yoke_buffer_find(stage, "site_frame", &self->frame));
  YOKE_TRY(yoke_buffer_find(stage, "site", &self->sites));
  YOKE_TRY(yoke_buffer_find(stage, "neighbours", &self->neighbours));
  YOKE_TRY(yoke_buffer_find(stage, "neighbour_count", &self->neighbour_count));
  YOKE_TRY(yoke_buffer_find(stage, "id", &self->ids));
  YOKE_TRY(yoke_buffer_create(
      stage, YOKE_SPEC(yoke_buffer_spec, .name = "counts", .type = YOKE_INT32), &self->counts));
  return md->build_program(
      md, stage, YOKE_SPEC(yoke_program_spec, .file = "kernels.h", .sources = contacts_kernels),
      &self->program);
}

static yoke_status store(yoke_stage *stage, const char *name, yoke_buffer *buffer) {
  char path[64];
  snprintf(path, sizeof path, "%" PRId64 "/%s", yoke_stage_step(stage), name);
  return yoke_store_buffer(stage, path, buffer);
}

static yoke_status run(yoke_stage *stage, void *state) {
  contacts *self = state;
  const int64_t atoms = yoke_buffer_rows(self->ids);
  const double distance = yoke_option_real(stage, "distance");
  YOKE_TRY(yoke_buffer_reset(self->counts, atoms));
  YOKE_TRY(YOKE_LAUNCH(self->program, "count_contacts", YOKE_GRID(atoms),
                       YOKE_VALUE(double, distance), YOKE_IN(self->frame), YOKE_IN(self->sites),
                       YOKE_IN(self->neighbours), YOKE_IN(self->neighbour_count),
                       YOKE_OUT(self->counts)));
  YOKE_TRY(store(stage, "id", self->ids));
  YOKE_TRY(store(stage, "count", self->counts));
  return yoke_store_commit(stage);
}

// It carries nothing from call to call. Saying so lets the job take checkpoints.
static yoke_status keep(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint) {
  (void)stage, (void)state, (void)checkpoint;
  return YOKE_OK;
}

static const yoke_option options[] = {{.name = "distance",
                                       .type = YOKE_OPTION_REAL,
                                       .required = true,
                                       .help = "At most the pair style's cutoff."},
                                      {0}};
static const yoke_port reads[] = {{.name = "site_frame"},      {.name = "site"},
                                  {.name = "neighbours"},      {.name = "id"},
                                  {.name = "neighbour_count"}, {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "contacts", .options = options, .reads = reads,
               .create = create, .run = run,         .save = keep,       .restore = keep};
