// The descriptor that a plugin exports.
#ifndef YOKE_PLUGIN_H
#define YOKE_PLUGIN_H

#include <yoke/base.h>

// Changes only when old binaries can no longer load. Additions show in the sizes below instead.
#define YOKE_ABI 1

typedef enum yoke_option_type {
  YOKE_OPTION_FLAG = 1,
  YOKE_OPTION_INTEGER,
  YOKE_OPTION_REAL,
  YOKE_OPTION_TEXT,
  YOKE_OPTION_PATH, // relative to the job file; the plugin gets it resolved
  YOKE_OPTION_LIST,
  YOKE_OPTION_MAP,
  YOKE_OPTION_TEXTS, // one text, or a list
  YOKE_OPTION_OUTPUT // a path to be written, which a restart therefore does not compare
} yoke_option_type;

typedef struct yoke_option {
  const char *name;
  yoke_option_type type;
  bool required;
  const char *fallback; // the default, as a user would type it; NULL leaves the option unset
  const char *unit;
  double minimum, maximum;    // inclusive; give both, with INFINITY for an open end, or neither
  const char *const *choices; // the allowed texts, ending with NULL; NULL allows any
  const char *help;
} yoke_option;

// A buffer that a plugin takes from its parent stage or publishes under its own name.
typedef struct yoke_port {
  // Among `writes`, a final * stands for any ending, and a final ? marks one that some jobs lack.
  const char *name;
  const char *help;
} yoke_port;

// A table that a plugin offers to all others just by being on the plugin path.
typedef struct yoke_offer {
  const char *name;
  int version;
  const void *table;
} yoke_offer;

// It is not copied, nor is anything that it points to.
// Arrays end with an entry whose name is NULL. Every callback but `run` may be NULL, and that too
// in a plugin that only has `offers`.
typedef struct yoke_plugin {
  uint32_t abi, struct_size, services_size, option_size, port_size, offer_size; // YOKE_PLUGIN_HEAD

  const char *name, *version, *summary;
  const yoke_option *options;
  const yoke_port *reads;   // of the parent; the job is refused if the parent lacks one
  const yoke_port *writes;  // all that other stages can find
  const yoke_offer *offers; // see yoke_stage_collect_offers

  // Local. Whether `yoke run PATH` is meant for this plugin; `head` holds the file's first bytes
  // and a NUL. If so, PATH becomes the option `input_option`, and the words of the command line
  // that are not yoke's own become the list `arguments_option`.
  bool (*claims)(const char *path, const char *head);
  const char *input_option, *arguments_option;
  // The list that gets B, C... of `yoke run A B C`; NULL for a plugin that takes one input.
  const char *more_inputs_option;

  // All but `destroy` are collective. Every stage of a job is created, parents first, before any
  // runs. `create` validates, makes buffers and may compile, but writes no file: `yoke check` ends
  // there.
  yoke_status (*create)(yoke_stage *stage, void **state);
  // Once for a stage of the job's list; for a stage under `each`, whenever it is due.
  yoke_status (*run)(yoke_stage *stage, void *state);
  // After the last `run` and before its children finish: a stage that has held work back does it
  // now, and may run them once more.
  yoke_status (*flush)(yoke_stage *stage, void *state);
  // After that, children first, and before the next stage of the list runs.
  yoke_status (*finish)(yoke_stage *stage, void *state);

  // Both or neither, see <yoke/checkpoint.h>. A checkpoint calls `save` of the running stage of the
  // list, and then of the stages under it that have run, parents first. Saving must not change any
  // result, and its handle ends with the call. Finished stages need none.
  yoke_status (*save)(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint);
  // On a restart, for the same stages in the same order: the output is open, and `run` comes next.
  // The handle lasts until the next checkpoint or the end of that `run`, so reading can be put off.
  yoke_status (*restore)(yoke_stage *stage, void *state, yoke_checkpoint *checkpoint);

  // Called whenever `create` left a state, also if it or anything later failed. A state from
  // yoke_stage_reserve needs none.
  void (*destroy)(void *state);
} yoke_plugin;

#define YOKE_PLUGIN_HEAD                                                                           \
  .abi = YOKE_ABI, .struct_size = sizeof(yoke_plugin), .services_size = sizeof(yoke_services),     \
  .option_size = sizeof(yoke_option), .port_size = sizeof(yoke_port),                              \
  .offer_size = sizeof(yoke_offer)

#ifdef __cplusplus
#define YOKE_LINKAGE extern "C"
#else
#define YOKE_LINKAGE
#endif

// The one symbol that a plugin exports:  YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "heat", ...};
#define YOKE_PLUGIN                                                                                \
  YOKE_LINKAGE __attribute__((visibility("default"))) const yoke_plugin yoke_plugin_entry

#endif
