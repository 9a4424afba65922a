// The atoms on the device, and what a style needs to run kernels over them.
// All functions here are collective, except those that make or upload a buffer or make a total.
#ifndef YOKE_MD_ATOMS_H
#define YOKE_MD_ATOMS_H

#include <yoke/md/style.h>
#include <yoke/md/topology.h>

// A row for each of the rank's atoms, as <yoke/md.h> describes them. md's own; it may grow.
typedef struct md_atom_buffers {
  int64_t count;
  yoke_buffer *position, *velocity, *force, *id, *type, *image, *groups;
  yoke_buffer *mass; // a row for each type
  yoke_buffer *box;  // the low corner, then the three edges
  // Each is NULL if the system lacks it. <yoke/md/topology.h> describes the last two.
  yoke_buffer *charge, *molecule;
  yoke_buffer *terms[MD_TERM_KINDS], *partners;
} md_atom_buffers;

// Both first carry out the motion that md has put off, so call them only at steps that launch
// something. Ask again after a call of <yoke/md/motion.h>. Both fail in a rehearsal.
MD_API yoke_status md_read_atoms(md_instance *self, const md_atom_buffers **atoms);
MD_API yoke_status md_change_atoms(md_instance *self, const md_atom_buffers **atoms);

// The arguments for a kernel that includes <md/neighbours.h>, for the parameters
// (md_site_frame, frame), (const md_site *, sites), (const int32_t *, neighbours) and
// (const int32_t *, neighbour_count). Sites are where the atoms were at the latest forces.
// It is md's own, and may grow at its end.
typedef struct md_list_arguments {
  yoke_argument frame, sites, neighbours, counts;
  int64_t atoms, ghosts; // ghosts' indices follow those of the rank's own atoms
  int depth;             // no list is this long
} md_list_arguments;

// Between runs it refuses once a command has changed the atoms.
MD_API yoke_status md_read_lists(md_instance *self, const md_list_arguments **lists);
// Gives a buffer with a row for each atom a halo with the owners' rows for all ghosts.
MD_API yoke_status md_fill_ghosts(md_instance *self, yoke_buffer *values);
// The reverse, for sums in fixed point: adds each ghost's YOKE_INT64 row to its owner's.
MD_API yoke_status md_fold_ghosts(md_instance *self, yoke_buffer *sums);

// Builds one of the style's kernel files; call it in `prepare`. It may include md's headers, and
// has MD_DOUBLE and MD_TRICLINIC besides `constants`, which is NULL or ends with a NULL name.
// The program lasts as long as the stage. A rehearsal may leave `*program` as it is.
MD_API yoke_status md_build(md_instance *self, const char *file, const yoke_constant *constants,
                            yoke_program **program);

// An empty buffer with rows of `width` elements (0: one) that ends with the instance.
MD_API yoke_status md_make_buffer(md_instance *self, const char *name, yoke_type type, int width,
                                  yoke_buffer **buffer);
// The same with a row for each atom, zero at first, which follows that atom wherever it goes.
MD_API yoke_status md_make_atom_array(md_instance *self, const char *name, yoke_type type,
                                      int width, yoke_buffer **buffer);
// Makes these the whole contents of a buffer. Does nothing in a rehearsal.
MD_API yoke_status md_upload(md_instance *self, yoke_buffer *buffer, const void *values,
                             size_t bytes);
// The same for a YOKE_BYTE buffer that kernels read as md_real.
MD_API yoke_status md_upload_reals(md_instance *self, yoke_buffer *buffer, const double *values,
                                   int64_t count);

// Sums or maxima over the atoms of all ranks, by a team kernel as <md/totals.h> shows it.
typedef struct md_total md_total;

MD_API yoke_status md_make_total(md_instance *self, yoke_operation operation, int columns,
                                 md_total **total);
// Only queues the kernel, so a fix that is seldom asked for its totals costs no wait.
MD_API yoke_status md_total_launch(md_total *total, yoke_program *program, const char *kernel,
                                   const yoke_argument *arguments, int count);
#define MD_LAUNCH_TOTAL(total, program, kernel, ...)                                               \
  md_total_launch(total, program, kernel, YOKE_ARGUMENTS(__VA_ARGS__))
// Of the latest launch; before the first, as of no atoms.
MD_API yoke_status md_total_read(md_total *total, double *values);
// The same as the one row of a YOKE_DOUBLE buffer, for kernels. A single rank does not wait.
MD_API yoke_status md_total_to_buffer(md_total *total, yoke_buffer *values);

// Where energy and virial come from; join them with |.
enum {
  MD_FROM_PAIRS = 1, // with the pair terms of dihedrals
  MD_FROM_FIXES = 2,
  MD_FROM_BONDS = 4, // shifted left by its md_term_kind, each of the next three
  MD_FROM_ANGLES = 8,
  MD_FROM_DIHEDRALS = 16,
  MD_FROM_IMPROPERS = 32,
  MD_FROM_KSPACE = 64,
  MD_FROM_ALL = ~0
};

// Local. Takes all that is left, as the terms of `compute pressure`, or of `compute pe` where
// `kinetic` is NULL. No word means every term.
MD_API yoke_status md_words_terms(md_words *words, int *sources, bool *kinetic);

// xx, yy, zz, xy, xz, yz, then the energy. Of the latest forces, with the tail corrections.
enum { MD_POTENTIAL_ENERGY = 6, MD_POTENTIAL_COLUMNS };
MD_API yoke_status md_potential(md_instance *self, int sources,
                                double totals[MD_POTENTIAL_COLUMNS]);
// Each atom's share of that, without tail corrections, as rows of YOKE_DOUBLE; fixes have no
// shares. The rows hold until the next call.
MD_API yoke_status md_atom_potentials(md_instance *self, int sources, yoke_buffer **shares);

#endif
