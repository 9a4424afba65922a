// Batch mode: many small fits, each minimised inside one kernel. The plugin's callbacks for it.
#ifndef FIT_BATCH_BATCH_H
#define FIT_BATCH_BATCH_H

#include <yoke/yoke.h>

typedef struct fit_batch fit_batch;

yoke_status fit_batch_create(yoke_stage *stage, fit_batch **batch);
yoke_status fit_batch_run(fit_batch *batch);
yoke_status fit_batch_keep(fit_batch *batch, yoke_checkpoint *checkpoint);
void fit_batch_destroy(fit_batch *batch);

#endif
