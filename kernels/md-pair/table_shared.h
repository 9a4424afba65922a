// What the host and the kernel of pair_style table share.
//
// A bin is a polynomial of one, two or four terms in the fraction of its stretch of r^2. Each of
// the user's tables has its bins of the force, over r, and then as many of the energy. They follow
// a head, which holds that number.
#ifndef MD_PAIR_TABLE_SHARED_H
#define MD_PAIR_TABLE_SHARED_H

enum { TABLE_HEAD = 4 };
enum { TABLE_INNER2, TABLE_BINS_PER_R2, TABLE_FIRST_BIN, TABLE_COEFFICIENTS };

#endif
