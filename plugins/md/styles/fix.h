// fix and unfix. The one style, nve, says which atoms the engine moves.
#ifndef MD_STYLES_FIX_H
#define MD_STYLES_FIX_H

#include "script/command.h"

typedef struct md_fixes {
  struct md_fix *items;
  int count;
} md_fixes;

extern const md_command md_fix_commands[];

void md_fixes_free(md_fixes *fixes);

// Collective. Before a run: sets model.moving_groups, and refuses to move an atom twice.
yoke_status md_fixes_prepare(md_simulation *simulation, const md_words *words);

#endif
