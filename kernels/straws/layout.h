// A straw tube tracker as the host and kernels see it. Units are cm and ns; the beam runs along z.
//
// Whatever a table calls them, tubes, rows and sectors are numbered from 0 here: rows outwards,
// sectors anticlockwise, and tubes by row, then by sector, then anticlockwise along the row.
#ifndef STRAWS_LAYOUT_H
#define STRAWS_LAYOUT_H

#ifndef YOKE_KERNEL_H // on the host
#include <stdint.h>
#define YOKE_ALIGNED(bytes) __attribute__((aligned(bytes)))
#endif

#define STRAW_MOST_TUBES 65535 // so an index fits 16 bits, with one value to spare
#define STRAW_MOST_ROWS 64
#define STRAW_MOST_SECTORS 16
#define STRAW_MOST_PIVOTS 8
#define STRAW_DRIFT_TERMS 8
#define STRAW_DRIFT_STEPS 256

// pT in GeV/c for each tesla and each cm of radius. Positive particles turn clockwise in a positive
// field.
#define STRAW_PT_PER_TESLA_CM 0.00299792458
#define STRAW_LIGHT_SPEED 29.9792458

// The wire is at (x, y) + (slope_x, slope_y) (z - z_middle), for z from z_low to z_high.
// A shortened stereo tube need not reach z_middle.
typedef struct YOKE_ALIGNED(16) straw_tube {
  float x, y, slope_x, slope_y;
  float z_low, z_high;
  int32_t id; // as users know it
  uint8_t row, sector;
  uint8_t is_stereo;
  int8_t pivot; // which of the pivot rows it is in, or -1
} straw_tube;

// Entry row * sector_count + sector: a plane of parallel, evenly spaced wires, stereo ones too.
// A point p lies at u = p . (-normal_y, normal_x) along the row, which grows anticlockwise.
// Tube first + k has p . normal = distance, and u = start + k * step + lean * (z - z_middle).
typedef struct YOKE_ALIGNED(16) straw_sector_row {
  float normal_x, normal_y, distance, start;
  float step, inverse_step;
  int32_t first, count; // the count may be 0
  float lean;           // 0 in an axial row
  float slack;          // no wire is farther than this from where the above puts it
  int32_t row, sector;
} straw_sector_row;

// A layer is a run of stereo rows that lean alike, such as a double row. Two layers that follow
// each other and lean apart make a pair, whose crossing wires give skewlets.
// Entry pair * sector_count + sector cuts the plane between the two layers into bins along u.
typedef struct YOKE_ALIGNED(16) straw_skewlet_bins {
  float normal_x, normal_y, distance, start; // bin first + k starts at u = start + k * width
  float width, inverse_width;
  int32_t first, count; // the count is 0 where the sector lacks a layer
  // The inner layer is the rows from inner_row up to outer_row, the outer one those up to end_row.
  int32_t inner_row, outer_row, end_row;
} straw_skewlet_bins;

// Entry k, up to and including STRAW_DRIFT_STEPS, is for k steps of drift time.
typedef struct YOKE_ALIGNED(8) straw_isochrone {
  float radius, error;
} straw_isochrone;

typedef struct straw_drift {
  float terms[STRAW_DRIFT_TERMS]; // the time as a polynomial in the radius, from the constant up
  float longest;                  // the time from the wall
  float steps_per_ns;             // STRAW_DRIFT_STEPS / longest
} straw_drift;

// The sizes of the tables, and all that is small. It can be passed to a kernel by value.
typedef struct straw_detector {
  uint64_t stereo_rows; // a bit for each
  int32_t tube_count, row_count, sector_count;
  int32_t first_id, id_count; // the ids lie in this range, which may have gaps
  int32_t pair_count, skewlet_bin_count;
  int32_t pivot_count;
  float tube_radius, pitch;
  float inner_radius, outer_radius; // no wire is nearer to the beam, or farther from it
  float z_low, z_middle, z_high;
  straw_drift drift;
} straw_detector;

#endif
