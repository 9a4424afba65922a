// The options of `method: refined`.
#ifndef TRACK_REFINED_OPTIONS_H
#define TRACK_REFINED_OPTIONS_H

#include "track/refined_shared.h"

// clang-format off
#define TRACK_REFINED_OPTIONS                                                                      \
  {.name = "min_hits", .type = YOKE_OPTION_INTEGER, .fallback = "6",                            \
   .minimum = REFINED_FEWEST_HITS, .maximum = 1000, .help = "refined: of a track"},                \
  {.name = "min_score", .type = YOKE_OPTION_REAL, .fallback = "20", .maximum = 1e4,              \
   .help = "refined: the log-likelihood of a fit against chance; a good hit gives about 4"},       \
  {.name = "max_chi2", .type = YOKE_OPTION_REAL, .fallback = "4", .minimum = 0.01, .maximum = 1e4,\
   .help = "refined: of a fit, for each degree of freedom"},                                       \
  {.name = "hit_chi2", .type = YOKE_OPTION_REAL, .fallback = "16", .minimum = 1, .maximum = 100,   \
   .help = "refined: the most that one hit may add"},                                              \
  {.name = "max_gap", .type = YOKE_OPTION_REAL, .fallback = "3.5", .unit = "tubes",            \
   .maximum = 16, .help = "refined: that a track may cross without a hit"},                        \
  {.name = "rounds", .type = YOKE_OPTION_INTEGER, .fallback = "4", .minimum = 1,                   \
   .maximum = REFINED_MOST_ROUNDS, .help = "refined: of searching among the hits that are left"},  \
  {.name = "looper_radius", .type = YOKE_OPTION_REAL, .fallback = "45", .unit = "cm",              \
   .maximum = 1e4, .help = "refined: up to which tracks on like helices are merged"},              \
  {.name = "looper_time", .type = YOKE_OPTION_REAL, .fallback = "30", .unit = "ns",                \
   .maximum = 1000, .help = "refined: the most between two turns that are merged"},                \
  {.name = "vertex_spread", .type = YOKE_OPTION_REAL, .fallback = "0.05", .unit = "cm",            \
   .minimum = 1e-4, .maximum = 1e4,                                                                \
   .help = "refined: of collisions across the beam; tracks that point there are fitted to it"},    \
  {.name = "radiation_length", .type = YOKE_OPTION_REAL, .fallback = "1500", .unit = "cm",         \
   .minimum = 1, .maximum = 1e9, .help = "refined: of the tubes, walls and gas averaged"},         \
  {.name = "dead_time", .type = YOKE_OPTION_REAL, .fallback = "250", .unit = "ns", .maximum = 1e4, \
   .help = "refined: for so long after a hit, a silent tube hardly counts against a track"}
// clang-format on

#endif
