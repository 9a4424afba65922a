// Changes to the motion of a group as a whole. All are collective.
#ifndef MD_SYSTEM_MOTION_H
#define MD_SYSTEM_MOTION_H

#include "system/measure.h"

yoke_status md_motion_stop_drift(const md_members *members);
// Takes away the rigid rotation about the centre of mass.
yoke_status md_motion_stop_rotation(const md_members *members);

#endif
