// The refined finder's program. Stages 2 to 5 make a round, and each round works on the hits that
// those before it left free.
#include <yoke/kernel.h>

#include "track/refined_index.h"

#include "track/refined_seed.h"

#include "track/refined_follow.h"

#include "track/refined_stereo.h"

#include "track/refined_fit.h"

#include "track/refined_merge.h"

#include "track/refined_report.h"
