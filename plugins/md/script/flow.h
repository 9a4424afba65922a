// Which command comes next: include, jump, label, next and quit. branch.c has `if`.
//
// A rehearsal follows the script for as long as it knows the way and its allowance lasts. From then
// on it is unsure: it never goes back, and visits once whatever may still be reached.
#ifndef MD_SCRIPT_FLOW_H
#define MD_SCRIPT_FLOW_H

#include "script/command.h"
#include "script/index.h"
#include "script/source.h"

// A file in hand.
typedef struct md_cursor {
  const md_source *source; // the job's, or `own`
  md_source own;
  int next;
  bool *targets;   // for each statement and the end: whether an unsure rehearsal may jump there
  md_index labels; // made for the first jump
  struct md_cursor *outer;
  int depth; // of its commands
} md_cursor;

// A command in hand.
typedef struct md_level {
  const char *file, *text; // with variables substituted
  int line;
  int64_t place; // whatever the command needs to find its way back after a restart
  struct md_level *outer;
} md_level;

typedef struct md_flow {
  md_cursor *cursor; // the innermost
  md_level *level;   // likewise
  int depth;         // of commands within commands
  bool skips_jump;   // `next` has used up a variable
  bool leaving;      // for a label: the rest of the command in hand is dropped
  bool has_quit;
  int quit_status;
  char **paths; // of all files read so far; messages point to them
  int path_count;
  md_index path_index;

  // Of a rehearsal.
  int guesses; // how many branches around the command in hand may not be taken
  bool unsure;
  int64_t effort;
} md_flow;

extern const md_command md_flow_commands[];

// Collective. Executes the job's script, up to its end or a `quit`.
yoke_status md_flow_follow(md_simulation *simulation);
void md_flow_free(md_flow *flow);
// A copy that lasts as long as the flow, or NULL with the message recorded.
const char *md_flow_hold_path(md_simulation *simulation, const char *path);

// levels.c. All are collective.
yoke_status md_flow_save(md_simulation *simulation, yoke_checkpoint *checkpoint);
// While the simulation is resuming: goes on with the command that was in hand at this depth.
yoke_status md_flow_resume_command(md_simulation *simulation);
// The same, after giving an empty cursor its file and its place.
yoke_status md_flow_resume_cursor(md_simulation *simulation, md_cursor *cursor);

yoke_status md_command_if(md_simulation *simulation, md_words *words);

#endif
