// Which command comes next: include, jump, label, next and quit. branch.c has `if`.
//
// A rehearsal follows the script for as long as it knows the way and its allowance lasts. From then
// on it is unsure: it never goes back, and visits once whatever may still be reached.
#ifndef MD_SCRIPT_FLOW_H
#define MD_SCRIPT_FLOW_H

#include "script/command.h"

typedef struct md_flow {
  struct md_cursor *cursor; // in the innermost file
  int depth;                // of commands within commands
  bool skips_jump;          // `next` has used up a variable
  bool leaving;             // for a label: the rest of the command in hand is dropped
  bool has_quit;
  int quit_status;
  char **paths; // of all files read so far; messages point to them
  int path_count;

  // Of a rehearsal.
  int guesses; // how many branches around the command in hand may not be taken
  bool unsure;
  int64_t effort;
} md_flow;

extern const md_command md_flow_commands[];

// Collective. Executes the job's script, up to its end or a `quit`.
yoke_status md_flow_follow(md_simulation *simulation);
void md_flow_free(md_flow *flow);

yoke_status md_command_if(md_simulation *simulation, md_words *words);

#endif
