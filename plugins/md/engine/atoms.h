// A rank's atoms: a set of buffers with a row for each.
//
// Between runs any rank may hold any atom, inside the box or not, in any order: a run starts by
// wrapping, migrating and sorting them.
#ifndef MD_ENGINE_ATOMS_H
#define MD_ENGINE_ATOMS_H

#include "engine/scratch.h"
#include "model/units.h"
#include <yoke/md/topology.h>
#include <yoke/yoke.h>

enum { MD_MAX_ARRAYS = 256 };

typedef struct md_atoms {
  yoke_stage *stage;
  const md_units *units;
  int64_t count;                            // on this rank
  yoke_buffer *position, *velocity, *force; // double[3]
  yoke_buffer *id;                          // int64, from 1
  yoke_buffer *type;                        // int32, from 1
  yoke_buffer *image;                       // int32[3]
  yoke_buffer *groups;                      // uint32, a bit for each group
  // Each is NULL if the system lacks it. <yoke/md/topology.h> describes the last two.
  yoke_buffer *charge, *molecule; // double, int64
  yoke_buffer *terms[MD_TERM_KINDS], *partners;
  yoke_buffer *public_charge, *public_molecule; // the first two, whether atoms have them or not
  yoke_buffer *arrays[MD_MAX_ARRAYS];           // those above but `force`, then other plugins'
  int array_count;
  bool listed; // the neighbour lists are of these atoms, in this order
  md_scratch reordered;
} md_atoms;

// The atoms on the host. The pointers hold until the atoms are next resized or used on the device.
typedef struct md_host_atoms {
  int64_t count;
  double (*position)[3], (*velocity)[3];
  int64_t *id;
  int32_t *type, (*image)[3];
  uint32_t *groups;
  double *charge; // these two may be NULL
  int64_t *molecule;
} md_host_atoms;

yoke_status md_atoms_create(md_atoms *atoms, yoke_stage *stage, const md_units *units);
yoke_status md_atoms_add_array(md_atoms *atoms, yoke_buffer *buffer);
// Does nothing for a buffer that was not added.
void md_atoms_remove_array(md_atoms *atoms, const yoke_buffer *buffer);
// Gives the atoms the arrays that `topology` calls for, and no others of its kind. Rows keep what
// fits into their new width.
yoke_status md_atoms_equip(md_atoms *atoms, const md_topology *topology);

// Fails if one rank cannot hold that many atoms and ghosts.
yoke_status md_atoms_check_count(const md_atoms *atoms, int64_t count);
// Keeps the first atoms. New rows are zero in every array, and so are all forces.
yoke_status md_atoms_resize(md_atoms *atoms, int64_t count);

// `access` is YOKE_READ or YOKE_READ_WRITE.
yoke_status md_atoms_on_host(md_atoms *atoms, yoke_access access, md_host_atoms *host);

#endif
