#include "job/loader.h"

#include "base/spec.h"

#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <xxhash.h>

#define REFUSE(error, path, format, ...)                                                           \
  yoke_fail(error, YOKE_BAD_INPUT, "%s: " format, path, ##__VA_ARGS__)

bool yoke_is_name(const char *text) {
  size_t length = 0;
  while (isalnum((unsigned char)text[length]) || text[length] == '_' || text[length] == '-')
    length++;
  return length > 0 && length <= YOKE_NAME_LIMIT && !text[length];
}

static bool port_matches(const char *port, const char *name) {
  const size_t fixed = strcspn(port, "*?");
  return strncmp(port, name, fixed) == 0 && (port[fixed] == '*' || !name[fixed]);
}

bool yoke_ports_include(const yoke_port *ports, const char *name) {
  while (ports->name && !port_matches(ports->name, name)) ports++;
  return ports->name != NULL;
}

// dlopen dies of SIGBUS on a file that was cut short, so that has to be found out first.
static yoke_status inspect_bytes(yoke_error *error, const ElfW(Ehdr) * header, size_t size,
                                 yoke_library *library) {
  if (memcmp(header->e_ident, ELFMAG, SELFMAG) != 0)
    return REFUSE(error, library->path, "is not a yoke plugin: it is no shared object");
  if (header->e_shoff + (size_t)header->e_shnum * header->e_shentsize > size)
    return REFUSE(error, library->path, "is cut short; build or copy the plugin again");
  library->digest = XXH3_64bits(header, size);
  return YOKE_OK;
}

static yoke_status inspect_file(yoke_error *error, yoke_library *library) {
  struct stat facts;
  if (stat(library->path, &facts) != 0) return REFUSE(error, library->path, "%s", strerror(errno));
  const size_t size = facts.st_size;
  if (!S_ISREG(facts.st_mode) || size < sizeof(ElfW(Ehdr)))
    return REFUSE(error, library->path, "is not a yoke plugin: it is no shared object");

  const int file = open(library->path, O_RDONLY | O_CLOEXEC);
  if (file < 0) return REFUSE(error, library->path, "%s", strerror(errno));
  void *bytes = mmap(NULL, size, PROT_READ, MAP_PRIVATE, file, 0);
  const yoke_status status = bytes == MAP_FAILED
                                 ? REFUSE(error, library->path, "%s", strerror(errno))
                                 : inspect_bytes(error, bytes, size, library);
  if (bytes != MAP_FAILED) munmap(bytes, size);
  close(file);
  return status;
}

static yoke_status check_head(yoke_error *error, const char *path, const yoke_plugin *entry) {
  if (entry->abi != YOKE_ABI)
    return REFUSE(error, path,
                  "was built for version %u of the plugin interface, but yoke " YOKE_VERSION
                  " has version %d; build it again against this yoke",
                  entry->abi, YOKE_ABI);
  const bool has_offers = entry->struct_size > offsetof(yoke_plugin, offers) && entry->offers;
  if (entry->struct_size < offsetof(yoke_plugin, finish) ||
      (has_offers && entry->offer_size < offsetof(yoke_offer, table)) ||
      entry->option_size < offsetof(yoke_option, fallback) ||
      entry->port_size < offsetof(yoke_port, help))
    return REFUSE(error, path, "its descriptor is too small; start it with YOKE_PLUGIN_HEAD");
  if (entry->struct_size > sizeof(yoke_plugin) || entry->services_size > sizeof(yoke_services) ||
      entry->option_size > sizeof(yoke_option) || entry->port_size > sizeof(yoke_port) ||
      (has_offers && entry->offer_size > sizeof(yoke_offer)))
    return REFUSE(error, path,
                  "was built against a newer yoke than this " YOKE_VERSION
                  "; update yoke, or build the plugin again against this one");
  return YOKE_OK;
}

static bool is_named(const char *entry) {
  const char *name;
  memcpy(&name, entry, sizeof name);
  return name != NULL;
}

// Copies an array whose entries start with a name and lie `stride` apart, to entries of `size`.
static void *widen(yoke_arena *arena, const void *array, size_t stride, size_t size) {
  const char *from = array;
  size_t count = 0;
  while (from && is_named(from + count * stride)) count++;
  char *to = yoke_arena_allocate(arena, count + 1, size);
  for (size_t i = 0; to && i < count; i++)
    yoke_spec_copy(to + i * size, size, from + i * stride, stride);
  return to;
}

static bool has_option(const yoke_plugin *plugin, const char *name) {
  const yoke_option *option = plugin->options;
  while (option->name && strcmp(option->name, name) != 0) option++;
  return option->name != NULL;
}

// The keys that every stage has, and room for those of later releases.
static bool is_reserved(const char *name) {
  static const char *const keys[] = {"use", "name", "each", "every", "team_size"};
  for (int i = 0; i < YOKE_COUNT(keys); i++)
    if (strcmp(name, keys[i]) == 0) return true;
  return strncmp(name, "yoke_", strlen("yoke_")) == 0;
}

static yoke_status check_contents(yoke_error *error, const char *path, const yoke_plugin *plugin) {
  if (!plugin->name || !yoke_is_name(plugin->name))
    return REFUSE(error, path, "its descriptor needs a name of letters, digits, - and _");
  if (!plugin->run && !plugin->offers->name)
    return REFUSE(error, path, "its descriptor has no `run`");
  if (!plugin->save != !plugin->restore)
    return REFUSE(error, path, "its descriptor needs both `save` and `restore`, or neither");
  for (const yoke_offer *offer = plugin->offers; offer->name; offer++)
    if (!offer->table) return REFUSE(error, path, "its offer '%s' has no table", offer->name);
  for (const yoke_option *option = plugin->options; option->name; option++)
    if (option->type < YOKE_OPTION_FLAG || option->type > YOKE_OPTION_OUTPUT)
      return REFUSE(error, path, "its option '%s' has no type that this yoke knows", option->name);
  for (const yoke_option *option = plugin->options; option->name; option++)
    if (is_reserved(option->name))
      return REFUSE(error, path, "its option '%s' has a name that job files reserve", option->name);
  if (plugin->claims && !(plugin->input_option && has_option(plugin, plugin->input_option)))
    return REFUSE(error, path, "it claims inputs, but `input_option` names none of its options");
  if (plugin->more_inputs_option && !has_option(plugin, plugin->more_inputs_option))
    return REFUSE(error, path, "`more_inputs_option` names none of its options");
  if (plugin->arguments_option && !has_option(plugin, plugin->arguments_option))
    return REFUSE(error, path, "`arguments_option` names none of its options");
  return YOKE_OK;
}

static yoke_status read_descriptor(yoke_arena *arena, void *handle, yoke_library *library) {
  const yoke_plugin *entry = dlsym(handle, "yoke_plugin_entry");
  if (!entry)
    return REFUSE(arena->error, library->path,
                  "is not a yoke plugin: it lacks the symbol yoke_plugin_entry (see YOKE_PLUGIN)");
  YOKE_TRY(check_head(arena->error, library->path, entry));

  yoke_plugin *plugin = &library->plugin;
  YOKE_SPEC_COPY(plugin, entry);
  plugin->options = widen(arena, plugin->options, plugin->option_size, sizeof(yoke_option));
  plugin->reads = widen(arena, plugin->reads, plugin->port_size, sizeof(yoke_port));
  plugin->writes = widen(arena, plugin->writes, plugin->port_size, sizeof(yoke_port));
  plugin->offers = widen(arena, plugin->offers, plugin->offer_size, sizeof(yoke_offer));
  if (!plugin->options || !plugin->reads || !plugin->writes || !plugin->offers) return YOKE_FAILED;
  if (!plugin->version) plugin->version = "";
  if (!plugin->summary) plugin->summary = "";
  return check_contents(arena->error, library->path, plugin);
}

yoke_status yoke_library_load(yoke_arena *arena, const char *path, const yoke_library **library) {
  yoke_library *loaded = yoke_arena_allocate(arena, 1, sizeof *loaded);
  if (!loaded) return YOKE_FAILED;
  // Without a slash, dlopen would search the system's libraries.
  loaded->path = yoke_arena_print(arena, "%s%s", strchr(path, '/') ? "" : "./", path);
  if (!loaded->path) return YOKE_FAILED;
  YOKE_TRY(inspect_file(arena->error, loaded));

  void *handle = dlopen(loaded->path, RTLD_NOW | RTLD_LOCAL);
  if (!handle) return REFUSE(arena->error, loaded->path, "cannot be loaded: %s", dlerror());
  const yoke_status status = read_descriptor(arena, handle, loaded);
  if (status == YOKE_OK)
    *library = loaded;
  else
    dlclose(handle);
  return status;
}
