// What a rehearsal finds wrong. It goes on after a refusal, so that one try shows all that a script
// lacks, but from then on only unknown names count: anything else may follow from the first fault.
#ifndef MD_SCRIPT_FAULTS_H
#define MD_SCRIPT_FAULTS_H

#include "script/command.h"

typedef struct md_faults {
  struct md_fault *items;
  int count;
} md_faults;

// After each command of a rehearsal. Notes or overlooks its refusal, and gives the status to go on
// with.
yoke_status md_faults_judge(md_simulation *simulation, const md_words *words, yoke_status status);
// At the end of a rehearsal that came to `status`. Prints all faults but the last, which is the
// failure returned, and forgets them.
yoke_status md_faults_report(md_simulation *simulation, yoke_status status);

#endif
