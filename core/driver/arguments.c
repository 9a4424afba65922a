#include "driver/arguments.h"

#include "comm/transport.h"
#include "driver/duration.h"
#include "driver/input.h"

#include <strings.h>

const char yoke_usage_text[] =
    "yoke runs simulation plugins on one GPU per MPI rank, or on the CPU.\n"
    "\n"
    "Usage: [mpirun -n N] yoke COMMAND [OPTION...]\n"
    "\n"
    "  run INPUT        run a job file (.yaml), or an input that a plugin claims\n"
    "  check INPUT      validate the input and compile its kernels; run nothing\n"
    "  devices          list the cards, and where each rank would run\n"
    "  plugins [NAME]   list the plugins, or show the options and buffers of one\n"
    "  plugins --test PATH [INPUT]\n"
    "                   test a plugin: its descriptor, buffers, leaks, results and restart\n"
    "  report FILE      summarise the run that wrote FILE, with its timing\n"
    "  new-plugin NAME  write a small project for a plugin into the new folder NAME\n"
    "\n"
    "Options:\n"
    "  -o FILE                    the output; by default STEM.h5 or the next free STEM.N.h5\n"
    "  --force                    replace the file named with -o\n"
    "  --compress                 compress the output's large datasets\n"
    "  --writing WAY              auto (the default), stream or collective\n"
    "  --trace                    with run: keep a timeline; with report: print it for Perfetto\n"
    "  --device NAME              auto (the default), cuda, hip, cpu or check\n"
    "  --gpus LIST                the cards that the ranks of a node take, such as 0,2\n"
    "  --transport NAME           auto (the default), staging, mpi, ipc, ipc+staging or ipc+mpi\n"
    "  --precision mixed|double   by default each plugin chooses\n"
    "  --reproducible             the same bits on any number of ranks; says where it cannot\n"
    "  --set [STAGE.]KEY=VALUE    set an option of a stage; the value is YAML\n"
    "  --plugin-path DIR          look for plugins there first; also YOKE_PLUGIN_PATH\n"
    "  --target ARCH              with check: compile for an absent card, such as sm_90 or gfx90a\n"
    "  --tolerance X              with --test: how far results may differ between devices; 1e-4\n"
    "  --checkpoint-every TIME    such as 30m, 2h or 1:30:00; SIGUSR1 takes one too\n"
    "  --time-limit TIME          checkpoint and stop before then, as on SIGTERM or SIGUSR2\n"
    "  --stop-after N             checkpoint and stop at the Nth chance, to test a restart\n"
    "  --restart FILE             continue this output from its checkpoint\n"
    "  --help, --version\n"
    "\n"
    "Any other word with one dash goes to the plugin that claims the input, and so do the words\n"
    "after it, up to yoke's next option:\n"
    "\n"
    "  mpirun -n 8 yoke run in.melt -var T 1.4 --precision double\n"
    "\n"
    "The exit status is 0 for success, 2 for bad input, 1 for a run that failed, and 75 for one\n"
    "that stopped at a checkpoint.\n";

typedef enum option_code {
  OUTPUT,
  DEVICE,
  GPUS,
  TRANSPORT,
  PRECISION,
  SET,
  PLUGIN_PATH,
  TARGET,
  CHECKPOINT_EVERY,
  TIME_LIMIT,
  STOP_AFTER,
  RESTART,
  WRITING,
  TOLERANCE,
  FORCE, // from here on they take no value
  COMPRESS,
  TRACE,
  REPRODUCIBLE,
  TEST,
  HELP,
  SHORT_HELP,
  VERSION,
  NO_OPTION
} option_code;

static const char *const option_names[NO_OPTION] = {"-o",
                                                    "--device",
                                                    "--gpus",
                                                    "--transport",
                                                    "--precision",
                                                    "--set",
                                                    "--plugin-path",
                                                    "--target",
                                                    "--checkpoint-every",
                                                    "--time-limit",
                                                    "--stop-after",
                                                    "--restart",
                                                    "--writing",
                                                    "--tolerance",
                                                    "--force",
                                                    "--compress",
                                                    "--trace",
                                                    "--reproducible",
                                                    "--test",
                                                    "--help",
                                                    "-h",
                                                    "--version"};

static const char *const command_names[] = {
    [YOKE_COMMAND_RUN] = "run",         [YOKE_COMMAND_CHECK] = "check",
    [YOKE_COMMAND_DEVICES] = "devices", [YOKE_COMMAND_PLUGINS] = "plugins",
    [YOKE_COMMAND_REPORT] = "report",   [YOKE_COMMAND_NEW_PLUGIN] = "new-plugin",
    [YOKE_COMMAND_HELP] = "help",       [YOKE_COMMAND_VERSION] = "version"};

typedef struct word_parser {
  yoke_arguments *arguments;
  yoke_error *error;
  int next;
  bool passes_on;        // bare words belong to a foreign option
  yoke_command question; // --help or --version, which win over any command
  bool has[NO_OPTION];
} word_parser;

#define REFUSE(parser, ...) yoke_fail((parser)->error, YOKE_BAD_INPUT, __VA_ARGS__)

static void push(yoke_words *words, const char *word) { words->items[words->count++] = word; }

static bool is_long(const char *word) { return word[0] == '-' && word[1] == '-'; }

static option_code find_option(const char *word) {
  const size_t length = is_long(word) ? strcspn(word, "=") : strlen(word);
  option_code found = OUTPUT;
  while (found < NO_OPTION &&
         (strlen(option_names[found]) != length || memcmp(option_names[found], word, length) != 0))
    found++;
  return found;
}

static yoke_status set_precision(word_parser *parser, const char *value) {
  if (strcmp(value, "mixed") == 0)
    parser->arguments->precision = YOKE_PRECISION_MIXED;
  else if (strcmp(value, "double") == 0)
    parser->arguments->precision = YOKE_PRECISION_DOUBLE;
  else
    return REFUSE(parser, "--precision must be mixed or double, not '%s'", value);
  return YOKE_OK;
}

static yoke_status set_writing(word_parser *parser, const char *value) {
  static const char *const ways[] = {[YOKE_WRITING_AUTO] = "auto",
                                     [YOKE_WRITING_STREAM] = "stream",
                                     [YOKE_WRITING_COLLECTIVE] = "collective"};
  for (int i = 0; i < YOKE_COUNT(ways); i++) {
    parser->arguments->writing = (yoke_writing)i;
    if (strcmp(value, ways[i]) == 0) return YOKE_OK;
  }
  return REFUSE(parser, "--writing must be auto, stream or collective, not '%s'", value);
}

static yoke_status set_device(word_parser *parser, const char *value) {
  static const char *const devices[] = {"auto", "cuda", "hip", "cpu", "check"};
  parser->arguments->device = value;
  for (int i = 0; i < YOKE_COUNT(devices); i++)
    if (strcmp(value, devices[i]) == 0) return YOKE_OK;
  return REFUSE(parser, "--device must be auto, cuda, hip, cpu or check, not '%s'", value);
}

static yoke_status read_time(word_parser *parser, option_code option, const char *value,
                             double *seconds) {
  if (yoke_duration_read(value, seconds)) return YOKE_OK;
  return REFUSE(parser,
                "%s takes a time such as 90s, 30m or 2h, or as Slurm does: M, M:S, H:M:S, D-H, "
                "D-H:M or D-H:M:S; not '%s'",
                option_names[option], value);
}

static yoke_status set_timetable(word_parser *parser, option_code option, const char *value) {
  yoke_timetable *timetable = &parser->arguments->timetable;
  if (option == TIME_LIMIT) { // `squeue` prints the word, and Slurm takes 0 for it
    const bool is_none = strcasecmp(value, "unlimited") == 0;
    return read_time(parser, option, is_none ? "0" : value, &timetable->limit);
  }
  if (option == CHECKPOINT_EVERY) {
    YOKE_TRY(read_time(parser, option, value, &timetable->interval));
    timetable->at_every_point = timetable->interval == 0;
    return YOKE_OK;
  }
  char *end;
  timetable->last_point = strtoll(value, &end, 10);
  if (!*end && timetable->last_point > 0) return YOKE_OK;
  return REFUSE(parser, "--stop-after takes a whole number from 1 on, not '%s'", value);
}

static yoke_status set_tolerance(word_parser *parser, const char *value) {
  char *end;
  parser->arguments->has_tolerance = true;
  parser->arguments->tolerance = strtod(value, &end);
  if (!*end && parser->arguments->tolerance >= 0) return YOKE_OK;
  return REFUSE(parser, "--tolerance takes a number from 0 on, such as 1e-6, not '%s'", value);
}

static yoke_status apply(word_parser *parser, option_code option, const char *value) {
  yoke_arguments *arguments = parser->arguments;
  switch (option) {
  case OUTPUT: arguments->output = value; break;
  case DEVICE: return set_device(parser, value);
  case GPUS: arguments->gpus = value; break;
  case TRANSPORT: return yoke_transport_check_name(parser->error, arguments->transport = value);
  case PRECISION: return set_precision(parser, value);
  case SET: push(&arguments->assignments, value); break;
  case PLUGIN_PATH: push(&arguments->plugin_path, value); break;
  case TARGET: arguments->target = value; break;
  case CHECKPOINT_EVERY:
  case TIME_LIMIT:
  case STOP_AFTER: return set_timetable(parser, option, value);
  case RESTART: arguments->restart = value; break;
  case FORCE: arguments->force = true; break;
  case WRITING: return set_writing(parser, value);
  case COMPRESS: arguments->compress = true; break;
  case TRACE: arguments->trace = true; break;
  case REPRODUCIBLE: arguments->reproducible = true; break;
  case TEST: arguments->test = true; break;
  case TOLERANCE: return set_tolerance(parser, value);
  case VERSION: parser->question = YOKE_COMMAND_VERSION; break;
  default: parser->question = YOKE_COMMAND_HELP;
  }
  return YOKE_OK;
}

static yoke_status read_option(word_parser *parser, option_code option, const char *word) {
  const yoke_words *typed = &parser->arguments->typed;
  const char *equals = strchr(word, '='), *value = equals ? equals + 1 : "";
  parser->passes_on = false;
  parser->has[option] = true;
  if (option >= FORCE) {
    if (equals) return REFUSE(parser, "%s takes no value", option_names[option]);
    return apply(parser, option, value);
  }
  if (!equals && parser->next < typed->count && !is_long(typed->items[parser->next]))
    value = typed->items[parser->next++];
  if (!*value) return REFUSE(parser, "%s needs a value; see `yoke --help`", option_names[option]);
  return apply(parser, option, value);
}

static yoke_status refuse_option(word_parser *parser, const char *word) {
  char name[YOKE_SPELLING_LIMIT];
  snprintf(name, sizeof name, "%.*s", (int)strcspn(word, "="), word);
  const char *nearest = NULL;
  for (int i = 0; i < NO_OPTION; i++)
    nearest = yoke_spelling_nearer(name, nearest, option_names[i]);
  return REFUSE(parser, "there is no option %s; the nearest is %s (see `yoke --help`)", name,
                nearest);
}

static yoke_status read_command(word_parser *parser, const char *word) {
  const char *nearest = NULL;
  for (yoke_command command = YOKE_COMMAND_RUN; command <= YOKE_COMMAND_VERSION; command++) {
    nearest = yoke_spelling_nearer(word, nearest, command_names[command]);
    if (strcmp(word, command_names[command]) != 0) continue;
    parser->arguments->command = command;
    return YOKE_OK;
  }
  if (strcmp(word, "plot") == 0 || strcmp(word, "export") == 0)
    return REFUSE(parser, "'%s' is a command of the Python package: `python3 -m yoke %s FILE`",
                  word, word);
  if (strpbrk(word, "./"))
    return REFUSE(parser, "'%s' is no command; to run it, type `yoke run %s`", word, word);
  return REFUSE(parser, "'%s' is no command; the nearest is '%s' (see `yoke --help`)", word,
                nearest);
}

static yoke_status set_operand(word_parser *parser, const char *word) {
  yoke_arguments *arguments = parser->arguments;
  const char *earlier = arguments->operand;
  const bool takes_more =
      arguments->command == YOKE_COMMAND_RUN || arguments->command == YOKE_COMMAND_CHECK;
  const bool is_test_input = arguments->test && arguments->more_inputs.count == 0;
  if (!earlier)
    arguments->operand = word;
  else if (is_test_input || (takes_more && !yoke_is_job_file(earlier) && !yoke_is_job_file(word)))
    push(&arguments->more_inputs, word);
  else
    return REFUSE(parser, "both '%s' and '%s' are given; yoke takes one", earlier, word);
  return YOKE_OK;
}

static yoke_status read_word(word_parser *parser, const char *word) {
  yoke_arguments *arguments = parser->arguments;
  const option_code option = find_option(word);
  if (option != NO_OPTION) return read_option(parser, option, word);
  if (is_long(word)) return refuse_option(parser, word);
  if (word[0] != '-' && !parser->passes_on)
    return arguments->command ? set_operand(parser, word) : read_command(parser, word);

  // `yoke -in FILE` stands in for another program, and so has no command.
  if (!arguments->command) arguments->command = YOKE_COMMAND_RUN;
  parser->passes_on = true;
  push(&arguments->foreign, word);
  return YOKE_OK;
}

static void drop(yoke_words *words, int first, int count) {
  words->count -= count;
  for (int i = first; i < words->count; i++) words->items[i] = words->items[i + count];
}

// The input may stand among the foreign words: after -in or -i, or else at their end.
static yoke_status extract_input(word_parser *parser) {
  yoke_words *foreign = &parser->arguments->foreign;
  for (int i = foreign->count - 2; i >= 0; i--) {
    if (strcmp(foreign->items[i], "-in") != 0 && strcmp(foreign->items[i], "-i") != 0) continue;
    YOKE_TRY(set_operand(parser, foreign->items[i + 1]));
    drop(foreign, i--, 2);
  }
  if (!parser->arguments->operand && foreign->count > 1)
    parser->arguments->operand = foreign->items[--foreign->count];
  return YOKE_OK;
}

// Passing over them would mislead, and keep a later release from giving them a meaning.
static yoke_status refuse_idle_options(word_parser *parser) {
  const yoke_arguments *arguments = parser->arguments;
  unsigned taken = 0;
  if (arguments->command == YOKE_COMMAND_DEVICES) taken = 1U << DEVICE | 1U << GPUS;
  if (arguments->command == YOKE_COMMAND_REPORT) taken = 1U << TRACE;
  if (arguments->command == YOKE_COMMAND_PLUGINS) taken = 1U << PLUGIN_PATH;
  if (arguments->test)
    taken |= 1U << TEST | 1U << TOLERANCE | 1U << DEVICE | 1U << GPUS | 1U << PRECISION |
             1U << REPRODUCIBLE | 1U << SET;
  for (option_code option = OUTPUT; option < NO_OPTION; option++)
    if (parser->has[option] && !(taken & 1U << option))
      return REFUSE(parser, "%s is for `yoke run`, not for `yoke %s`", option_names[option],
                    command_names[arguments->command]);
  return YOKE_OK;
}

static yoke_status check_command(word_parser *parser) {
  const yoke_arguments *arguments = parser->arguments;
  const yoke_command command = arguments->command;
  if (!command) return REFUSE(parser, "no command; try `yoke run INPUT` or `yoke --help`");
  const bool takes_input = command == YOKE_COMMAND_RUN || command == YOKE_COMMAND_CHECK;
  if (takes_input)
    YOKE_TRY(extract_input(parser));
  else if (arguments->foreign.count > 0 && !arguments->test)
    return refuse_option(parser, arguments->foreign.items[0]);

  if (!arguments->operand && takes_input && arguments->restart)
    return REFUSE(parser, "--restart needs the input too; add it to the command that was stopped");
  if (!arguments->operand && arguments->foreign.count > 0)
    return REFUSE(parser,
                  "`yoke run` needs a file, and %s is not yoke's own; try --help or --version",
                  arguments->foreign.items[0]);
  if (!arguments->operand && (takes_input || command == YOKE_COMMAND_REPORT))
    return REFUSE(parser, "`yoke %s` needs a file; see `yoke --help`", command_names[command]);
  if (!arguments->operand && command == YOKE_COMMAND_NEW_PLUGIN)
    return REFUSE(parser, "`yoke new-plugin` needs a name, such as `yoke new-plugin heat`");
  if (arguments->output && command == YOKE_COMMAND_NEW_PLUGIN)
    return REFUSE(parser, "`yoke new-plugin` takes no -o; give it FOLDER/NAME instead");
  if (arguments->operand && command == YOKE_COMMAND_DEVICES)
    return REFUSE(parser, "`yoke devices` takes no '%s'; see `yoke --help`", arguments->operand);
  if (arguments->output && command == YOKE_COMMAND_REPORT)
    return REFUSE(parser, "`yoke report` writes to stdout; use > instead of -o");
  if (arguments->test && (command != YOKE_COMMAND_PLUGINS || !arguments->operand))
    return REFUSE(parser, "--test needs a plugin: `yoke plugins --test PATH [INPUT]`");
  if (arguments->has_tolerance && !arguments->test)
    return REFUSE(parser, "--tolerance is for `yoke plugins --test`");
  if (arguments->target && command != YOKE_COMMAND_CHECK)
    return REFUSE(parser, "--target is for `yoke check`; a run compiles for the card that it has");
  return takes_input ? YOKE_OK : refuse_idle_options(parser);
}

yoke_status yoke_arguments_read(yoke_arguments *arguments, yoke_arena *arena, yoke_words typed) {
  const int most = typed.count;
  const char **room = yoke_arena_allocate(arena, 4 * (size_t)most, sizeof *room);
  if (!room) return YOKE_FAILED;
  *arguments = (yoke_arguments){.typed = typed,
                                .assignments.items = room,
                                .plugin_path.items = room + most,
                                .foreign.items = room + 2 * most,
                                .more_inputs.items = room + 3 * most};

  word_parser parser = {.arguments = arguments, .error = arena->error, .next = 1};
  while (parser.next < typed.count && !parser.question)
    YOKE_TRY(read_word(&parser, typed.items[parser.next++]));
  if (!parser.question) return check_command(&parser);
  arguments->command = parser.question;
  return YOKE_OK;
}
