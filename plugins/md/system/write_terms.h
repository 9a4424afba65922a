#ifndef MD_SYSTEM_WRITE_TERMS_H
#define MD_SYSTEM_WRITE_TERMS_H

#include "output/text_file.h"
#include "simulation.h"

// Collective. Adds the sections of all terms to a data file.
yoke_status md_print_terms(md_text_file *file, md_simulation *simulation);

#endif
