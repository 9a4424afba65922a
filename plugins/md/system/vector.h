// Arithmetic on vectors of three doubles. A matrix is its three rows.
#ifndef MD_SYSTEM_VECTOR_H
#define MD_SYSTEM_VECTOR_H

typedef struct md_matrix {
  double rows[3][3];
} md_matrix;

static inline double md_dot(const double a[3], const double b[3]) {
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

static inline void md_cross(const double a[3], const double b[3], double product[3]) {
  product[0] = a[1] * b[2] - a[2] * b[1];
  product[1] = a[2] * b[0] - a[0] * b[2];
  product[2] = a[0] * b[1] - a[1] * b[0];
}

static inline void md_subtract(const double a[3], const double b[3], double difference[3]) {
  for (int axis = 0; axis < 3; axis++) difference[axis] = a[axis] - b[axis];
}

static inline void md_apply(const md_matrix *matrix, const double vector[3], double product[3]) {
  for (int row = 0; row < 3; row++) product[row] = md_dot(matrix->rows[row], vector);
}

static inline double md_determinant(const md_matrix *matrix) {
  double normal[3];
  md_cross(matrix->rows[1], matrix->rows[2], normal);
  return md_dot(matrix->rows[0], normal);
}

static inline md_matrix md_invert(const md_matrix *matrix) {
  const double determinant = md_determinant(matrix);
  md_matrix inverse;
  for (int column = 0; column < 3; column++) {
    double normal[3];
    md_cross(matrix->rows[(column + 1) % 3], matrix->rows[(column + 2) % 3], normal);
    for (int row = 0; row < 3; row++) inverse.rows[row][column] = normal[row] / determinant;
  }
  return inverse;
}

// Atoms on a line have no inertia about it, and the same about all axes across it.
static inline void md_angular_velocity(const md_matrix *inertia, const double momentum[3],
                                       double omega[3]) {
  const double half_trace = (inertia->rows[0][0] + inertia->rows[1][1] + inertia->rows[2][2]) / 2;
  if (md_determinant(inertia) > 1e-12 * half_trace * half_trace * half_trace) {
    const md_matrix inverse = md_invert(inertia);
    md_apply(&inverse, momentum, omega);
    return;
  }
  for (int axis = 0; axis < 3; axis++)
    omega[axis] = half_trace > 0 ? momentum[axis] / half_trace : 0;
}

#endif
