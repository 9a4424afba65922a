// The list of plugins, and a plugin's reference page, made from its descriptor.
#include "driver/driver.h"

static void print_option(const yoke_option *option) {
  char phrase[YOKE_OPTION_PHRASE_BYTES];
  yoke_option_phrase(option, phrase);
  printf("  %s: %s", option->name, phrase);
  if (option->unit) printf(", in %s", option->unit);
  if (option->fallback)
    printf("; default %s", *option->fallback ? option->fallback : "\"\"");
  else if (option->required)
    printf("; required");
  printf("\n");
  if (option->help) printf("      %s\n", option->help);
}

static void print_ports(const char *heading, const yoke_port *ports) {
  int width = 0;
  for (const yoke_port *port = ports; port->name; port++)
    if ((int)strlen(port->name) > width) width = (int)strlen(port->name);
  if (ports->name) printf("\n%s\n", heading);
  for (const yoke_port *port = ports; port->name; port++)
    printf("  %-*s  %s\n", width, port->name, port->help ? port->help : "");
}

// A plugin may have dozens of one kind, such as md's styles: those in a row share a line.
static void print_offers(const yoke_offer *offer) {
  if (offer->name) printf("\nOffers\n");
  while (offer->name) {
    const yoke_offer *first = offer++;
    while (offer->name && !strcmp(offer->name, first->name) && offer->version == first->version)
      offer++;
    printf("  %s, version %d", first->name, first->version);
    if (offer - first > 1) printf(" (%td of them)", offer - first);
    printf("\n");
  }
}

static void print_page(const yoke_library *library) {
  const yoke_plugin *plugin = &library->plugin;
  printf("%s%s%s%s%s\n%s\n", plugin->name, *plugin->version ? " " : "", plugin->version,
         *plugin->summary ? ": " : "", plugin->summary, library->path);
  if (plugin->claims) {
    printf("\n`yoke run FILE` gives the files that it knows to '%s'", plugin->input_option);
    if (plugin->arguments_option) printf(", and other words to '%s'", plugin->arguments_option);
    printf(".\n");
  }
  if (plugin->options->name) printf("\nOptions\n");
  for (const yoke_option *option = plugin->options; option->name; option++) print_option(option);
  print_ports("Reads, of its parent", plugin->reads);
  print_ports("Writes", plugin->writes);
  print_offers(plugin->offers);
}

static void print_list(yoke_catalog *catalog) {
  for (yoke_catalog_entry *entry = catalog->first; entry; entry = entry->next) {
    if (yoke_catalog_load(catalog, entry) != YOKE_OK) {
      fprintf(stderr, "yoke: %s\n", catalog->arena->error->message);
      continue;
    }
    const yoke_plugin *plugin = &entry->library->plugin;
    printf("%-16s %-8s %s\n", entry->name, plugin->version, plugin->summary);
  }
  if (!catalog->first) fprintf(stderr, "yoke: there are no plugins in %s\n", catalog->search_path);
}

yoke_status yoke_driver_show_plugins(yoke_driver *driver) {
  const char *name = driver->arguments.operand;
  if (!name) {
    print_list(&driver->catalog);
    return YOKE_OK;
  }
  const yoke_library *library;
  YOKE_TRY(yoke_catalog_find(&driver->catalog, name, "", &library));
  print_page(library);
  return YOKE_OK;
}
