// The table through which plugins call the core.
#ifndef YOKE_BASE_SERVICES_H
#define YOKE_BASE_SERVICES_H

#include <yoke/yoke.h>

extern const yoke_services yoke_core_services;

#endif
