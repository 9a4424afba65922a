// How a plugin's calls reach the core. Plugin authors need nothing from this file.
//
// Every handle starts with a pointer to one table of functions, and each function of the interface
// is a forwarder through that table. So a plugin has no undefined symbols and no global state.
#ifndef YOKE_SERVICES_H
#define YOKE_SERVICES_H

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types and parameter lists.
typedef struct yoke_services {
#define YOKE_SERVICE(result, name, parameters, arguments) result(*name) parameters;
#define YOKE_VOID_SERVICE(name, parameters, arguments) void(*name) parameters;
#include <yoke/services.def>
#undef YOKE_SERVICE
#undef YOKE_VOID_SERVICE
} yoke_services;

#ifndef YOKE_CORE
#define YOKE_FIRST_OF(first, ...) first
#define YOKE_SERVICES_OF(...) (*(const yoke_services *const *)YOKE_FIRST_OF(__VA_ARGS__, 0))
#define YOKE_SERVICE(result, name, parameters, arguments)                                          \
  static inline result yoke_##name parameters { return YOKE_SERVICES_OF arguments->name arguments; }
#define YOKE_VOID_SERVICE(name, parameters, arguments)                                             \
  static inline void yoke_##name parameters { YOKE_SERVICES_OF arguments->name arguments; }
#include <yoke/services.def>
#undef YOKE_SERVICE
#undef YOKE_VOID_SERVICE
#endif
// NOLINTEND(bugprone-macro-parentheses)

#endif
