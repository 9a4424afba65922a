// A long-range solver: what kspace_style names.
//
// Its style's `create` takes the words of kspace_style, perhaps before there is a box, and `modify`
// those of kspace_modify. `prepare` comes before each run, after the pair style's, and must call
// md_set_g_ewald. All callbacks are collective.
#ifndef YOKE_MD_KSPACE_H
#define YOKE_MD_KSPACE_H

#include <yoke/md/atoms.h>

// The callbacks get the atoms, and must not call md_read_atoms or md_change_atoms.
typedef struct md_kspace_form {
  size_t struct_size;
  // May be NULL. Comes before the pair kernel is queued. Work that `add_forces` then puts into
  // another stream runs beside that kernel, if it needs only what this has made.
  yoke_status (*begin)(md_instance *self, const md_atom_buffers *atoms);
  // Adds to the atoms' `force`, which holds those of the pairs and the bonds.
  yoke_status (*add_forces)(md_instance *self, const md_atom_buffers *atoms);

  // Both are of the latest forces, and come only when somebody asks.
  yoke_status (*add_totals)(md_instance *self, double totals[MD_POTENTIAL_COLUMNS]);
  // To rows of MD_POTENTIAL_COLUMNS YOKE_DOUBLE, one for each of the rank's atoms.
  yoke_status (*add_shares)(md_instance *self, const md_atom_buffers *atoms, yoke_buffer *shares);
} md_kspace_form;

#endif
