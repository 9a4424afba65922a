// write_restart and read_restart. docs/md-system.md describes the file.
#ifndef MD_RESTART_RESTART_H
#define MD_RESTART_RESTART_H

#include "script/script.h"

#define MD_RESTART_FORMAT "yoke md restart"
enum { MD_RESTART_VERSION = 1 };

// All but the atoms, in one block for free().
typedef struct md_restart_head {
  const md_units *units;
  md_box box;
  int types;
  double masses[MD_MAX_TYPES];
  md_topology topology;
  int64_t step;
  double time, timestep;
  char texts[]; // one after another, each with its NUL
} md_restart_head;

// Each is made of lines: the name of each group's bit, the commands that bring back the styles,
// "ID STYLE NUMBER..." for each fix that keeps any, and the datasets of kept rows.
typedef enum md_restart_text {
  MD_GROUP_LINES,
  MD_PAIR_LINES,
  MD_FIX_LINES,
  MD_KEPT_LINES,
  MD_RESTART_TEXTS
} md_restart_text;

static inline const char *md_restart_text_of(const md_restart_head *head, md_restart_text which) {
  const char *text = head->texts;
  for (md_restart_text k = 0; k < which; k++) text += strlen(text) + 1;
  return text;
}

static inline const char *md_restart_term_path(int kind) {
  static const char *const paths[MD_TERM_KINDS] = {"atoms/bonds", "atoms/angles", "atoms/dihedrals",
                                                   "atoms/impropers"};
  return paths[kind];
}

yoke_status md_restart_head_take(md_simulation *simulation, md_restart_head **head);
// Collective. For a simulation without a box.
yoke_status md_restart_head_apply(md_simulation *simulation, const md_words *words,
                                  const md_restart_head *head);

// Gives a new fix the numbers that a restart file has for it, until the first run after reading.
void md_restart_resume(md_instance *fix);

// The next word, with LAMMPS' % for the parts of a file read as "base": there is only one.
yoke_status md_restart_take_name(md_words *words, char name[PATH_MAX]);

// Passes over the keywords that say into how many parts LAMMPS cuts the file.
yoke_status md_restart_take_keywords(md_words *words);
// Collective. It changes nothing, so it can come in a run.
yoke_status md_restart_write(md_simulation *simulation, const char *path);

yoke_status md_command_read_restart(md_simulation *simulation, md_words *words);
yoke_status md_command_write_restart(md_simulation *simulation, md_words *words);
extern const md_command md_restart_commands[];

#endif
