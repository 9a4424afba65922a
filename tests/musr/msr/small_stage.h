// A stage that serves messages and formulas, and needs neither MPI nor a device.
#ifndef YOKE_TESTS_MUSR_MSR_SMALL_STAGE_H
#define YOKE_TESTS_MUSR_MSR_SMALL_STAGE_H

#include <yoke/base.h>

// Aborts where memory runs out.
yoke_stage *small_stage_open(void);
void small_stage_close(yoke_stage *stage);

#endif
