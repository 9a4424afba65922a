// What the host and the kernels of the topology share.
#ifndef MD_TOPOLOGY_SHARED_H
#define MD_TOPOLOGY_SHARED_H

// An atom or a ghost. The fractions of the box edges only serve to choose among images.
typedef struct md_address {
  int64_t id;
  float fractions[3], unused;
} md_address;

// A hash table from ids to the indices of a rank's atoms and ghosts.
typedef struct md_directory {
  int32_t bits; // of a slot's number
  float edges[6];
  float wraps[3]; // 1 along an axis that is periodic without ghosts, else 0
  // The nearest image that a rank has is the nearest of all, and its site tells the separation, if
  // it is within the halo's reach or else within these fractions.
  float halo2, farthest[3];
} md_directory;

// What a resolution reports: the count of each kind of term, then of those that lack an atom.
enum { MD_INCOMPLETE_TERMS = 4, MD_TERM_TALLIES };

#endif
