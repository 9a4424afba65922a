// What compiled kernels and their back ends agree on. Kernel authors need nothing from this file.
#ifndef YOKE_ENTRY_H
#define YOKE_ENTRY_H

#if !defined(YOKE_BACKEND_CUDA) && !defined(YOKE_BACKEND_HIP)
#include <stdint.h>
#endif

enum { YOKE_MAX_PARAMETERS = 32, YOKE_PARAMETER_NAME_BYTES = 60 };

// What a parameter is, or points to. Structs, void and small integers are not told apart.
enum {
  YOKE_HOLDS_OTHER,
  YOKE_HOLDS_32_BITS,
  YOKE_HOLDS_64_BITS,
  YOKE_HOLDS_FLOAT,
  YOKE_HOLDS_DOUBLE
};

typedef struct yoke_slot {
  uint32_t value_bytes; // 0 for a pointer
  uint32_t holds;
  char name[YOKE_PARAMETER_NAME_BYTES];
} yoke_slot;

// A kernel's head, against which its launches are checked.
typedef struct yoke_signature {
  int32_t is_team, slot_count;
  yoke_slot slots[YOKE_MAX_PARAMETERS];
} yoke_signature;

// An item or a team in its grid. The prefixes keep the members safe from a program's constants.
typedef struct yoke_site {
  int64_t yoke_index[3], yoke_count[3];
  void *yoke_shared;
} yoke_site;

// A kernel compiled for the host is the symbol yoke_entry_NAME. `run` calls its body for `length`
// sites along axis 0, from `first` on. Each argument is the address of a value, or of a pointer.
typedef struct yoke_entry {
  void (*run)(const void *const *arguments, const yoke_site *first, int64_t length);
  yoke_signature signature;
} yoke_entry;

// A binary for `check` has one of these, the symbol yoke_check, through which members take turns.
typedef struct yoke_check_link {
  char *yoke_shared_begin,
      *yoke_shared_end;        // all its YOKE_SHARED arrays; the rest is the back end's
  int yoke_running, yoke_size; // the member, and its team's size
  void *yoke_crew;
  // Returns when the member's team, or else its wave, has come to `place`: with the wave's values.
  const uint64_t *(*yoke_meet)(void *crew, int whole_team, uint64_t value, const char *place);
} yoke_check_link;

// A kernel compiled for a GPU is yoke_kernel_NAME with the variable yoke_signature_NAME. This is
// its first parameter. Axes 1 and 2 may take several launches, each from its own offset.
typedef struct yoke_extent {
  int64_t count[3], offset[3];
} yoke_extent;

#endif
