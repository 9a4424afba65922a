// DYNAMO's formats for embedded-atom potentials. The caller frees the samples in any case.
#ifndef MD_MANYBODY_EAM_FILES_H
#define MD_MANYBODY_EAM_FILES_H

#include "eam_tables.h"

// A funcfl file: one element, with an effective charge in place of the pair function.
yoke_status eam_read_single(md_instance *self, const md_words *command, const char *path,
                            eam_tables *tables);

// A setfl file, or with tables->mutual one of Finnis and Sinclair's form. Keeps only the functions
// of `elements`, in their order.
yoke_status eam_read_set(md_instance *self, const md_words *command, const char *path,
                         const element_map *elements, eam_tables *tables);

#endif
