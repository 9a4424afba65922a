// Chooses the output's name and creates the file, so that no other run's output is lost.
#ifndef YOKE_STORE_CLAIM_H
#define YOKE_STORE_CLAIM_H

#include "store/file.h"

#include <limits.h>

typedef struct yoke_claim {
  char path[PATH_MAX];
  char displaced[PATH_MAX]; // where the file that is being replaced waits; empty if there is none
} yoke_claim;

yoke_status yoke_claim_check(yoke_error *error, const yoke_destination *destination);
// Gives the descriptor of a new, empty file.
yoke_status yoke_claim_take(yoke_error *error, const yoke_destination *destination,
                            yoke_claim *claim, int *descriptor);
// The run has results, or has ended well: the file that it replaces can go.
void yoke_claim_confirm(yoke_claim *claim);
// Removes the new file, and puts back the one that it was to replace.
void yoke_claim_withdraw(yoke_claim *claim);

#endif
