// What other plugins can add to the fit plugin.
#ifndef YOKE_FIT_H
#define YOKE_FIT_H

#include <yoke/yoke.h>

// A plugin that lists this among its descriptor's `offers` adds functions to every fit formula,
// as soon as it is on the plugin path. It needs no stage in the job.
#define YOKE_FIT_FUNCTIONS "fit functions"
#define YOKE_FIT_FUNCTIONS_VERSION 1

typedef struct yoke_fit_functions {
  size_t struct_size;
  const yoke_function *const *functions; // ends with NULL
} yoke_fit_functions;

#endif
