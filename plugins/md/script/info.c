// The info command. Topics that concern LAMMPS' own workings are accepted, and print nothing.
#include "script/state.h"
#include "system/system.h"

#include <inttypes.h>

static void print_configuration(const md_simulation *simulation, FILE *text) {
  fprintf(text, "\nyoke %s, following LAMMPS 22 Jul 2025, on %d ranks\n", MD_VERSION,
          yoke_comm_size(simulation->comm));
}

static void print_system(const md_simulation *simulation, FILE *text) {
  const md_model *model = &simulation->model;
  const md_box *box = &model->box;
  const char *pair = md_pair_style_name(simulation);
  fprintf(text, "\nSystem information:\nUnits         = %s\nAtom style    = atomic\n",
          model->units->name);
  fprintf(text, "Atoms     = %12" PRId64 ",  types = %8d,  style = %s\n", model->atom_count,
          model->types, pair ? pair : "none");
  if (!model->types) return;
  fprintf(text, "Boundaries =");
  for (int axis = 0; axis < 3; axis++)
    fprintf(text, " %c,%c", "pfsm"[box->faces[axis][0]], "pfsm"[box->faces[axis][1]]);
  for (int axis = 0; axis < 3; axis++)
    fprintf(text, "\n%clo, %chi = %.8g, %.8g", 'x' + axis, 'x' + axis, box->low[axis],
            box->high[axis]);
  if (box->triclinic) fprintf(text, "\nXy, xz, yz = %.8g, %.8g, %.8g", box->xy, box->xz, box->yz);
  fprintf(text, "\n");
}

static void print_groups(const md_simulation *simulation, FILE *text) {
  fprintf(text, "\nGroup information:\n");
  for (int bit = 0; bit < MD_MAX_GROUPS; bit++) {
    const char *name = md_system_group_name(simulation->system, 1U << bit);
    if (name) fprintf(text, "Group[%2d]:     %-16s (static)\n", bit, name);
  }
}

static void print_variables(const md_simulation *simulation, FILE *text) {
  const md_variables *variables = &simulation->script->variables;
  fprintf(text, "\nVariable information:\n");
  for (int k = 0; k < variables->count; k++) {
    const md_variable *variable = &variables->items[k];
    fprintf(text, "Variable[%3d]: %s, style = %s, def = ", k, variable->name,
            md_variable_style_names[variable->style]);
    if (variable->text)
      fprintf(text, "%s\n", variable->text + variable->at);
    else
      fprintf(text, "%.15g\n",
              variable->style == MD_VARIABLE_LOOP ? (double)variable->at : variable->number);
  }
}

static void print_time(const md_simulation *simulation, FILE *text) {
  const int seconds =
      (int)(yoke_stage_seconds(simulation->stage) - simulation->script->logs.started);
  fprintf(text, "\nTotal time information (MPI rank 0):\n Wall time: %4d:%02d:%02d\n",
          seconds / 3600, seconds / 60 % 60, seconds % 60);
}

enum { ALL, OUT, STYLES };

static const struct topic {
  const char *name;
  void (*print)(const md_simulation *simulation, FILE *text);
} TOPICS[] = {{"all", NULL},
              {"out", NULL},
              {"styles", NULL},
              {"configuration", print_configuration},
              {"system", print_system},
              {"groups", print_groups},
              {"variables", print_variables},
              {"time", print_time},
              {"accelerator", NULL},
              {"coeffs", NULL},
              {"communication", NULL},
              {"computes", NULL},
              {"dumps", NULL},
              {"fft", NULL},
              {"fixes", NULL},
              {"memory", NULL},
              {"regions", NULL},
              {0}};

typedef struct request {
  uint32_t topics; // a bit for each
  enum { SCREEN, LOG, APPEND, OVERWRITE } place;
  const char *file;
} request;

// A topic may be cut short, down to three letters.
static yoke_status take_topic(md_words *words, request *asked) {
  const char *word = md_words_peek(words);
  int topic = 0, place = 0;
  while (TOPICS[topic].name &&
         (strlen(word) < 3 || strncmp(TOPICS[topic].name, word, strlen(word)) != 0))
    topic++;
  if (!TOPICS[topic].name) return md_words_entry(words, "topic", TOPICS, sizeof *TOPICS, &topic);
  words->next++;
  asked->topics |= topic == ALL ? ~0U : 1U << topic;
  if (topic == STYLES && md_words_left(words) && strcmp(md_words_peek(words), "out") != 0)
    words->next++;
  if (topic != OUT) return YOKE_OK;
  YOKE_TRY(
      md_words_choice(words, "place", MD_CHOICES("screen", "log", "append", "overwrite"), &place));
  asked->place = place;
  return place < APPEND ? YOKE_OK : md_words_text(words, "the file name", &asked->file);
}

static yoke_status deliver(md_simulation *simulation, const md_words *words, const request *asked,
                           const char *text) {
  if (asked->place >= APPEND)
    return md_log_to_file(simulation, words, asked->file, asked->place == APPEND, text);
  const md_logs *logs = &simulation->script->logs;
  FILE *stream = asked->place == LOG ? logs->file.stream : logs->screen.stream;
  if (stream) fprintf(stream, "%s\n", text);
  return YOKE_OK;
}

yoke_status md_command_info(md_simulation *simulation, md_words *words) {
  request asked = {0};
  while (md_words_left(words)) YOKE_TRY(take_topic(words, &asked));
  char *text = NULL;
  size_t length = 0;
  FILE *stream = open_memstream(&text, &length);
  for (int k = 0; stream && TOPICS[k].name; k++)
    if (TOPICS[k].print && asked.topics >> k & 1) TOPICS[k].print(simulation, stream);
  const yoke_status status = stream && fclose(stream) == 0
                                 ? deliver(simulation, words, &asked, text)
                                 : yoke_stage_fail(words->stage, YOKE_FAILED, "out of host memory");
  free(text);
  return status;
}
