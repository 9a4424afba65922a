// md: molecular dynamics from LAMMPS input scripts.
#include "balance/balance.h"
#include "checkpoint/checkpoint.h"
#include "script/job.h"

typedef struct md_plugin {
  md_job job;
  md_atoms atoms;
} md_plugin;

static yoke_status create_engine(md_plugin *plugin) {
  md_job *job = &plugin->job;
  yoke_stage *stage = job->stage;
  const md_engine_options options = {
      .double_precision = yoke_stage_precision(stage) == YOKE_PRECISION_DOUBLE,
      .ghost_images = yoke_option_flag(stage, "ghost_images"),
      .overlap = yoke_option_flag(stage, "overlap"),
  };
  job->atoms = &plugin->atoms;
  YOKE_TRY(md_atoms_create(job->atoms, stage, job->units));
  YOKE_TRY(md_engine_create(job->atoms, options, &job->engine));
  YOKE_TRY(yoke_buffer_create(stage,
                              YOKE_SPEC(yoke_buffer_spec, .name = "time", .type = YOKE_DOUBLE,
                                        .unit = job->units->time, .replicated = true, .rows = 1),
                              &job->time));
  return yoke_buffer_zero(job->time);
}

static yoke_status create(yoke_stage *stage, void **state) {
  md_plugin *plugin = *state = yoke_stage_allocate(stage, 1, sizeof *plugin);
  if (!plugin) return YOKE_FAILED;
  YOKE_TRY(md_read_rank_speeds(stage, NULL));
  YOKE_TIMED(stage, "read script", md_job_read(&plugin->job, stage));
  YOKE_TIMED(stage, "rehearse", md_job_rehearse(&plugin->job));
  YOKE_TIMED(stage, "make engine", create_engine(plugin));
  // With an engine at hand, a rehearsal also compiles.
  return yoke_stage_only_checks(stage) ? md_job_rehearse(&plugin->job) : YOKE_OK;
}

static yoke_status run(yoke_stage *stage, void *state) {
  (void)stage;
  md_plugin *plugin = state;
  return md_job_execute(&plugin->job);
}

// Under `each`, a checkpoint finds the script ended, and the next run begins it anew.
static yoke_status save(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint) {
  const md_plugin *plugin = state;
  return yoke_stage_is_child(stage) ? YOKE_OK : md_checkpoint_save(plugin->job.running, checkpoint);
}

static yoke_status restore(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint) {
  md_plugin *plugin = state;
  if (!yoke_stage_is_child(stage)) plugin->job.checkpoint = checkpoint;
  return YOKE_OK;
}

static void destroy(void *state) {
  md_plugin *plugin = state;
  if (plugin->job.engine) md_engine_destroy(plugin->job.engine);
  md_job_free(&plugin->job);
  free(plugin);
}

static const yoke_option OPTIONS[] = {
    {"script", YOKE_OPTION_PATH, .required = true, .help = "The LAMMPS input script."},
    {"arguments", YOKE_OPTION_LIST,
     .help = "Flags of LAMMPS' command line, such as [-var, T, 1.4, -log, none]."},
    {"variables", YOKE_OPTION_MAP, .help = "Index variables, as -var sets them."},
    {"directory", YOKE_OPTION_PATH, .fallback = ".",
     .help = "Where the script's own file names start from."},
    {"trajectory", YOKE_OPTION_INTEGER, .fallback = "0", .unit = "steps", .maximum = 1e15,
     .help = "The interval between H5MD frames in the output file; 0 stores none."},
    {"rank_speeds", YOKE_OPTION_LIST,
     .help = "The relative speeds of unequal ranks, for balancing; the list repeats."},
    {"ghost_images", YOKE_OPTION_FLAG, .fallback = "false",
     .help = "Send periodic images through the halo even where a rank could do without."},
    {"overlap", YOKE_OPTION_FLAG, .fallback = "true",
     .help = "Exchange the halo while the pair forces of the interior are found."},
    {0},
};

static const yoke_port WRITES[] = {
    {"position", "Of each atom; it may have left the box since the last list build."},
    {"velocity", "Of each atom."},
    {"force", "On each atom."},
    {"id", "Of each atom, from 1."},
    {"type", "Of each atom, from 1."},
    {"image", "How often each atom has crossed the box along each edge."},
    {"groups", "A bit for each group that an atom is in."},
    {"charge", "Of each atom; without rows unless the atom style has charges."},
    {"molecule", "The id of each atom's molecule; without rows unless the atom style has one."},
    {"box", "The low corner, then the three edges."},
    {"mass", "Of each type."},
    {"time", "The simulated time."},
    {"c_*", "The results of the compute with that ID."},
    {"f_*", "The results of the fix with that ID."},
    {"site", "For <md/neighbours.h>."},
    {"site_frame", "For <md/neighbours.h>."},
    {"neighbours", "For <md/neighbours.h>."},
    {"neighbour_count", "For <md/neighbours.h>."},
    {0},
};

static const yoke_offer OFFERS[] = {MD_OFFER(md_fix_balance), {0}};

YOKE_PLUGIN = {
    YOKE_PLUGIN_HEAD,         .name = "md",
    .version = MD_VERSION,    .summary = "Molecular dynamics from LAMMPS input scripts",
    .options = OPTIONS,       .writes = WRITES,
    .offers = OFFERS,         .claims = md_job_claims,
    .input_option = "script", .arguments_option = "arguments",
    .create = create,         .run = run,
    .destroy = destroy,       .save = save,
    .restore = restore,
};
