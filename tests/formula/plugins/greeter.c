// No stage: it only offers texts.
#include <yoke/yoke.h>

static const yoke_offer offers[] = {
    {"farewell", 9, "bye"}, {"greeting", VERSION, VERSION == 1 ? "hello" : "welcome"}, {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "greeter", .offers = offers};
