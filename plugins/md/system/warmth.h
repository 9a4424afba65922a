// The temperature and the bias that `velocity` works with. All are collective, and leave
// members->atoms open for writing, perhaps at a new place.
#ifndef MD_SYSTEM_WARMTH_H
#define MD_SYSTEM_WARMTH_H

#include "system/measure.h"

// The temperature compute that the next word names.
yoke_status md_warmth_take_compute(const md_members *members, md_words *words,
                                   md_instance **compute);

// Scales the members' velocities, less their `bias` if that is not NULL. Without a compute the
// temperature is the group's own. Refuses one that is 0.
yoke_status md_warmth_rescale(md_members *members, const md_words *words, md_instance *compute,
                              double temperature, double (*bias)[3]);

// What the compute takes out of each of the rank's velocities.
yoke_status md_warmth_find_bias(md_members *members, md_instance *compute, double (*bias)[3]);
// Zeroes the components of the members' velocities that a compute temp/partial leaves out.
yoke_status md_warmth_confine(md_members *members, md_instance *compute);

#endif
