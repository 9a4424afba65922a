// Kernels that are right or wrong depending on their arguments.
#include <yoke/kernel.h>

YOKE_TABLE int32_t setting[1];

YOKE_FLAT(fill, (int32_t, value), (int32_t *, to)) { to[yoke_item(0)] = value + setting[0]; }

YOKE_FLAT(add, (int32_t, term), (int32_t *, to)) { to[yoke_item(0)] += term; }

YOKE_FLAT(move, (const int32_t *, from), (int64_t, from_shift), (int32_t *, to),
          (int64_t, to_shift)) {
  to[yoke_item(0) + to_shift] = from[yoke_item(0) + from_shift];
}

// Reads through an address that was passed as a value.
YOKE_FLAT(smuggle, (int64_t, address), (int32_t *, to)) {
  to[0] = *(const int32_t *)address; // NOLINT(performance-no-int-to-ptr)
}

YOKE_FLAT(divide, (int32_t, divisor), (int32_t *, to)) { to[0] /= divisor; }

YOKE_FLAT(list_items, (int32_t *, count), (int32_t *, list)) {
  list[yoke_atomic_add_int32(count, 1)] =
      (int32_t)(yoke_item(0) +
                yoke_item_count(0) * (yoke_item(1) + yoke_item_count(1) * yoke_item(2)));
}

YOKE_TEAM(list_members, (int32_t *, count), (int32_t *, list)) {
  list[yoke_atomic_add_int32(count, 1)] = (int32_t)yoke_team(0) * yoke_team_size() + yoke_member();
}

// Each member takes the number of member `own ^ flip`, twice over. `barriers` has a bit for each
// of the three that this needs.
YOKE_TEAM(trade, (int32_t, flip), (int32_t, barriers), (int32_t *, to)) {
  YOKE_SHARED int32_t numbers[YOKE_MAX_TEAM];
  const int own = yoke_member();
  numbers[own] = own;
  if (barriers & 1) yoke_barrier();
  const int32_t taken = numbers[own ^ flip];
  if (barriers & 2) yoke_barrier();
  numbers[own] = taken;
  if (barriers & 4) yoke_barrier();
  to[yoke_team(0) * yoke_team_size() + own] = numbers[own ^ flip];
}

// Reports what shared memory held before the team wrote to it.
YOKE_TEAM(peek_shared, (int32_t, at), (int32_t *, to)) {
  YOKE_SHARED int32_t fixed[1];
  int32_t *sized = (int32_t *)yoke_shared_memory();
  if (yoke_member() != 0) return;
  to[2 * yoke_team(0)] = fixed[0]; // NOLINT(clang-analyzer-core.uninitialized.Assign): on purpose
  to[2 * yoke_team(0) + 1] = sized[at];
  fixed[0] = sized[at] = 0;
}

YOKE_TEAM(leave_early, (int32_t, staying)) {
  if (yoke_member() < staying) yoke_barrier();
}

YOKE_TEAM(part_ways, (int32_t, going_left), (int32_t *, to)) {
  if (yoke_member() < going_left) {
    yoke_barrier();
    to[0] = 1;
  } else {
    yoke_barrier();
  }
}

YOKE_TEAM(vote, (int32_t, voters), (int32_t *, to)) {
  if (yoke_lane() >= voters) return;
  const int32_t next = yoke_shuffle_int32(yoke_member(), yoke_lane() + 1);
  const uint64_t odd = yoke_ballot(yoke_lane() % 2);
  to[yoke_member()] = odd == UINT64_C(0xaaaaaaaaaaaaaaaa) >> (64 - YOKE_LANES) ? next : -1;
}

YOKE_FLAT(wait_alone, (int32_t, waits)) {
  if (waits) yoke_barrier();
}

YOKE_TEAM(hoard, (int32_t, at), (int32_t *, to)) {
  volatile int32_t megabyte[1 << 18];
  megabyte[at] = at;
  to[0] = megabyte[at];
}
