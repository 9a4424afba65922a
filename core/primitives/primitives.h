// The primitives, as the driver sees them.
#ifndef YOKE_PRIMITIVES_PRIMITIVES_H
#define YOKE_PRIMITIVES_PRIMITIVES_H

#include "base/session.h"

// Compiles their kernels now, for `yoke check`. A run compiles them on first use.
yoke_status yoke_primitives_build(yoke_stage *stage);

#endif
