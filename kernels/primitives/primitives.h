// The kernels behind <yoke/primitives.h>, as one program.
//
// Both primitives cut their input into chunks, one for each team, and take two launches: the first
// leaves one number for each chunk, and the second goes on from those.
#include "primitives/reduce.h"
#include "primitives/scan.h"
