// The `kept_rows` of fixes and computes, on their way through a restart file.
// Once read, they travel with the atoms until an instance claims them or a run starts.
#ifndef MD_RESTART_ROWS_H
#define MD_RESTART_ROWS_H

#include "script/script.h"

enum { MD_KEPT_PATH_BYTES = 512 };

// The instances that have such rows, from 0; NULL after the last.
const md_instance *md_restart_keeper_at(const md_simulation *simulation, int index);
// The dataset for an instance's rows.
void md_restart_kept_path(const md_instance *instance, char path[MD_KEPT_PATH_BYTES]);

// Makes an array for the atoms' rows of the dataset at `path`.
yoke_status md_restart_hold_rows(md_simulation *simulation, const char *path, int64_t width,
                                 yoke_buffer **rows);
// Gives a new instance the rows that are held for it, if any.
yoke_status md_restart_resume_rows(md_instance *instance);
void md_restart_drop_rows(md_simulation *simulation);

#endif
