// Dump files and the H5MD trajectory: what the run loop calls. All that return a status are
// collective. In a rehearsal they check what they can and write nothing.
#ifndef MD_OUTPUT_OUTPUT_H
#define MD_OUTPUT_OUTPUT_H

#include "script/command.h"

// Sets simulation->output. The trajectory gets a frame every `trajectory_every` steps; 0: none.
yoke_status md_output_create(md_simulation *simulation, int64_t trajectory_every);
// After the script's last command: closes the files, and reports what could not be written.
yoke_status md_output_finish(md_simulation *simulation);
// For `clear`: closes and forgets the dumps. The trajectory goes on in a new part.
yoke_status md_output_clear(md_simulation *simulation);
// Does nothing where simulation->output is NULL.
void md_output_destroy(md_simulation *simulation);

// dump, dump_modify, undump and write_dump.
extern const md_command md_output_commands[];

bool md_output_has_dump(const md_simulation *simulation, const char *id);
// Local. The ID of a dump of the group with this bit, or NULL.
const char *md_output_dump_of_group(const md_simulation *simulation, uint32_t group);

// Before each run's first `write`, also in a rehearsal. `words` are those of the run command,
// and must last until the run ends.
yoke_status md_output_begin_run(md_simulation *simulation, const md_words *words);

// In a rehearsal, in place of `write`: notes which dumps get a frame in a run up to step `last`.
void md_output_rehearse_run(md_simulation *simulation, int64_t last);

// The first step after model.step at which something is due, or INT64_MAX.
int64_t md_output_next_step(const md_simulation *simulation);

// Writes whatever is due at model.step and has not been written for that step. Call it at a run's
// first and last steps and at each `next_step`; other steps do no harm. `time` is the simulated
// time. It opens timing regions of its own.
yoke_status md_output_write(md_simulation *simulation, double time);

// Local. The next `write` gives every dump a frame, as at a minimisation's early end.
void md_output_demand_frames(md_simulation *simulation);

// For checkpoints: how far the dumps and the trajectory have come. Restoring opens the files.
yoke_status md_output_keep(md_simulation *simulation, yoke_checkpoint *checkpoint);

// For reset_timestep, once model.step has changed. Refuses, as LAMMPS does, while a dump has
// frames in a single file. `time` is the simulated time from now on.
yoke_status md_output_reset_step(md_simulation *simulation, const md_words *words, double time);

#endif
