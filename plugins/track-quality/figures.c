#include "figures.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

#define PRIMARY_REACH 0.1 // cm from the origin
enum { PATH_BYTES = 64 };

typedef struct axis {
  const char *name, *unit;
  double low, high;
} axis;

static axis curve_axis(const quality_figures *self, int curve) {
  const axis axes[QUALITY_CURVES] = {{"pt", "GeV/c", 0, self->max_pt},
                                     {"polar_angle", "degree", 0, 180},
                                     {"azimuth", "degree", -180, 180}};
  return axes[curve];
}

static const axis residual_axes[QUALITY_RESIDUALS] = {{"relative_pt", "1", -1, 1},
                                                      {"azimuth", "rad", -0.25, 0.25},
                                                      {"pz", "GeV/c", -1, 1},
                                                      {"time", "ns", -200, 200}};

// -1 below the axis, and `bins` above it.
static int bin_of(axis along, int bins, double value) {
  return (int)fmin(fmax(floor((value - along.low) / (along.high - along.low) * bins), -1), bins);
}

static double value_at(axis along, int bins, double bin) {
  return along.low + (along.high - along.low) * bin / bins;
}

static void add_residuals(quality_figures *self, const quality_particle *particle, double pt,
                          double azimuth) {
  const quality_track *track = &particle->best;
  const double residuals[QUALITY_RESIDUALS] = {
      track->pt / pt - 1, remainder(track->azimuth - azimuth, 2 * M_PI),
      track->pz - particle->momentum[2], track->time - particle->time};
  for (int k = 0; k < QUALITY_RESIDUALS; k++)
    if (!isnan(residuals[k]))
      self->residuals[k][1 + bin_of(residual_axes[k], QUALITY_RESIDUAL_BINS, residuals[k])]++;
  self->counts[QUALITY_CHARGED] += particle->charge != 0;
  self->counts[QUALITY_WRONG_CHARGE] += particle->charge * track->charge < 0;
}

void quality_figures_add(quality_figures *self, const quality_particle *particle) {
  const bool is_found = particle->best.shared > 0;
  self->counts[QUALITY_RECONSTRUCTIBLE]++;
  self->counts[QUALITY_FOUND] += is_found;
  self->counts[QUALITY_HALF_COMPLETE] += 2 * particle->best.shared > particle->hits;
  const double px = particle->momentum[0], py = particle->momentum[1];
  const double pt = hypot(px, py), azimuth = atan2(py, px);
  if (isnan(pt)) return;
  const double places[QUALITY_CURVES] = {pt, atan2(pt, particle->momentum[2]) * 180 / M_PI,
                                         azimuth * 180 / M_PI};
  for (int k = 0; k < QUALITY_CURVES; k++) {
    const int bin = bin_of(curve_axis(self, k), QUALITY_CURVE_BINS, places[k]);
    if (bin < 0 || bin == QUALITY_CURVE_BINS) continue;
    self->particles[k][bin]++;
    self->found[k][bin] += is_found;
  }
  const float *vertex = particle->vertex;
  if (is_found && hypotf(hypotf(vertex[0], vertex[1]), vertex[2]) < PRIMARY_REACH)
    add_residuals(self, particle, pt, azimuth);
}

static double percent(int64_t part, int64_t whole) {
  return whole ? 100.0 * (double)part / (double)whole : NAN;
}

static yoke_status store(yoke_stage *stage, const char *group, const char *name, const char *unit,
                         yoke_type type, const void *values, int count) {
  char path[2 * PATH_BYTES];
  (void)snprintf(path, sizeof path, "%s%s%s", group, *group ? "/" : "", name);
  return yoke_store_array(
      stage,
      YOKE_SPEC(yoke_dataset_spec, .path = path, .type = type, .unit = unit, .replicated = true),
      values, count);
}

static yoke_status store_curve(yoke_stage *stage, const quality_figures *self, int curve) {
  const axis along = curve_axis(self, curve);
  const int64_t *particles = self->particles[curve], *found = self->found[curve];
  double centres[QUALITY_CURVE_BINS], shares[QUALITY_CURVE_BINS], errors[QUALITY_CURVE_BINS];
  for (int k = 0; k < QUALITY_CURVE_BINS; k++) {
    centres[k] = value_at(along, QUALITY_CURVE_BINS, k + 0.5);
    shares[k] = percent(found[k], particles[k]);
    errors[k] = particles[k] ? sqrt(shares[k] * (100 - shares[k]) / (double)particles[k]) : NAN;
  }
  char group[PATH_BYTES];
  (void)snprintf(group, sizeof group, "by_%s", along.name);
  YOKE_TRY(store(stage, group, along.name, along.unit, YOKE_DOUBLE, centres, QUALITY_CURVE_BINS));
  YOKE_TRY(store(stage, group, "efficiency", "%", YOKE_DOUBLE, shares, QUALITY_CURVE_BINS));
  YOKE_TRY(store(stage, group, "efficiency_errors", "%", YOKE_DOUBLE, errors, QUALITY_CURVE_BINS));
  YOKE_TRY(store(stage, group, "reconstructible", NULL, YOKE_INT64, particles, QUALITY_CURVE_BINS));
  return yoke_store_plot(stage, group, "efficiency", along.name);
}

// Linear within a bin, and infinite outside the axis.
static double quantile(axis along, const int64_t *counts, int64_t total, double share) {
  double rest = share * (double)total;
  int bin = 0;
  while (bin <= QUALITY_RESIDUAL_BINS && rest > (double)counts[bin]) rest -= (double)counts[bin++];
  if (bin == 0) return total ? -INFINITY : NAN;
  if (bin > QUALITY_RESIDUAL_BINS) return INFINITY;
  return value_at(along, QUALITY_RESIDUAL_BINS, bin - 1 + rest / (double)counts[bin]);
}

static yoke_status report_residual(yoke_stage *stage, const quality_figures *self, int which,
                                   bool prints) {
  const axis along = residual_axes[which];
  const int64_t *counts = self->residuals[which];
  int64_t total = 0;
  for (int k = 0; k < QUALITY_RESIDUAL_BINS + 2; k++) total += counts[k];
  const double median = quantile(along, counts, total, 0.5);
  const double width =
      (quantile(along, counts, total, 0.84) - quantile(along, counts, total, 0.16)) / 2;
  if (prints && total)
    printf("residual of %-11s  median %10.3g  width %9.3g  %-5s  of %" PRId64 " primaries\n",
           along.name, median, width, *along.unit == '1' ? "" : along.unit, total);
  double centres[QUALITY_RESIDUAL_BINS];
  for (int k = 0; k < QUALITY_RESIDUAL_BINS; k++)
    centres[k] = value_at(along, QUALITY_RESIDUAL_BINS, k + 0.5);
  char group[PATH_BYTES];
  (void)snprintf(group, sizeof group, "residuals/%s", along.name);
  YOKE_TRY(
      store(stage, group, "residual", along.unit, YOKE_DOUBLE, centres, QUALITY_RESIDUAL_BINS));
  YOKE_TRY(store(stage, group, "count", NULL, YOKE_INT64, counts + 1, QUALITY_RESIDUAL_BINS));
  YOKE_TRY(yoke_attribute_numbers(stage, group, "median", YOKE_DOUBLE, &median, YOKE_AS_SCALAR));
  YOKE_TRY(yoke_attribute_numbers(stage, group, "width", YOKE_DOUBLE, &width, YOKE_AS_SCALAR));
  YOKE_TRY(yoke_attribute_numbers(stage, group, "total", YOKE_INT64, &total, YOKE_AS_SCALAR));
  return yoke_store_plot(stage, group, "count", "residual");
}

yoke_status quality_figures_report(yoke_stage *stage, const quality_figures *self) {
  static const struct {
    const char *name, *of;
    int part, whole;
  } shares[] = {
      {"efficiency", "reconstructible particles", QUALITY_FOUND, QUALITY_RECONSTRUCTIBLE},
      {"half_complete", "reconstructible particles", QUALITY_HALF_COMPLETE,
       QUALITY_RECONSTRUCTIBLE},
      {"ghosts", "tracks", QUALITY_GHOSTS, QUALITY_TRACKS},
      {"clones", "tracks", QUALITY_CLONES, QUALITY_TRACKS},
      {"wrong_charge", "found primaries of known charge", QUALITY_WRONG_CHARGE, QUALITY_CHARGED}};
  const bool prints = yoke_comm_rank(yoke_stage_comm(stage)) == 0;
  for (int k = 0; k < YOKE_COUNT(shares); k++) {
    const int64_t part = self->counts[shares[k].part], whole = self->counts[shares[k].whole];
    const double share = percent(part, whole);
    if (prints && whole)
      printf("%-13s %6.2f%%  %" PRId64 " of %" PRId64 " %s\n", shares[k].name, share, part, whole,
             shares[k].of);
    YOKE_TRY(store(stage, "", shares[k].name, "%", YOKE_DOUBLE, &share, 1));
    YOKE_TRY(
        yoke_attribute_numbers(stage, shares[k].name, "count", YOKE_INT64, &part, YOKE_AS_SCALAR));
    YOKE_TRY(
        yoke_attribute_numbers(stage, shares[k].name, "total", YOKE_INT64, &whole, YOKE_AS_SCALAR));
  }
  for (int k = 0; k < QUALITY_CURVES; k++) YOKE_TRY(store_curve(stage, self, k));
  for (int k = 0; k < QUALITY_RESIDUALS; k++) YOKE_TRY(report_residual(stage, self, k, prints));
  return YOKE_OK;
}
