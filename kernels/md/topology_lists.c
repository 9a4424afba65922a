// Neighbour lists without the pairs of the special lists.
#define MD_LEAVES_SPECIALS 1
#include "md/lists.c" // NOLINT(bugprone-suspicious-include)
