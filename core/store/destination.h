// Chooses the output's name and creates the file, so that no other run's output is lost.
#ifndef YOKE_STORE_DESTINATION_H
#define YOKE_STORE_DESTINATION_H

#include "store/file.h"

#include <limits.h>

#define YOKE_CHECKPOINT_ENDING ".checkpoint"

typedef struct yoke_output {
  char path[PATH_MAX];
  char displaced[PATH_MAX]; // where the file that is being replaced waits; empty if there is none
  bool replaces;            // with force, until it is confirmed
} yoke_output;

yoke_status yoke_destination_check(yoke_error *error, const yoke_destination *destination);
// The name that the output would get now.
void yoke_destination_foresee(const yoke_destination *destination, char path[PATH_MAX]);
// What a run has left at `path`. The caller must be free to use HDF5.
typedef enum yoke_output_state {
  YOKE_OUTPUT_OTHER,
  YOKE_OUTPUT_VIEW,
  YOKE_OUTPUT_COMPLETE
} yoke_output_state;
yoke_output_state yoke_output_examine(const char *path);

// Gives the descriptor of a new, empty file.
yoke_status yoke_output_take(yoke_error *error, const yoke_destination *destination,
                             yoke_output *output, int *descriptor);
// The run has results, or has ended well: the file that it replaces can go.
void yoke_output_confirm(yoke_output *output);
// Removes the new file, and puts back the one that it was to replace.
void yoke_output_withdraw(yoke_output *output);

#endif
