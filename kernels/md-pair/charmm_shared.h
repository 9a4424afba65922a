// The table of a CHARMM switch, which the host and the kernels share.
#ifndef MD_PAIR_CHARMM_SHARED_H
#define MD_PAIR_CHARMM_SHARED_H

// The squared inner cutoff, and 1 over what the squared outer one exceeds it by.
enum { CHARMM_INNER2, CHARMM_RATE, CHARMM_NUMBERS };

#endif
