// Fits a formula to data: one fit, which may span many data sets, or a batch of small ones.
#include "batch/batch.h"
#include "interface/interface.h"
#include "job/solver.h"

// One of `solver` and `batch` is set.
typedef struct fit {
  fit_problem problem;
  fit_solver *solver;
  fit_batch *batch;
} fit;

static yoke_status create(yoke_stage *stage, void **state) {
  fit *self = *state = yoke_stage_allocate(stage, 1, sizeof *self);
  if (!self) return YOKE_FAILED;
  if (strcmp(yoke_option_text(stage, "mode"), "batch") == 0)
    return fit_batch_create(stage, &self->batch);
  if (yoke_stage_is_child(stage))
    return FIT_REFUSE(stage, yoke_stage_name(stage),
                      "a fit runs once, so it cannot stand under `each`; put it after that stage, "
                      "where it can still read the buffers of the stages under `each`");
  if (yoke_stage_precision(stage) == YOKE_PRECISION_MIXED)
    yoke_stage_say(stage, "a single fit is always in double precision, whatever --precision says");
  YOKE_TIMED(stage, "load", fit_problem_read(stage, &self->problem));
  return fit_solver_create(stage, &self->problem, &self->solver);
}

static yoke_status run(yoke_stage *stage, void *state) {
  (void)stage;
  fit *self = state;
  return self->batch ? fit_batch_run(self->batch) : fit_solver_run(self->solver);
}

// A single fit has no point at which it could be continued.
static yoke_status keep(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint) {
  (void)stage;
  const fit *self = state;
  return self->batch ? fit_batch_keep(self->batch, checkpoint) : YOKE_OK;
}

static void destroy(void *state) {
  fit *self = state;
  if (self->batch) fit_batch_destroy(self->batch);
  fit_solver_destroy(self->solver);
  free(self);
}

static const char *const modes[] = {"single", "batch", NULL};
static const char *const objectives[] = {"least-squares", "poisson", NULL};
static const char *const covariances[] = {"normal", "hessian", NULL};

static const yoke_option options[] = {
    {.name = "mode",
     .type = YOKE_OPTION_TEXT,
     .fallback = "single",
     .choices = modes,
     .help = "one fit of all the data, or a small fit for each row"},
    {.name = "data",
     .type = YOKE_OPTION_PATH,
     .help = "a text table or an HDF5 file, whose columns formulas can name"},
    {.name = "columns",
     .type = YOKE_OPTION_MAP,
     .help = "names for other stages' buffers, or for columns and datasets of `data`"},
    {.name = "y",
     .type = YOKE_OPTION_TEXT,
     .help = "what is fitted: a column or a formula of columns; by default the column y"},
    {.name = "sigma",
     .type = YOKE_OPTION_TEXT,
     .help = "the error of y, likewise or as a number; without it, the residuals set the scale"},
    {.name = "objective",
     .type = YOKE_OPTION_TEXT,
     .fallback = "least-squares",
     .choices = objectives,
     .help = "poisson is the likelihood of counts"},
    {.name = "model", .type = YOKE_OPTION_TEXT, .help = "a formula of columns and parameters"},
    {.name = "define", .type = YOKE_OPTION_MAP, .help = "named sub-formulas"},
    {.name = "parameters",
     .type = YOKE_OPTION_MAP,
     .help = "NAME: START, or NAME: {start, min, max, fixed, own}"},
    {.name = "range", .type = YOKE_OPTION_MAP, .help = "COLUMN: [LOW, HIGH]; the ends count"},
    {.name = "sets",
     .type = YOKE_OPTION_LIST,
     .help = "of a global fit: {name, data, columns, y, sigma, model, range, parameters}"},
    {.name = "covariance",
     .type = YOKE_OPTION_TEXT,
     .fallback = "normal",
     .choices = covariances,
     .help = "from the normal matrix or the full Hessian"},
    {.name = "profile",
     .type = YOKE_OPTION_TEXTS,
     .help = "the parameters that get profile errors, or all"},
    {.name = "scan", .type = YOKE_OPTION_MAP, .help = "PARAMETER: {from, to, points, slice}"},
    {.name = "max_iterations",
     .type = YOKE_OPTION_INTEGER,
     .minimum = 1,
     .maximum = 1e9,
     .help = "after which a fit has not converged; by default 5000, or 100 in a batch"},
    {.name = "tolerance",
     .type = YOKE_OPTION_REAL,
     .maximum = 1,
     .help = "a fit of a batch ends within the root of this many standard errors of its minimum; "
             "by default 1e-4"},
    {.name = "chunk",
     .type = YOKE_OPTION_INTEGER,
     .minimum = 1,
     .maximum = 1e9,
     .help = "the fits of a batch that cross the bus together; by default 32 MiB of them"},
    {.name = "keep_mb",
     .type = YOKE_OPTION_REAL,
     .unit = "MB",
     .maximum = 1e9,
     .help = "the most results of a batch from a file that a rank keeps for later stages; "
             "by default 256"},
    {.name = "curves",
     .type = YOKE_OPTION_FLAG,
     .fallback = "true",
     .help = "whether a single fit stores its data, curve and residuals"},
    {0}};

static const yoke_port writes[] = {{"value", "of each parameter"},
                                   {"error", "of each parameter, parabolic"},
                                   {"covariance?", "of a single fit's parameters"},
                                   {"minimum?", "of each fit of a batch"},
                                   {"status?", "how each fit of a batch ended; 0 is converged"},
                                   {"iterations?", "of each fit of a batch"},
                                   {0}};

static const yoke_offer offers[] = {{YOKE_FIT_SOLVER, YOKE_FIT_SOLVER_VERSION, &fit_interface},
                                    {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD,
               .name = "fit",
               .version = FIT_VERSION,
               .summary = "fits a formula to data: one large fit, or millions of small ones",
               .options = options,
               .writes = writes,
               .offers = offers,
               .create = create,
               .run = run,
               .save = keep,
               .restore = keep,
               .destroy = destroy};
