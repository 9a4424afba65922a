// SETTLE: the exact solution for an isosceles triangle with equal masses at its base.
// Miyamoto and Kollman, J. Comput. Chem. 13, 952 (1992), whose names these are.
#ifndef MD_CONSTRAINT_SETTLE_H
#define MD_CONSTRAINT_SETTLE_H

#include "md-constraint/cluster.h"

YOKE_FUNCTION bool can_settle(const cluster *c) {
  return c->triangle && c->weights[0] == c->weights[1] && c->lengths2[0] == c->lengths2[1];
}

YOKE_FUNCTION double cosine_of(double sine) { return yoke_sqrt(1 - sine * sine); }

YOKE_FUNCTION vector turn_about_z(vector a, double sine, double cosine) {
  return vector_of(a.x * cosine - a.y * sine, a.x * sine + a.y * cosine, a.z);
}

// The pushes are not finite where there is no solution.
YOKE_FUNCTION void settle(const cluster *c, vector pushes[LINKS]) {
  // The shape at rest about its centre of mass: the apex at (0, ra), the base at (-+rc, -rb).
  const double share = c->centre_weight / (c->weights[0] + 2 * c->centre_weight);
  const double rc = yoke_sqrt(c->lengths2[2]) / 2, height = yoke_sqrt(c->lengths2[0] - rc * rc);
  const double ra = 2 * share * height, rb = height - ra;

  // Where the atoms would come to, in a frame with z across their present plane.
  const vector to_b = plus(c->spans[0], c->advances[0]), to_c = plus(c->spans[1], c->advances[1]);
  const vector apex = times(-share, plus(to_b, to_c));
  const vector z = unit(cross(c->spans[0], c->spans[1])), x = unit(cross(apex, z));
  const vector frame[3] = {x, cross(z, x), z};
  const vector b0 = project(frame, c->spans[0]), c0 = project(frame, c->spans[1]);
  const vector b1 = project(frame, plus(apex, to_b)), c1 = project(frame, plus(apex, to_c));

  // Pushes lie in that plane, so the heights above it fix two of the three rotations...
  const double sin_phi = dot(z, apex) / ra, cos_phi = cosine_of(sin_phi);
  const double sin_psi = (b1.z - c1.z) / (2 * rc * cos_phi), cos_psi = cosine_of(sin_psi);
  const vector b2 = {-rc * cos_psi, -rb * cos_phi - rc * sin_psi * sin_phi, b1.z};
  const vector c2 = {rc * cos_psi, -rb * cos_phi + rc * sin_psi * sin_phi, c1.z};

  // ...and they exert no torque, which fixes the third.
  const double alpha = b2.x * (b0.x - c0.x) + b0.y * b2.y + c0.y * c2.y;
  const double beta = b2.x * (c0.y - b0.y) + b0.x * b2.y + c0.x * c2.y;
  const double gamma = b0.x * b1.y - b1.x * b0.y + c0.x * c1.y - c1.x * c0.y;
  const double norm2 = alpha * alpha + beta * beta;
  const double sine = (alpha * gamma - beta * yoke_sqrt(norm2 - gamma * gamma)) / norm2;
  const double cosine = cosine_of(sine), mass = 1 / c->weights[0];
  pushes[0] = times(mass, combine(frame, minus(turn_about_z(b2, sine, cosine), b1)));
  pushes[1] = times(mass, combine(frame, minus(turn_about_z(c2, sine, cosine), c1)));
  pushes[2] = vector_of(0, 0, 0);
}

#endif
