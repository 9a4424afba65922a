// The commands that have defined what a simulation has now: styles, fixes, regions, dumps...
// A restart executes them again. What has been removed is dropped, so loops do not fill it.
#ifndef MD_CHECKPOINT_JOURNAL_H
#define MD_CHECKPOINT_JOURNAL_H

#include "checkpoint/members.h"
#include "simulation.h"

// What a command or the preparation of a run may depend on, and runs change.
typedef struct md_scene {
  int64_t step;
  double timestep;
  md_box box;
} md_scene;
extern const md_member md_scene_members[];

static inline md_scene md_scene_of(const md_model *model) {
  return (md_scene){model->step, model->timestep, model->box};
}

static inline void md_scene_enter(md_model *model, const md_scene *scene) {
  model->step = scene->step;
  model->timestep = scene->timestep;
  model->box = scene->box;
}

// Zero at first.
typedef struct md_journal {
  struct md_entry *entries;
  int count;
  uint32_t digest; // of the potential files that the command in hand has read
} md_journal;

// After a command has succeeded: `text` is its line with variables substituted, and `words` are the
// words of that. It passes over commands whose effects a checkpoint keeps in another way.
yoke_status md_journal_note(md_simulation *simulation, const md_words *words, const char *text);
// The same for a line of a data file's coefficients: the first word gives way to `command`, and a
// type that stands for a pair is repeated.
yoke_status md_journal_note_coefficients(md_simulation *simulation, const md_words *words,
                                         const char *command, bool repeats_type);
// Collective. Restoring also executes the commands.
yoke_status md_journal_keep(md_simulation *simulation, yoke_checkpoint *checkpoint);
void md_journal_free(md_journal *journal);

#endif
