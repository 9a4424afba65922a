#include "styles.h"

#include <math.h>

#define ANGLE_STYLE(...) BONDED_STYLE(MD_ANGLE_STYLE, __VA_ARGS__, .file = "md-bonded/angles.h")

const md_style angle_harmonic = {ANGLE_STYLE("harmonic", .name = "angle_harmonic",
                                             PARAMETERS({"K", MD_NUMERIC}, {"theta0", MD_DEGREES}),
                                             .rest_parameter = 2)};

const md_style angle_charmm = {ANGLE_STYLE("charmm", .name = "angle_charmm",
                                           PARAMETERS({"K", MD_NUMERIC}, {"theta0", MD_DEGREES},
                                                      {"K_ub", MD_NUMERIC}, {"r_ub", MD_NUMERIC}),
                                           .rest_parameter = 2)};

const md_style angle_cosine = {
    ANGLE_STYLE("cosine", .name = "angle_cosine", PARAMETERS({"K", MD_NUMERIC}))};

static void derive_cosine_squared(const double *parameters, double *c) {
  c[0] = parameters[0];
  c[1] = cos(parameters[1]);
}

const md_style angle_cosine_squared = {
    ANGLE_STYLE("cosine/squared", .name = "angle_cosine_squared",
                PARAMETERS({"K", MD_NUMERIC}, {"theta0", MD_DEGREES}), .coefficient_count = 2,
                .derive = derive_cosine_squared, .rest_parameter = 2)};
