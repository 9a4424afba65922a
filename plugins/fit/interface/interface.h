// The solver that other plugins use through <yoke/fit.h>.
#ifndef FIT_INTERFACE_INTERFACE_H
#define FIT_INTERFACE_INTERFACE_H

#include <yoke/fit.h>

extern const yoke_fit fit_interface;

#endif
