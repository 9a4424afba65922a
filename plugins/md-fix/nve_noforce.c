// fix nve/noforce: atoms keep their velocities.
#include "fix.h"

static yoke_status coast(md_instance *self) { return md_drift(self, self->group); }

const md_style fix_nve_noforce = {MD_STYLE_HEAD, .kind = MD_FIX, .name = "nve/noforce",
                                  .at = {[MD_BEGIN_STEP] = coast}, .integrates = true};
