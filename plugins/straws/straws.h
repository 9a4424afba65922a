// The geometry and the drift curve of a straw tube tracker, for the plugins that need them.
// Link the library `straws`, put STRAW_OPTIONS among the options, and embed STRAW_KERNELS (CMake).
#ifndef STRAWS_H
#define STRAWS_H

#include <yoke/yoke.h>

#include "straws/layout.h"

// Each table is on the host, and in a replicated buffer of the stage for kernels to read.
typedef struct straw_geometry {
  straw_detector detector;
  straw_tube *tubes;
  straw_sector_row *sector_rows;
  straw_skewlet_bins *skewlet_bins;
  straw_isochrone *isochrones;
  int32_t *index_of_id; // from detector.first_id on; -1 in the gaps
  // The neighbours of tube t, in rising order, are from neighbour_offsets[t] up to that of t + 1:
  // all other tubes whose wires come within `neighbour_distance` of its own somewhere.
  int32_t *neighbour_offsets, *neighbours;
  struct {
    yoke_buffer *tubes, *sector_rows, *skewlet_bins, *isochrones, *index_of_id;
    yoke_buffer *neighbour_offsets, *neighbours;
  } buffers;
} straw_geometry;

// From STRAW_OPTIONS and, in a stage that has them, STRAW_FINDER_OPTIONS; `geometry` starts zeroed.
// Local. Free it after a failure too.
yoke_status straw_geometry_load(yoke_stage *stage, straw_geometry *geometry);
void straw_geometry_free(straw_geometry *geometry);

// -1 for a number that is no tube's id.
int32_t straw_geometry_index(const straw_geometry *geometry, double id);

// Makes a replicated buffer of a table whose rows are whole 32-bit words.
yoke_status straw_share_table(yoke_stage *stage, const char *name, const void *rows, int64_t count,
                              size_t row_bytes, yoke_buffer **buffer);

// clang-format off
#define STRAW_OPTIONS                                                                              \
  {.name = "field", .type = YOKE_OPTION_REAL, .fallback = "2", .unit = "T",                        \
   .minimum = -100, .maximum = 100, .help = "along the beam"},                                     \
  {.name = "tubes", .type = YOKE_OPTION_PATH,                                                      \
   .help = "the table of tubes; by default a built-in hexagonal layout"},                          \
  {.name = "tube_radius", .type = YOKE_OPTION_REAL, .fallback = "0.5", .unit = "cm",               \
   .minimum = 0.01, .maximum = 100, .help = "of the gas in a tube"},                               \
  {.name = "drift_curve", .type = YOKE_OPTION_LIST, .unit = "ns",                                  \
   .help = "the drift time as a polynomial in cm, from the constant up; by default PANDA's"},      \
  {.name = "resolution", .type = YOKE_OPTION_TEXTS, .unit = "cm",                                  \
   .help = "of a drift radius: one value, or several from wire to wall; by default PANDA's"}

#define STRAW_FINDER_OPTIONS                                                                       \
  {.name = "pivot_rows", .type = YOKE_OPTION_LIST,                                                 \
   .help = "axial rows in which tracks are seeded; by default three that suit the geometry"},      \
  {.name = "stereo_rows", .type = YOKE_OPTION_LIST,                                                \
   .help = "the rows that make skewlets; by default all whose wires lean"},                        \
  {.name = "neighbour_distance", .type = YOKE_OPTION_REAL, .unit = "cm",                           \
   .minimum = 0.01, .maximum = 1000,                                                               \
   .help = "wires that come closer are neighbours; by default 1.485 times the pitch"},             \
  {.name = "skewlet_bin_width", .type = YOKE_OPTION_REAL, .unit = "cm",                            \
   .minimum = 0.01, .maximum = 1000, .help = "by default twice the pitch"}
// clang-format on

#endif
