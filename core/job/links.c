// How a stage reaches others: their buffers, options and interfaces.
#include "job/job.h"
#include "memory/memory.h"

struct yoke_stage_offer {
  const char *name;
  int version;
  const void *table;
  struct yoke_stage_offer *earlier;
};

// The stage that "STAGE/NAME" or "NAME" points to, if the descriptors allow it.
static yoke_status find_writer(yoke_stage *stage, const char *name, const char *slash,
                               yoke_job_node **writer) {
  const yoke_job_node *node = stage->node;
  if (!node) return yoke_stage_fail(stage, YOKE_BAD_INPUT, "no other stage has '%s'", name);
  if (!slash) {
    *writer = node->parent;
    if (yoke_ports_include(node->library->plugin.reads, name)) return YOKE_OK;
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s: '%s' is not among what %s reads of a parent; write STAGE/%s",
                           node->origin, name, node->library->plugin.name, name);
  }
  *writer = yoke_job_find(node->job, name, slash - name);
  if (!*writer || (*writer)->index > node->index)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s: '%s' names no stage that comes before %s",
                           node->origin, name, stage->name);
  const yoke_plugin *plugin = &(*writer)->library->plugin;
  if (yoke_ports_include(plugin->writes, slash + 1)) return YOKE_OK;
  return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                         "%s: '%s' is not among what %s writes; see `yoke plugins %s`",
                         node->origin, name, (*writer)->stage.name, plugin->name);
}

// Among those of readers that are not the writer's descendants.
static yoke_stage_link *find_link(const yoke_job_node *writer, const char *buffer,
                                  yoke_reading when) {
  for (yoke_stage_link *link = writer ? writer->readers : NULL; link; link = link->earlier)
    if (!link->every && link->when == when && strcmp(link->buffer, buffer) == 0) return link;
  return NULL;
}

static yoke_status note_reader(yoke_job_node *writer, const char *buffer,
                               const yoke_job_node *reader) {
  const yoke_job_node *root = writer, *child = reader;
  while (child && child->parent != writer) child = child->parent;
  while (root->parent) root = root->parent;
  const yoke_reading when = reader->index < root->end ? YOKE_READ_MEANWHILE : YOKE_READ_AFTERWARDS;
  if (reader == writer) return YOKE_OK;
  yoke_stage_link *link = child ? NULL : find_link(writer, buffer, when);
  if (writer->is_skipped && !(link && link->is_restored))
    return yoke_fail(&writer->stage.session->error, YOKE_BAD_INPUT,
                     "%s: the checkpoint lacks %s/%s, since %s does not find it in `create`",
                     reader->origin, writer->stage.name, buffer, reader->stage.name);
  if (link) {
    if (link->last_reader < reader->index) link->last_reader = reader->index;
    return YOKE_OK;
  }
  yoke_arena *arena = writer->job->catalog->arena;
  link = yoke_arena_allocate(arena, 1, sizeof *link);
  const char *copy = yoke_arena_print(arena, "%s", buffer);
  if (!link || !copy) return YOKE_FAILED;
  *link = (yoke_stage_link){.buffer = copy,
                            .reader = reader->stage.name,
                            .last_reader = reader->index,
                            .when = when,
                            .every = child ? child->every : 0,
                            .earlier = writer->readers};
  writer->readers = link;
  return YOKE_OK;
}

const char *yoke_stage_reader(const yoke_stage *stage, const char *name, yoke_reading when) {
  const yoke_stage_link *link = find_link(stage->node, name, when);
  return link ? link->reader : NULL;
}

bool yoke_stage_child_reads(const yoke_stage *stage, const char *name, int64_t step) {
  const yoke_stage_link *link = stage->node ? stage->node->readers : NULL;
  for (; link; link = link->earlier)
    if (link->every && step % link->every == 0 && strcmp(link->buffer, name) == 0) return true;
  return false;
}

yoke_status yoke_buffer_find(yoke_stage *stage, const char *name, yoke_buffer **buffer) {
  const char *slash = strchr(name, '/'), *port = slash ? slash + 1 : name;
  yoke_job_node *writer;
  YOKE_TRY(find_writer(stage, name, slash, &writer));
  *buffer = yoke_memory_find(&writer->stage, port);
  if (*buffer) return note_reader(writer, port, stage->node);
  return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s: %s needs %s/%s, which has not been made",
                         stage->node->origin, stage->name, writer->stage.name, port);
}

yoke_status yoke_stage_adopt_option(yoke_stage *stage, const char *name, const char *other) {
  const yoke_job_node *node = stage->node;
  const yoke_job_node *model = node ? yoke_job_find(node->job, other, strlen(other)) : NULL;
  if (!model || model->index >= node->index) return YOKE_OK;
  yoke_setting *own = yoke_node_setting(node, name);
  const yoke_setting *others = yoke_node_setting(model, name);
  if (!own || !others) return YOKE_OK;
  if (own->value && !own->is_default) {
    if (!yoke_values_equal(own->value, others->value))
      yoke_stage_say(stage, "%s: '%s' is not as in %s; if they should agree, give it only there",
                     own->value->origin, name, other);
    return YOKE_OK;
  }
  if (!others->value) return YOKE_OK;
  // A path has its folder before it already.
  const char *folder = yoke_option_is_path(own->option) ? "" : others->folder;
  return yoke_setting_assign(own, node->job->catalog->arena, others->value, folder);
}

yoke_status yoke_stage_offer(yoke_stage *stage, const char *name, int version, const void *table) {
  if (!stage->node) return YOKE_OK;
  yoke_arena *arena = stage->node->job->catalog->arena;
  struct yoke_stage_offer *offer = yoke_arena_allocate(arena, 1, sizeof *offer);
  const char *copy = yoke_arena_print(arena, "%s", name);
  if (!offer || !copy) return YOKE_FAILED;
  *offer = (struct yoke_stage_offer){copy, version, table, stage->node->offers};
  stage->node->offers = offer;
  return YOKE_OK;
}

static const void *offered(const yoke_job_node *node, const char *name, int version) {
  for (const struct yoke_stage_offer *offer = node->offers; offer; offer = offer->earlier)
    if (offer->version >= version && strcmp(offer->name, name) == 0) return offer->table;
  return NULL;
}

static const void *nearest_offer(const yoke_job_node *node, const char *name, int version) {
  const void *table = NULL;
  for (const yoke_job_node *other = node->parent; other && !table; other = other->parent)
    table = offered(other, name, version);
  for (int i = node->index - 1; i >= 0 && !table; i--)
    table = offered(node->job->nodes[i], name, version);
  return table;
}

const void *yoke_stage_interface(yoke_stage *stage, const char *name, int version) {
  const yoke_job_node *node = stage->node;
  const void *table = node ? nearest_offer(node, name, version) : NULL;
  if (!table)
    yoke_stage_set_error(stage,
                         "%s: no stage before %s offers the interface '%s' in version %d or later",
                         node ? node->origin : "the job", stage->name, name, version);
  return table;
}
