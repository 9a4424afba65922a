// How a style's calls reach md. Authors of styles need nothing from this file.
#ifndef YOKE_MD_SERVICES_H
#define YOKE_MD_SERVICES_H

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists.
typedef struct md_services {
#define MD_SERVICE(result, name, parameters, arguments) result(*name) parameters;
#define MD_VOID_SERVICE(name, parameters, arguments) void(*name) parameters;
#include <yoke/md/services.def>
#undef MD_SERVICE
#undef MD_VOID_SERVICE
} md_services;

#ifndef MD_CORE
#define MD_SERVICES_OF(...) (*(const md_services *const *)YOKE_FIRST_OF(__VA_ARGS__, 0))
#define MD_SERVICE(result, name, parameters, arguments)                                            \
  static inline result md_##name parameters { return MD_SERVICES_OF arguments->name arguments; }
#define MD_VOID_SERVICE(name, parameters, arguments)                                               \
  static inline void md_##name parameters { MD_SERVICES_OF arguments->name arguments; }
#include <yoke/md/services.def>
#undef MD_SERVICE
#undef MD_VOID_SERVICE
#endif
// NOLINTEND(bugprone-macro-parentheses)

#endif
