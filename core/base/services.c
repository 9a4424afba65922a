#include "base/services.h"

// A member added in a struct's final padding would leave its size as it was, and be read from the
// unset bytes of an older plugin. Name the new last member here whenever one of these grows.
#define ENDS_WITH(type, member)                                                                    \
  _Static_assert(offsetof(type, member) + sizeof(__typeof__(((type *)0)->member)) == sizeof(type), \
                 #type " must end with " #member ", without padding")
ENDS_WITH(yoke_buffer_spec, rows);
ENDS_WITH(yoke_dataset_spec, frame_rows);
ENDS_WITH(yoke_fft_spec, batch);
ENDS_WITH(yoke_formula_spec, names);
ENDS_WITH(yoke_function, optional_count);
ENDS_WITH(yoke_grid, stream);
ENDS_WITH(yoke_offer, table);
ENDS_WITH(yoke_option, help);
ENDS_WITH(yoke_plugin, flush);
ENDS_WITH(yoke_port, help);
ENDS_WITH(yoke_product, beta);
ENDS_WITH(yoke_program_spec, launches);
ENDS_WITH(yoke_chains, stream);
ENDS_WITH(yoke_translation_spec, functions);

const yoke_services yoke_core_services = {
#define YOKE_SERVICE(result, name, parameters, arguments) .name = yoke_##name,
#define YOKE_VOID_SERVICE(name, parameters, arguments) .name = yoke_##name,
#include <yoke/services.def>
};
