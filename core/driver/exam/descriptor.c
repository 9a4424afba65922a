#include "driver/exam/exam.h"

#define FAULT(exam, ...) yoke_fail((exam)->error, YOKE_FAILED, __VA_ARGS__)

static yoke_status check_option(const yoke_exam *exam, const yoke_option *option) {
  const yoke_plugin *plugin = &exam->library->plugin;
  const char *name = option->name;
  if (!yoke_is_name(name))
    return FAULT(exam, "the option '%s' needs a name of letters, digits, - and _", name);
  for (const yoke_option *earlier = plugin->options; earlier < option; earlier++)
    if (strcmp(earlier->name, name) == 0) return FAULT(exam, "it has two options '%s'", name);
  if (option->minimum > option->maximum)
    return FAULT(exam, "the option '%s' has its minimum above its maximum; give both", name);
  if (option->required && option->fallback)
    return FAULT(exam, "the option '%s' is required, but has a default", name);
  yoke_setting setting = {.option = option};
  return yoke_setting_default(&setting, &exam->driver->arena, plugin->name, "");
}

static yoke_status check_ports(const yoke_exam *exam, const char *list, const yoke_port *ports,
                               const char *endings) {
  for (const yoke_port *port = ports; port->name; port++) {
    const char *mark = strpbrk(port->name, "*?");
    if (mark && (mark[1] || !strchr(endings, *mark)))
      return FAULT(exam, "'%s' in `%s`: * and ? may only end a name in `writes`", port->name, list);
    for (const yoke_port *earlier = ports; earlier < port; earlier++)
      if (strcmp(earlier->name, port->name) == 0)
        return FAULT(exam, "`%s` has '%s' twice", list, port->name);
  }
  return YOKE_OK;
}

yoke_status yoke_exam_descriptor(const yoke_exam *exam) {
  const yoke_plugin *plugin = &exam->library->plugin;
  for (const yoke_option *option = plugin->options; option->name; option++)
    YOKE_TRY(check_option(exam, option));
  YOKE_TRY(check_ports(exam, "reads", plugin->reads, ""));
  return check_ports(exam, "writes", plugin->writes, "*?");
}
