// What a line of FUNCTIONS can call. The `index` of a call's token is into this list.
#ifndef MUSR_MSR_CALLS_H
#define MUSR_MSR_CALLS_H

#include <stddef.h>

typedef struct musr_call {
  const char *name;
  const char *of_magnitude; // yoke's function, where musrfit applies it to |x|
} musr_call;

enum { MUSR_CALL_POW };

static const musr_call MUSR_CALLS[] = {[MUSR_CALL_POW] = {"pow", NULL},
                                       {"log", "log10"},
                                       {"ln", "ln"},
                                       {"sqrt", "sqrt"},
                                       {"exp", NULL},
                                       {"cos", NULL},
                                       {"sin", NULL},
                                       {"tan", NULL},
                                       {"acos", NULL},
                                       {"asin", NULL},
                                       {"atan", NULL},
                                       {"cosh", NULL},
                                       {"sinh", NULL},
                                       {"tanh", NULL},
                                       {"acosh", NULL},
                                       {"asinh", NULL},
                                       {"atanh", NULL}};

#endif
