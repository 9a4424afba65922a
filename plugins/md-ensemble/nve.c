// fix nve: velocity Verlet.
#include "ensemble.h"

static yoke_status begin_step(md_instance *self) {
  YOKE_TRY(md_kick(self, self->group));
  return md_drift(self, self->group);
}

static yoke_status finish_step(md_instance *self) { return md_kick(self, self->group); }

const md_style fix_nve = {
    MD_STYLE_HEAD,      .kind = MD_FIX,
    .name = "nve",      .at = {[MD_BEGIN_STEP] = begin_step, [MD_FINISH_STEP] = finish_step},
    .integrates = true,
};
