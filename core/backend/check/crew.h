// Runs the members of a team by turns, and finds those that fail to meet.
#ifndef YOKE_BACKEND_CHECK_CREW_H
#define YOKE_BACKEND_CHECK_CREW_H

#include "base/error.h"

#include <yoke/entry.h>

enum { CHECK_MAX_LANES = 64, CHECK_MAX_TEAM = 1024 };

// The fibers that stand for members. It is of no more use once a team has failed.
typedef struct check_crew check_crew;

// A kernel with its arguments, at one item or team.
typedef struct check_call {
  const yoke_entry *entry;
  yoke_check_link *link;
  const void *const *arguments;
  yoke_site site;
} check_call;

// Takes its orders from `seed`, which must outlive it. NULL with the message set on failure.
check_crew *check_crew_create(yoke_error *error, int lanes, uint64_t *seed);
void check_crew_destroy(check_crew *crew);

// Each runs one site. `size` is a multiple of the lanes.
yoke_status check_crew_run_team(check_crew *crew, const check_call *call, int size);
yoke_status check_crew_run_item(check_crew *crew, const check_call *call);

#endif
