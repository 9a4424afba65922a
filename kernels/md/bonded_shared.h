// What the host and the kernels of the bonded forces share.
#ifndef MD_BONDED_SHARED_H
#define MD_BONDED_SHARED_H

// Columns of the totals: virial and energy of the terms, the same of their pair terms, and the part
// of that energy which is between charges.
enum { MD_END_PAIR_SUMS = 7, MD_END_PAIR_COULOMB = 14, MD_BONDED_SUMS };

typedef struct md_end_pair_rules {
  double coulomb; // charge^2 / length -> energy
  int64_t types;  // of atoms
} md_end_pair_rules;

// For strained terms and for broken ones: the first step with any, and its first resolved row.
enum { MD_STRAIN_LEVELS = 2 };
typedef struct md_strains {
  int64_t step[MD_STRAIN_LEVELS], row[MD_STRAIN_LEVELS];
} md_strains;

#endif
