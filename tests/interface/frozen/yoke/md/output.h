// Where a style's own output goes: a text file that the script names, and the job's HDF5 file.
#ifndef YOKE_MD_OUTPUT_H
#define YOKE_MD_OUTPUT_H

#include <yoke/md/style.h>

#include <stdio.h>

// Collective. Opens the instance's one text file, which md closes with it, or refuses a name that
// cannot be written. The stream is NULL on all ranks but the first, and in a rehearsal.
// A restarted job goes on at the end of what the file held at the checkpoint.
MD_API yoke_status md_open_output(md_instance *self, const char *name, bool append, FILE **stream);
// Collective. Ends each piece of text: it hands that to the system, and fails if any was lost.
MD_API yoke_status md_flush_output(md_instance *self);

// The next word, if it is safe as a printf format for one double.
enum { MD_FORMAT_BYTES = 64 };
MD_API yoke_status md_words_format(md_words *words, char format[MD_FORMAT_BYTES]);

// A path for <yoke/store.h> that is still free: f_ID or c_ID, and after that f_ID.2, f_ID.3...
// While md is resuming, it is the path that the instance got last.
enum { MD_STORE_PATH_BYTES = 128 };
MD_API yoke_status md_claim_store_path(md_instance *self, char path[MD_STORE_PATH_BYTES]);

#endif
