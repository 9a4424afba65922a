#include "base/services.h"

const yoke_services yoke_core_services = {
#define YOKE_SERVICE(result, name, parameters, arguments) .name = yoke_##name,
#define YOKE_VOID_SERVICE(name, parameters, arguments) .name = yoke_##name,
#include <yoke/services.def>
};
