// The styles of this plugin; each is in the file of its name.
#ifndef MD_ENSEMBLE_STYLES_H
#define MD_ENSEMBLE_STYLES_H

#include <yoke/md_style.h>

extern const md_style fix_nve;

#endif
