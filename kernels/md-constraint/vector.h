#ifndef MD_CONSTRAINT_VECTOR_H
#define MD_CONSTRAINT_VECTOR_H

#include <yoke/kernel.h>

typedef struct vector {
  double x, y, z;
} vector;

YOKE_FUNCTION vector vector_of(double x, double y, double z) {
  const vector v = {x, y, z};
  return v;
}

YOKE_FUNCTION vector vector_at(const double *v) { return vector_of(v[0], v[1], v[2]); }

YOKE_FUNCTION vector plus(vector a, vector b) { return vector_of(a.x + b.x, a.y + b.y, a.z + b.z); }

YOKE_FUNCTION vector minus(vector a, vector b) {
  return vector_of(a.x - b.x, a.y - b.y, a.z - b.z);
}

YOKE_FUNCTION vector times(double s, vector a) { return vector_of(s * a.x, s * a.y, s * a.z); }

YOKE_FUNCTION double dot(vector a, vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }

YOKE_FUNCTION vector cross(vector a, vector b) {
  return vector_of(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

YOKE_FUNCTION vector unit(vector a) { return times(1 / yoke_sqrt(dot(a, a)), a); }

// The sum of three vectors, weighted by the components of `weights`.
YOKE_FUNCTION vector combine(const vector three[3], vector weights) {
  return plus(plus(times(weights.x, three[0]), times(weights.y, three[1])),
              times(weights.z, three[2]));
}

// A matrix, given by its rows, times a vector.
YOKE_FUNCTION vector project(const vector rows[3], vector a) {
  return vector_of(dot(rows[0], a), dot(rows[1], a), dot(rows[2], a));
}

// From a matrix's rows to its inverse's columns.
YOKE_FUNCTION void invert(const vector rows[3], vector columns[3]) {
  const double scale = 1 / dot(rows[0], cross(rows[1], rows[2]));
  YOKE_UNROLL
  for (int k = 0; k < 3; k++)
    columns[k] = times(scale, cross(rows[(k + 1) % 3], rows[(k + 2) % 3]));
}

#endif
