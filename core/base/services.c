#include "base/services.h"

// Name the new last member here whenever one of these grows.
YOKE_ENDS_WITH(yoke_buffer_spec, rows);
YOKE_ENDS_WITH(yoke_dataset_spec, frame_rows);
YOKE_ENDS_WITH(yoke_fft_spec, batch);
YOKE_ENDS_WITH(yoke_formula_spec, names);
YOKE_ENDS_WITH(yoke_function, argument_names);
YOKE_ENDS_WITH(yoke_grid, stream);
YOKE_ENDS_WITH(yoke_offer, table);
YOKE_ENDS_WITH(yoke_option, help);
YOKE_ENDS_WITH(yoke_plugin, destroy);
YOKE_ENDS_WITH(yoke_port, help);
YOKE_ENDS_WITH(yoke_product, beta);
YOKE_ENDS_WITH(yoke_program_spec, constants);
YOKE_ENDS_WITH(yoke_chains, stream);
YOKE_ENDS_WITH(yoke_translation_spec, functions);

const yoke_services yoke_core_services = {
#define YOKE_SERVICE(result, name, parameters, arguments) .name = yoke_##name,
#define YOKE_VOID_SERVICE(name, parameters, arguments) .name = yoke_##name,
#include <yoke/services.def>
};
