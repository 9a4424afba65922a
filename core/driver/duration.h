// Times as users give them to a batch system.
#ifndef YOKE_DRIVER_DURATION_H
#define YOKE_DRIVER_DURATION_H

#include <stdbool.h>

// Slurm's M, M:S, H:M:S, D-H, D-H:M and D-H:M:S, or a number with the unit s, m, h or d.
// False for any other text.
bool yoke_duration_read(const char *text, double *seconds);

#endif
