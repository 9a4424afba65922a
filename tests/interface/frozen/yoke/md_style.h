// All that a pair style, a many-body force, a fix or a compute of md includes.
// docs/md-styles.md has examples; the conventions of <yoke/base.h> hold here too.
//
// So a function is local unless it or its header says collective, and one that fails has recorded
// its message; a refusal is YOKE_BAD_INPUT, with the script's file and line. What a function makes,
// md frees with the instance, and what it points to is md's own. A style and its forms are not
// copied.
#ifndef YOKE_MD_STYLE_H
#define YOKE_MD_STYLE_H

#include <yoke/yoke.h>

// Like the core's, md's functions reach a plugin through a table.
#ifdef MD_CORE
#define MD_API extern
#else
#define MD_API static inline
#endif

#include <yoke/md/atoms.h>
#include <yoke/md/bonded.h>
#include <yoke/md/force.h>
#include <yoke/md/kspace.h>
#include <yoke/md/motion.h>
#include <yoke/md/output.h>
#include <yoke/md/pair.h>
#include <yoke/md/potential_file.h>
#include <yoke/md/relax.h>
#include <yoke/md/state.h>
#include <yoke/md/style.h>
#include <yoke/md/values.h>
#include <yoke/md/words.h>

#include <yoke/md/services.h>

#endif
