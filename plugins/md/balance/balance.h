// Load balancing: `balance` and `fix balance`, which choose the engine's subdomains.
#ifndef MD_BALANCE_BALANCE_H
#define MD_BALANCE_BALANCE_H

#include "script/command.h"

extern const md_command md_balance_commands[];
extern const md_style md_fix_balance;

// The option `rank_speeds` for each rank, or a refusal. `speeds` may be NULL.
yoke_status md_read_rank_speeds(yoke_stage *stage, double *speeds);

// Collective. Ahead of a run's first distribution of the atoms, so that no rank gets too many even
// then: the turn of `fix balance`, or of `rank_speeds` where nothing has balanced yet.
yoke_status md_balance_before_run(md_simulation *simulation);

#endif
