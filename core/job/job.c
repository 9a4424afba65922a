#include "job/job.h"

#include "base/services.h"
#include "job/document.h"

static const char command_line[] = "the command line";

static const yoke_option team_size_option = {
    .name = "team_size", .type = YOKE_OPTION_INTEGER, .minimum = 1, .maximum = 1024};
static const yoke_option every_option = {.name = "every",
                                         .type = YOKE_OPTION_INTEGER,
                                         .fallback = "1",
                                         .minimum = 1,
                                         .maximum = (double)INT64_MAX};

static yoke_arena *arena_of(const yoke_job *job) { return job->catalog->arena; }

#define REFUSE(job, ...) yoke_fail(arena_of(job)->error, YOKE_BAD_INPUT, __VA_ARGS__)

yoke_job_node *yoke_job_find(const yoke_job *job, const char *name, size_t length) {
  for (int i = 0; i < job->count; i++) {
    const char *candidate = job->nodes[i]->stage.name;
    if (strlen(candidate) == length && memcmp(candidate, name, length) == 0) return job->nodes[i];
  }
  return NULL;
}

static yoke_job_node *child_at(const yoke_job *job, const yoke_job_node *parent, int index) {
  return index < (parent ? parent->end : job->count) ? job->nodes[index] : NULL;
}

yoke_job_node *yoke_job_first(const yoke_job *job, const yoke_job_node *parent) {
  return child_at(job, parent, parent ? parent->index + 1 : 0);
}

yoke_job_node *yoke_node_next(const yoke_job_node *node) {
  return child_at(node->job, node->parent, node->end);
}

yoke_setting *yoke_node_setting(const yoke_job_node *node, const char *key) {
  for (int i = 0; i < node->setting_count; i++)
    if (strcmp(node->settings[i].option->name, key) == 0) return &node->settings[i];
  return NULL;
}

static yoke_status check_name(const yoke_job *job, const char *name, const char *origin) {
  if (!yoke_is_name(name))
    return REFUSE(job, "%s: '%.80s' cannot name a stage; use up to %d letters, digits, - and _",
                  origin, name, YOKE_NAME_LIMIT);
  if (strcmp(name, "run") == 0 || strcmp(name, "timing") == 0)
    return REFUSE(job, "%s: /%s is yoke's own group in the output; give the stage another `name`",
                  origin, name);
  const yoke_job_node *earlier = yoke_job_find(job, name, strlen(name));
  if (earlier)
    return REFUSE(job, "%s: the stage at %s is called '%s' too; give one of them another `name`",
                  origin, earlier->origin, name);
  return YOKE_OK;
}

static yoke_status check_ports(const yoke_job_node *node) {
  const yoke_plugin *plugin = &node->library->plugin;
  for (const yoke_port *port = plugin->reads; port->name; port++) {
    if (!node->parent)
      return REFUSE(
          node->job,
          "%s: %s reads '%s' of a parent; put it under `each` of a stage that writes that",
          node->origin, plugin->name, port->name);
    const yoke_plugin *parent = &node->parent->library->plugin;
    if (!yoke_ports_include(parent->writes, port->name))
      return REFUSE(node->job, "%s: %s reads '%s', which %s does not write; see `yoke plugins %s`",
                    node->origin, plugin->name, port->name, parent->name, parent->name);
  }
  return YOKE_OK;
}

static yoke_status list_settings(yoke_job_node *node) {
  const yoke_option *options = node->library->plugin.options;
  int count = 0;
  while (options[count].name) count++;
  node->settings = yoke_arena_allocate(arena_of(node->job), count + 2, sizeof *node->settings);
  if (!node->settings) return YOKE_FAILED;
  for (int i = 0; i < count; i++) node->settings[i].option = &options[i];
  node->settings[count++].option = &team_size_option;
  if (node->parent) node->settings[count++].option = &every_option;
  node->setting_count = count;
  return YOKE_OK;
}

yoke_status yoke_job_add(yoke_job *job, yoke_job_node *parent, const yoke_library *library,
                         const char *name, const char *origin, yoke_job_node **added) {
  if (job->count == YOKE_MAX_STAGES)
    return REFUSE(job, "%s: over the limit of %d stages", origin, YOKE_MAX_STAGES);
  if (!library->plugin.run)
    return REFUSE(job, "%s: %s is no stage; it serves other plugins from the plugin path", origin,
                  library->plugin.name);
  if (!name) name = library->plugin.name;
  YOKE_TRY(check_name(job, name, origin));

  yoke_job_node *node = yoke_arena_allocate(arena_of(job), 1, sizeof *node);
  if (!node) return YOKE_FAILED;
  *node = (yoke_job_node){.stage = {.services = &yoke_core_services, .name = name, .node = node},
                          .job = job,
                          .parent = parent,
                          .index = job->count,
                          .origin = origin,
                          .library = library};
  job->nodes[job->count++] = *added = node;
  for (yoke_job_node *ancestor = node; ancestor; ancestor = ancestor->parent)
    ancestor->end = job->count;
  YOKE_TRY(check_ports(node));
  return list_settings(node);
}

static const char *nearer_key(const yoke_job_node *node, const char *key, const char *nearest) {
  for (int i = 0; i < node->setting_count; i++)
    nearest = yoke_spelling_nearer(key, nearest, node->settings[i].option->name);
  return nearest;
}

yoke_status yoke_node_assign(yoke_job_node *node, const char *key, const char *origin,
                             const yoke_value *value, const char *folder) {
  yoke_setting *setting = yoke_node_setting(node, key);
  if (setting) return yoke_setting_assign(setting, arena_of(node->job), value, folder);
  if (strcmp(key, every_option.name) == 0)
    return REFUSE(node->job, "%s: 'every' is for stages under `each`", origin);

  const char *plugin = node->library->plugin.name, *nearest = nearer_key(node, key, NULL);
  nearest = yoke_spelling_nearer(key, yoke_spelling_nearer(key, nearest, "each"), "name");
  return REFUSE(node->job,
                "%s: %s has no option '%.80s'; the nearest is '%s' (see `yoke plugins %s`)", origin,
                plugin, key, nearest, plugin);
}

static yoke_status assign_words(yoke_job_node *node, const char *option, const char *const *words,
                                int count) {
  yoke_arena *arena = arena_of(node->job);
  yoke_value *list = yoke_value_create(arena, YOKE_LIST, command_line);
  if (!list) return YOKE_FAILED;
  for (int i = 0; i < count; i++) {
    const yoke_value *word = yoke_value_create_scalar(arena, words[i], command_line);
    if (!word) return YOKE_FAILED;
    YOKE_TRY(yoke_value_append(list, arena, (yoke_entry){.value = word}));
  }
  return yoke_node_assign(node, option, command_line, list, "");
}

static yoke_status pass_arguments(yoke_job_node *node, const char *const *words, int count) {
  const yoke_plugin *plugin = &node->library->plugin;
  if (plugin->arguments_option) return assign_words(node, plugin->arguments_option, words, count);
  return REFUSE(node->job, "%s is no option of yoke, and %s takes no arguments; see `yoke --help`",
                words[0], plugin->name);
}

yoke_status yoke_job_add_inputs(yoke_job *job, const char *const *paths, int count) {
  yoke_job_node *node = job->nodes[0];
  const yoke_plugin *plugin = &node->library->plugin;
  if (plugin->more_inputs_option)
    return assign_words(node, plugin->more_inputs_option, paths, count);
  return REFUSE(job, "both '%s' and '%s' are given; %s takes one", node->origin, paths[0],
                plugin->name);
}

yoke_status yoke_job_claim(yoke_job *job, const char *path, const char *head,
                           const char *const *words, int word_count) {
  const yoke_library *library;
  yoke_job_node *node;
  YOKE_TRY(yoke_catalog_find_claimant(job->catalog, path, head, &library));
  YOKE_TRY(yoke_job_add(job, NULL, library, NULL, path, &node));
  const yoke_value *input = yoke_value_create_scalar(arena_of(job), path, command_line);
  if (!input) return YOKE_FAILED;
  YOKE_TRY(yoke_node_assign(node, library->plugin.input_option, command_line, input, ""));
  return word_count > 0 ? pass_arguments(node, words, word_count) : YOKE_OK;
}

// The one stage that a key without a stage's name can mean.
static yoke_status find_owner(const yoke_job *job, const char *key, const char *origin,
                              yoke_job_node **owner) {
  const char *nearest = NULL;
  *owner = job->count == 1 ? job->nodes[0] : NULL;
  for (int i = 0; job->count > 1 && i < job->count; i++) {
    yoke_job_node *node = job->nodes[i];
    nearest = nearer_key(node, key, nearest);
    if (!yoke_node_setting(node, key)) continue;
    if (*owner)
      return REFUSE(job, "%s: several stages have this option; write %s.%s or %s.%s", origin,
                    (*owner)->stage.name, key, node->stage.name, key);
    *owner = node;
  }
  if (*owner) return YOKE_OK;
  return REFUSE(job, "%s: no stage has this option; the nearest is '%s'", origin, nearest);
}

static yoke_status find_named(const yoke_job *job, const char *name, const char *origin,
                              yoke_job_node **node) {
  *node = yoke_job_find(job, name, strlen(name));
  if (*node) return YOKE_OK;
  const char *nearest = NULL;
  for (int i = 0; i < job->count; i++)
    nearest = yoke_spelling_nearer(name, nearest, job->nodes[i]->stage.name);
  return REFUSE(job, "%s: there is no stage '%s'; the nearest is '%s'", origin, name, nearest);
}

yoke_status yoke_job_set(yoke_job *job, const char *assignment) {
  const char *equals = strchr(assignment, '=');
  if (!equals) return REFUSE(job, "--set %s: write KEY=VALUE or STAGE.KEY=VALUE", assignment);
  char *key = yoke_arena_print(arena_of(job), "%.*s", (int)(equals - assignment), assignment);
  const char *origin = key ? yoke_arena_print(arena_of(job), "--set %s", key) : NULL;
  if (!origin) return YOKE_FAILED;

  yoke_job_node *node;
  char *dot = strchr(key, '.');
  if (dot) *dot = '\0';
  YOKE_TRY(dot ? find_named(job, key, origin, &node) : find_owner(job, key, origin, &node));
  const yoke_value *value;
  YOKE_TRY(yoke_document_read_word(arena_of(job), origin, equals + 1, &value));
  return yoke_node_assign(node, dot ? dot + 1 : key, origin, value, "");
}

static int64_t integer_or_zero(const yoke_job_node *node, const yoke_option *option) {
  const yoke_setting *setting = yoke_node_setting(node, option->name);
  return setting && setting->value ? yoke_value_integer(setting->value) : 0;
}

static yoke_status complete_node(yoke_job_node *node) {
  const char *plugin = node->library->plugin.name;
  const char *folder = node->job->folder ? node->job->folder : "";
  for (int i = 0; i < node->setting_count; i++) {
    yoke_setting *setting = &node->settings[i];
    YOKE_TRY(yoke_setting_default(setting, arena_of(node->job), plugin, folder));
    if (!setting->value && setting->option->required)
      return REFUSE(node->job, "%s: %s needs the option '%s'; see `yoke plugins %s`", node->origin,
                    plugin, setting->option->name, plugin);
  }
  node->stage.team_size = (int)integer_or_zero(node, &team_size_option);
  node->every = integer_or_zero(node, &every_option);
  return YOKE_OK;
}

yoke_status yoke_job_complete(yoke_job *job) {
  for (int i = 0; i < job->count; i++) YOKE_TRY(complete_node(job->nodes[i]));
  return YOKE_OK;
}
