// The command line.
#ifndef YOKE_DRIVER_ARGUMENTS_H
#define YOKE_DRIVER_ARGUMENTS_H

#include "base/arena.h"
#include "checkpoint/schedule.h"
#include "store/file.h"

typedef enum yoke_command {
  YOKE_COMMAND_RUN = 1,
  YOKE_COMMAND_CHECK,
  YOKE_COMMAND_DEVICES,
  YOKE_COMMAND_PLUGINS,
  YOKE_COMMAND_REPORT,
  YOKE_COMMAND_NEW_PLUGIN,
  YOKE_COMMAND_HELP,
  YOKE_COMMAND_VERSION
} yoke_command;

typedef struct yoke_words {
  const char **items;
  int count;
} yoke_words;

// Texts are NULL where the user gave none.
typedef struct yoke_arguments {
  yoke_words typed; // the whole line
  yoke_command command;
  const char *operand; // the input, the plugin's name or the file to report on
  const char *output, *device, *gpus, *transport, *target, *restart;
  yoke_timetable timetable;
  yoke_precision precision;
  yoke_writing writing;
  bool force, compress, trace, reproducible, test, has_tolerance;
  double tolerance;
  yoke_words assignments, plugin_path;
  yoke_words foreign, more_inputs; // for the plugin that claims the input
} yoke_arguments;

extern const char yoke_usage_text[];

yoke_status yoke_arguments_read(yoke_arguments *arguments, yoke_arena *arena, yoke_words typed);

#endif
