#include "reference.h"

#include <math.h>

static double square(double x) { return x * x; }
static double gauss(double x) { return exp(-x * x / 2); }
static double angle(const double *p, double t) { return p[0] * M_PI / 180 + 2 * M_PI * p[1] * t; }
static double dip(double u, double v) { return (1 + 2 * (1 - u) * exp(-v)) / 3; }
static double theta(double rate, double t) {
  return (exp(-rate * t) - 1 + rate * t) / square(rate);
}

// The mean of cos(angle + x t) over two half Gaussians in x, by Simpson's rule.
static double skewed(const double *p, double t) {
  enum { STEPS = 20000 };
  double sum = 0;
  for (int i = 0; i <= STEPS; i++) {
    const double x = 9.0 * i / STEPS, weight = i == 0 ? 1 : 2 + 2 * (i % 2);
    sum += weight * gauss(x) *
           (p[2] * cos(angle(p, t) - p[2] * x * t) + p[3] * cos(angle(p, t) + p[3] * x * t));
  }
  return sum * 3 / STEPS / sqrt(M_PI / 2) / (p[2] + p[3]);
}

static double glass(const double *p, double t) {
  const double w = 4 * square(p[0]) * (1 - p[2]) * t / p[1], u = p[2] * square(p[0] * t);
  return exp(-sqrt(w)) / 3 + 2 * (1 - u / sqrt(w + u)) * exp(-sqrt(w + u)) / 3;
}

static double magnet(const double *p, double t, double rate, double envelope) {
  const double omega = 2 * M_PI * p[1];
  return p[0] * (cos(omega * t) - rate / omega * sin(omega * t)) * envelope +
         (1 - p[0]) * exp(-pow(p[3] * t, p[4]));
}

static double two_parts(const double *p, double t, double wave) {
  return p[0] * wave * exp(-p[3] * t) + (1 - p[0]) * exp(-p[4] * t);
}

static double spread(double u, double r) {
  return exp(-u / 2 / (1 + r * r * u)) / sqrt(1 + r * r * u);
}

double reference_closed_form(rig_line line, double t) {
  const double *p = line.arguments, x = p[0] * t, d = 1 + square(p[1] * x);
#define FORM(title, value)                                                                         \
  if (strcmp(line.name, title) == 0) return value
  FORM("a", p[0]);
  FORM("se", exp(-x));
  FORM("ge", exp(-pow(x, p[1])));
  FORM("sg", gauss(x));
  FORM("stg", dip(x * x, x * x / 2));
  FORM("sekt", dip(x, x));
  FORM("lgkt", dip(x + square(p[1] * t), x + square(p[1] * t) / 2));
  FORM("skt", dip(pow(x, p[1]), pow(x, p[1]) / p[1]));
  FORM("spg", glass(p, t));
  FORM("rahf",
       (1 - x / 2) * exp(-x / 2) / 6 + (1 - x / 4) * exp(-(x + 2.44949 * p[1] * t) / 4) / 3);
  FORM("ab", exp(-square(p[0]) * theta(p[1], t)));
  FORM("tf", cos(angle(p, t)));
  FORM("b", j0(angle(p, t)));
  FORM("if", two_parts(p, t, cos(angle(p + 1, t))));
  FORM("ib", two_parts(p, t, j0(angle(p + 1, t))));
  FORM("ifgk", magnet(p, t, square(p[2]) * t, gauss(p[2] * t)));
  FORM("ifll", magnet(p, t, p[3], exp(-p[2] * t)));
  FORM("*ifll", magnet(p, t, p[2], exp(-p[2] * t)));
  FORM("skg", skewed(p, t));
  FORM("snkzf", (1 + 2 * pow(d, -1.5) * (1 - x * x / d) * exp(-x * x / 2 / d)) / 3);
  FORM("snktf", cos(angle(p, t)) * spread(square(p[2] * t), p[3]));
  FORM("dnkzf", spread(4 * square(p[0]) * theta(p[2], t), p[1]));
  FORM("dnktf", cos(angle(p, t)) * spread(2 * square(p[2]) * theta(p[4], t), p[3]));
  FORM("mmsetf", p[0] * exp(-t / p[1]) * (1 + p[2] * exp(-p[3] * t) * cos(angle(p + 4, t))));
  FORM("p", p[1] + p[2] * (t - p[0]));
  return NAN;
}

typedef struct fields {
  bool is_gauss;
  double nu, omega, width, hopping;
} fields;

static fields fields_of(rig_line line) {
  const double *p = line.arguments;
  return (fields){strchr(line.name, 'g') != NULL, p[0], 2 * M_PI * p[0], p[1], p[2]};
}

static double sinc(double x) { return x == 0 ? 1 : sin(x) / x; }

static double integrand(fields f, double t) {
  const double ratio = f.width / f.omega;
  if (f.is_gauss) return 2 * f.width * pow(ratio, 3) * gauss(f.width * t) * sin(f.omega * t);
  return -f.width * (1 + square(ratio)) * sinc(f.omega * t) * exp(-f.width * t);
}

static double elementary_part(fields f, double t) {
  const double ratio = f.width / f.omega, x = f.omega * t, decay = exp(-f.width * t);
  if (f.is_gauss) return 1 - 2 * square(ratio) * (1 - gauss(f.width * t) * cos(x));
  const double first = x == 0 ? 0 : (sinc(x) - cos(x)) / x;
  return 1 - ratio * first * decay - square(ratio) * (sinc(x) * decay - 1);
}

static double step_of(fields f) {
  if (f.width <= f.omega) return fmin(0.001, 1 / (20 * f.nu));
  if (f.width > 10) return 1 / (3000 * f.width);
  return f.width > 10 * f.omega ? 0.00005 : 0.001;
}

// The times must rise.
void reference_static(rig_line line, const double *times, int count, double *values) {
  const fields f = fields_of(line);
  const double h = step_of(f);
  double before = 0, after = 0;
  bool has_ended = false;
  for (int k = 0, steps = 0; k < count; k++) {
    for (; !has_ended && steps * h <= times[k]; steps++) {
      before = after;
      after += h / 2 * (integrand(f, steps * h) + integrand(f, (steps + 1) * h));
      has_ended = steps >= (f.is_gauss ? 1 : 2) && fabs(fabs(after) - fabs(before)) <= 1e-10;
    }
    values[k] =
        elementary_part(f, times[k]) + after - (after - before) * fmax(steps - times[k] / h, 0);
  }
}

// From the static function at multiples of h to the dynamic one, by the trapezoid rule.
static double *collide(double *p, int count, double hops) {
  double *g = test_calloc(count, sizeof *g);
  for (int i = 0; i < count; i++) p[i] *= exp(-hops * i);
  g[0] = 1;
  for (int i = 1; i < count; i++) {
    double sum = p[i] / 2;
    for (int j = 1; j < i; j++) sum += p[i - j] * g[j];
    g[i] = (p[i] + hops * sum) / (1 - hops / 2);
  }
  return g;
}

void reference_coarse(rig_line line, const double times[RIG_TIMES], double values[RIG_TIMES]) {
  const fields f = fields_of(line);
  const int count = (int)fmax(fmax(320 * f.nu, 500 * f.width / (f.is_gauss ? sqrt(3) : 2)), 300);
  const double h = 20.0 / count;
  double *p = test_calloc(count, sizeof *p), *nodes = test_calloc(count, sizeof *nodes);
  for (int i = 0; i < count; i++) nodes[i] = i * h;
  reference_static(line, nodes, count, p);
  double *g = collide(p, count, f.hopping * h);
  for (int k = 0; k < RIG_TIMES; k++) {
    const int i = (int)(times[k] / h);
    values[k] = i >= count - 1 ? g[count - 1] : g[i] + (times[k] / h - i) * (g[i + 1] - g[i]);
  }
  test_free(g);
  test_free(nodes);
  test_free(p);
}

static void add_solution(fields f, double h, double weight, const double *times, double *values) {
  const int count = (int)lround(times[RIG_TIMES - 1] / h) + 1;
  double *p = test_calloc(count, sizeof *p), integral = 0;
  for (int i = 0; i < count; i++) {
    p[i] = elementary_part(f, i * h) + integral;
    integral += h / 2 * (integrand(f, i * h) + integrand(f, (i + 1) * h));
  }
  double *g = collide(p, count, f.hopping * h);
  for (int k = 0; k < RIG_TIMES; k++) values[k] += weight * g[lround(times[k] / h)];
  test_free(g);
  test_free(p);
}

void reference_collisions(rig_line line, double step, const double times[RIG_TIMES],
                          double values[RIG_TIMES]) {
  const double weights[] = {1. / 45, -20. / 45, 64. / 45};
  memset(values, 0, RIG_TIMES * sizeof *values);
  for (int i = 0; i < YOKE_COUNT(weights); i++)
    add_solution(fields_of(line), step / (1 << i), weights[i], times, values);
}
