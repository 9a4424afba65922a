// Raw hits, in any order: of generated particles, of a file's events, and of noise.
#ifndef STRAW_SIM_SOURCES_H
#define STRAW_SIM_SOURCES_H

#include "straw-sim/flight.h"
#include "straws/lookup.h"

#define SIM_FREE_SPACE 5.0F // cm around the tracker, from which a particle can curl back into it

typedef struct sim_outlet {
  sim_window window;
  sim_hit *hits;
  int64_t *tallies;
} sim_outlet;

YOKE_FUNCTION void emit(const sim_outlet *outlet, double time, int32_t tube, int32_t particle,
                        float radius) {
  if (time < outlet->window.opening || time >= outlet->window.end) return;
  const int64_t place = yoke_atomic_add_int64(&outlet->tallies[SIM_TALLY_RAW], 1);
  const sim_hit hit = {time, tube, particle, radius, 0};
  if (place < outlet->window.room) outlet->hits[place] = hit;
}

// One step of one particle.
typedef struct sim_tracer {
  sim_outlet outlet;
  sim_physics physics;
  const straw_detector *detector;
  const straw_isochrone *isochrones;
  yoke_random random;
  double collision_time;
  int32_t particle, charge;
  sim_state from, to;
  float path;
} sim_tracer;

// Positive while the particle nears the wire. For that, and for the distance in `apart`, the two
// are taken as straight lines.
YOKE_FUNCTION float approach(const straw_detector *detector, straw_tube tube, sim_state state,
                             float *apart) {
  const float x = tube.x + tube.slope_x * (state.z - detector->z_middle) - state.x;
  const float y = tube.y + tube.slope_y * (state.z - detector->z_middle) - state.y;
  const float drift_x = state.heading_x - tube.slope_x * state.heading_z;
  const float drift_y = state.heading_y - tube.slope_y * state.heading_z;
  const float twist = state.heading_x * tube.slope_y - state.heading_y * tube.slope_x;
  *apart = yoke_abs(x * drift_y - y * drift_x) /
           yoke_sqrt(drift_x * drift_x + drift_y * drift_y + twist * twist);
  return x * drift_x + y * drift_y;
}

// A tube fires in the step in which the particle is nearest to its wire.
YOKE_FUNCTION bool try_tube(sim_tracer *tracer, straw_tube tube, int32_t index) {
  const straw_detector *detector = tracer->detector;
  float radius;
  const float before = approach(detector, tube, tracer->from, &radius);
  const float after = approach(detector, tube, tracer->to, &radius);
  if (before < 0 || after >= 0) return false;
  const sim_state nearest = advance(tracer->physics, tracer->charge, tracer->from,
                                    tracer->path * before / (before - after));
  approach(detector, tube, nearest, &radius);
  if (!(radius < detector->tube_radius) || nearest.z < tube.z_low || nearest.z > tube.z_high ||
      nearest.time > SIM_LONGEST_FLIGHT)
    return false;
  const float error = straw_isochrone_at(&detector->drift, tracer->isochrones,
                                         straw_drift_time(&detector->drift, radius))
                          .error;
  radius = yoke_min(yoke_abs(radius + error * yoke_random_normal_float(&tracer->random)),
                    detector->tube_radius);
  emit(&tracer->outlet,
       tracer->collision_time + (double)(nearest.time + straw_drift_time(&detector->drift, radius)),
       index, tracer->particle, radius);
  return true;
}

// Tries the tubes within reach of the step's middle, and counts those that fire.
YOKE_FUNCTION int32_t try_sector(sim_tracer *tracer, const straw_sector_row *sector_rows,
                                 const straw_tube *tubes, int32_t sector) {
  const straw_detector *detector = tracer->detector;
  const float x = (tracer->from.x + tracer->to.x) / 2, y = (tracer->from.y + tracer->to.y) / 2;
  const float z = (tracer->from.z + tracer->to.z) / 2 - detector->z_middle;
  const float reach = 1.2F * (detector->tube_radius + tracer->path / 2); // and room for the slack
  int32_t fired = 0;
  for (int32_t k = 0; k < detector->row_count; k++) {
    const straw_sector_row row = sector_rows[k * detector->sector_count + sector];
    const float height = x * row.normal_x + y * row.normal_y - row.distance;
    if (!row.count || height > reach) continue;
    if (height < -reach) break;
    const float u = y * row.normal_x - x * row.normal_y - row.start - row.lean * z;
    const int32_t first = yoke_max((int32_t)yoke_ceil((u - reach) * row.inverse_step), 0);
    const int32_t last =
        yoke_min((int32_t)yoke_floor((u + reach) * row.inverse_step), row.count - 1);
    for (int32_t tube = row.first + first; tube <= row.first + last; tube++)
      fired += try_tube(tracer, tubes[tube], tube);
  }
  return fired;
}

YOKE_FUNCTION bool is_lost(const straw_detector *detector, sim_state state, float radius) {
  return !(state.momentum >= SIM_LEAST_MOMENTUM) || state.time > SIM_LONGEST_FLIGHT ||
         radius > detector->outer_radius + SIM_FREE_SPACE ||
         (state.heading_z > 0 ? state.z > detector->z_high : state.z < detector->z_low);
}

YOKE_FLAT(sim_trace, (sim_window, window), (sim_physics, physics), (straw_detector, detector),
          (const sim_collision *, collisions), (const straw_sector_row *, sector_rows),
          (const straw_tube *, tubes), (const straw_isochrone *, isochrones), (sim_hit *, hits),
          (int64_t *, tallies)) {
  const int32_t particle = (int32_t)yoke_item(0);
  const sim_birth birth = draw_birth(window, physics, particle);
  const sim_state start = state_at_birth(birth);
  sim_tracer tracer = {
      {window, hits, tallies},
      physics,
      &detector,
      isochrones,
      yoke_random_start(window.seed, window.first_particle + particle, SIM_DRAW_FLIGHT),
      collisions[collision_of(window, collisions, particle)].time,
      particle,
      birth.charge,
      start,
      start,
      0};
  int32_t fired = 0;
  for (float turned = 0; turned < SIM_TURN * physics.turns; tracer.from = tracer.to) {
    const float radius = yoke_sqrt(tracer.from.x * tracer.from.x + tracer.from.y * tracer.from.y);
    if (is_lost(&detector, tracer.from, radius)) break;
    const float clearance = detector.inner_radius - detector.pitch - radius;
    tracer.path = yoke_max(clearance, detector.pitch);
    turned += yoke_abs(turning_of(physics, birth.charge, tracer.from)) * tracer.path;
    // The last step's material acts at this one's end, so that each step starts as the last ended
    // and no tube falls between two.
    tracer.to = pass_material(
        physics, fired, advance(physics, birth.charge, tracer.from, tracer.path), &tracer.random);
    fired = 0;
    for (int32_t sector = 0; clearance < detector.pitch && sector < detector.sector_count; sector++)
      fired += try_sector(&tracer, sector_rows, tubes, sector);
  }
}

YOKE_FLAT(sim_mix, (sim_window, window), (straw_drift, drift), (const sim_collision *, collisions),
          (const sim_pattern *, patterns), (const sim_pattern_hit *, pattern_hits),
          (sim_hit *, hits), (int64_t *, tallies)) {
  const int32_t particle = (int32_t)yoke_item(0);
  const sim_collision collision = collisions[collision_of(window, collisions, particle)];
  const sim_pattern *pattern =
      &patterns[collision.first_pattern + particle - collision.first_particle];
  const sim_outlet outlet = {window, hits, tallies};
  for (int32_t k = 0; k < pattern->hit_count; k++) {
    const sim_pattern_hit hit = pattern_hits[pattern->first_hit + k];
    emit(&outlet, collision.time + (double)(hit.flight + straw_drift_time(&drift, hit.radius)),
         hit.tube, particle, hit.radius);
  }
}

// The whole stream is cut into cells of time, each with noise of its own.
YOKE_FLAT(sim_add_noise, (sim_window, window), (int64_t, first_cell), (double, cell_length),
          (int32_t, tube_count), (sim_hit *, hits), (int64_t *, tallies)) {
  const int64_t cell = first_cell + yoke_item(0);
  const sim_outlet outlet = {window, hits, tallies};
  yoke_random random = yoke_random_start(window.seed, cell, SIM_DRAW_NOISE);
  for (int32_t left = yoke_random_poisson(&random, SIM_NOISE_PER_CELL); left > 0; left--) {
    const double time = window.start + ((double)cell + yoke_random_double(&random)) * cell_length;
    emit(&outlet, time, (int32_t)yoke_random_below(&random, tube_count), -1, NAN);
  }
}

#endif
