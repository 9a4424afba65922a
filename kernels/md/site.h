// Sites: the atoms' positions as pair kernels read them.
//
// A site counts ticks along the three box edges, modulo 2^32 (2^64 in double precision). A full
// turn of the count is a dozen list radii long, however large the box. The difference of two sites
// is therefore exact for any pair in a list, and as fine far from the origin as near it. Along an
// axis that could do without ghosts a box edge is a whole number of turns, so the difference is the
// nearest image's.
#ifndef MD_SITE_H
#define MD_SITE_H

#include "md/geometry.h"

#ifndef MD_DOUBLE
#define MD_DOUBLE 0
#endif

#if MD_DOUBLE
typedef double md_real;
typedef uint64_t md_ticks;
typedef int64_t md_signed_ticks;
#define MD_TICK(frame) ((frame)->tick)
#else
typedef float md_real;
typedef uint32_t md_ticks;
typedef int32_t md_signed_ticks;
#define MD_TICK(frame) ((frame)->float_tick)
#endif

typedef struct YOKE_ALIGNED(16) md_site {
  md_ticks x, y, z;
  md_ticks tag; // the atom's type, from 0
} md_site;

typedef struct md_vector {
  md_real x, y, z;
} md_vector;

YOKE_FUNCTION md_ticks md_ticks_of(double turns) {
  const double part = turns - yoke_rint(turns);
  if (MD_DOUBLE) return 2 * (md_ticks)(int64_t)(part * 0x1p63);
  return (md_ticks)(int64_t)yoke_rint(part * 0x1p32);
}

YOKE_FUNCTION md_site md_site_at(const md_site_frame *frame, const double position[3],
                                 md_ticks tag) {
  double turns[3];
  md_apply(&frame->to_turns, position, turns);
  const md_site site = {md_ticks_of(turns[0]), md_ticks_of(turns[1]), md_ticks_of(turns[2]), tag};
  return site;
}

#if MD_DOUBLE && defined(__AVX2__) && !defined(__AVX512DQ__)
// These vectors convert only 32-bit integers. The halves are exact, so the sum rounds just once.
YOKE_FUNCTION md_real md_real_of_ticks(md_ticks ticks) {
  const int32_t high = (int32_t)(ticks >> 32), low = (int32_t)(ticks ^ 0x80000000U);
  return high * 0x1p32 + (low + 0x1p31);
}
#else
#define md_real_of_ticks(ticks) ((md_real)(md_signed_ticks)(ticks))
#endif

// From `other` to `site`.
YOKE_FUNCTION md_vector md_separation(const md_site_frame *frame, const md_site *site,
                                      const md_site *other) {
  const md_real *tick = MD_TICK(frame);
  const md_real a = md_real_of_ticks(site->x - other->x);
  const md_real b = md_real_of_ticks(site->y - other->y);
  const md_real c = md_real_of_ticks(site->z - other->z);
  md_vector d = {a * tick[MD_XX], b * tick[MD_YY], c * tick[MD_ZZ]};
  if (MD_TRICLINIC) {
    d.x += b * tick[MD_XY] + c * tick[MD_XZ];
    d.y += c * tick[MD_YZ];
  }
  return d;
}

YOKE_FUNCTION md_real md_length2(md_vector d) { return d.x * d.x + d.y * d.y + d.z * d.z; }

#endif
