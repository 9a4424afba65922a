// The options of `method: triplet`.
#ifndef TRACK_TRIPLET_OPTIONS_H
#define TRACK_TRIPLET_OPTIONS_H

#include <yoke/yoke.h>

extern const char *const triplet_strategies[], *const triplet_bunchings[];
extern const char *const triplet_associations[];

// clang-format off
#define TRACK_TRIPLET_OPTIONS                                                                      \
  {.name = "strategy", .type = YOKE_OPTION_TEXT, .fallback = "team",                               \
   .choices = triplet_strategies, .help = "triplet: how bunches are run"},                         \
  {.name = "bunching", .type = YOKE_OPTION_TEXT, .fallback = "device",                             \
   .choices = triplet_bunchings, .help = "triplet: where bunches are made"},                       \
  {.name = "bunch_length", .type = YOKE_OPTION_INTEGER, .fallback = "4096", .unit = "hits",        \
   .minimum = 1, .maximum = 60000, .help = "triplet: of a bunch without its overlap"},             \
  {.name = "bunch_streams", .type = YOKE_OPTION_INTEGER, .fallback = "32",                         \
   .minimum = 1, .maximum = YOKE_MAX_CHAIN_STREAMS,                                                \
   .help = "triplet: for the strategies streams and threads"},                                     \
  {.name = "bunch_threads", .type = YOKE_OPTION_INTEGER, .fallback = "4",                          \
   .minimum = 1, .maximum = YOKE_MAX_CHAIN_STREAMS, .help = "triplet: for the strategy threads"},  \
  {.name = "association", .type = YOKE_OPTION_TEXT, .fallback = "sector-rows",                     \
   .choices = triplet_associations, .help = "triplet: how the hits on a circle are looked for"},   \
  {.name = "hit_lifetime", .type = YOKE_OPTION_REAL, .unit = "ns", .minimum = 1, .maximum = 1e5,   \
   .help = "triplet: the most from a collision to its hits; by default the longest drift + 5%"},   \
  {.name = "triplet_hits", .type = YOKE_OPTION_INTEGER, .fallback = "3", .minimum = 1,             \
   .maximum = 100, .help = "triplet: the fewest hits around a pivot hit, itself included"},        \
  {.name = "pair_angles", .type = YOKE_OPTION_LIST, .unit = "degrees",                             \
   .help = "triplet: the most between triplets, for each pair of pivot rows; [20, 60, 35]"},       \
  {.name = "axial_band", .type = YOKE_OPTION_REAL, .fallback = "0.6", .unit = "cm",                \
   .minimum = 0.01, .maximum = 10, .help = "triplet: the most between a circle and an axial wire"},\
  {.name = "axial_hits", .type = YOKE_OPTION_LIST,                                                 \
   .help = "triplet: the fewest on any circle, and above each of axial_radii; [16, 8, 7]"},        \
  {.name = "axial_radii", .type = YOKE_OPTION_LIST, .unit = "cm",                                  \
   .help = "triplet: above which fewer hits will do; [25, 50]"},                                   \
  {.name = "duplicate_share", .type = YOKE_OPTION_REAL, .fallback = "0.5", .maximum = 1,           \
   .help = "triplet: a candidate goes if a better one has more than this part of its hits"},       \
  {.name = "own_hits", .type = YOKE_OPTION_INTEGER, .fallback = "6", .maximum = 1000,              \
   .help = "triplet: the fewest of its axial hits that no better candidate may have"},             \
  {.name = "stereo_band", .type = YOKE_OPTION_REAL, .fallback = "0.6", .unit = "cm",               \
   .minimum = 0.01, .maximum = 10,                                                                 \
   .help = "triplet: the most between a track and a skewlet or a stereo wire"},                    \
  {.name = "skewlet_reach", .type = YOKE_OPTION_REAL, .fallback = "8", .unit = "cm",               \
   .minimum = 0.01, .maximum = 1000, .help = "triplet: the most between a track and a skewlet in z"}
// clang-format on

#endif
