#include "deform.h"
#include "shape.h"

#include <math.h>

yoke_status take_path(md_instance *self, md_words *words, int component, path *taken) {
#define TILT_STYLES "final", "delta", "vel", "erate", "trate", "wiggle", "variable"
  const bool tilt = component >= XY;
  int style = 0;
  YOKE_TRY(md_words_choice(
      words, "style", tilt ? MD_CHOICES(TILT_STYLES) : MD_CHOICES(TILT_STYLES, "scale", "volume"),
      &style));
  *taken = (path){.style = style};
  switch (taken->style) {
  case PATH_VOLUME: return YOKE_OK;
  case PATH_VARIABLE:
    YOKE_TRY(md_take_value(self, words, "the change", MD_SCALAR, &taken->change));
    return md_take_value(self, words, "its rate", MD_SCALAR, &taken->rate);
  case PATH_SCALE: return md_words_positive(words, "the factor", taken->numbers);
  case PATH_WIGGLE:
    YOKE_TRY(md_words_real(words, "the amplitude", taken->numbers));
    return md_words_positive(words, "the period", &taken->numbers[1]);
  case PATH_FINAL:
  case PATH_DELTA:
    YOKE_TRY(md_words_real(words, tilt ? "the tilt" : "the low bound", taken->numbers));
    return tilt ? YOKE_OK : md_words_real(words, "the high bound", &taken->numbers[1]);
  default: return md_words_real(words, "the rate", taken->numbers);
  }
}

void scale_path(path *scaled, double spacing) {
  const bool bounds = scaled->style == PATH_FINAL || scaled->style == PATH_DELTA;
  if (bounds || scaled->style == PATH_VEL || scaled->style == PATH_WIGGLE)
    scaled->numbers[0] *= spacing;
  if (bounds) scaled->numbers[1] *= spacing;
}

// How far a length or tilt has grown, and how far the low bound of a length has moved.
typedef struct growth {
  double size, low;
} growth;

static growth centred(double size) { return (growth){size, -0.5 * size}; }

// Over the whole run, for a path that is linear in time; else none.
static growth whole_growth(const deformation *fix, int k, double duration) {
  const double *numbers = fix->paths[k].numbers;
  const upper_matrix from = shape_of(&fix->from);
  const double size = k < XY ? numbers[1] - numbers[0] : numbers[0];
  switch (fix->paths[k].style) {
  case PATH_FINAL: return (growth){size - from.at[k], numbers[0] - fix->from.low[row_of(k)]};
  case PATH_DELTA: return (growth){size, numbers[0]};
  case PATH_SCALE: return centred((numbers[0] - 1) * from.at[k]);
  case PATH_VEL: return centred(numbers[0] * duration);
  case PATH_ERATE: return centred(numbers[0] * duration * from.at[column_of(k)]);
  default: return centred(0);
  }
}

static void set_rate(deformation *fix, int k, growth rate) {
  fix->rates.gradient.at[k] = rate.size;
  if (k < XY) fix->rates.uniform[k] = rate.low;
}

static double duration_of(const md_state *state) {
  return (double)(state->stop - state->start) * state->timestep;
}

void start_paths(deformation *fix, const md_state *state) {
  const double duration = duration_of(state);
  fix->rates = (flow){0};
  for (int k = 0; k < COMPONENTS && duration > 0; k++) {
    if (!fix->driven[k]) continue;
    const growth whole = whole_growth(fix, k, duration);
    set_rate(fix, k, (growth){whole.size / duration, whole.low / duration});
  }
}

static yoke_status grow(deformation *fix, const md_state *state, int k, growth *grown) {
  const path *along = &fix->paths[k];
  const double time = (double)(state->step - state->start) * state->timestep;
  double size = 0, rate = 0;
  if (along->style == PATH_TRATE) {
    size = shape_of(&fix->from).at[k] * expm1(along->numbers[0] * time);
    rate = along->numbers[0] * shape_of(state->box).at[k];
  } else if (along->style == PATH_WIGGLE) {
    const double frequency = 2 * M_PI / along->numbers[1];
    size = along->numbers[0] * sin(frequency * time);
    rate = along->numbers[0] * frequency * cos(frequency * time);
  } else if (along->style == PATH_VARIABLE) {
    YOKE_TRY(md_value_scalar(along->change, &size));
    YOKE_TRY(md_value_scalar(along->rate, &rate));
  } else {
    const growth whole = whole_growth(fix, k, duration_of(state));
    *grown = (growth){md_ramp(state) * whole.size, md_ramp(state) * whole.low};
    return YOKE_OK;
  }
  *grown = centred(size);
  set_rate(fix, k, centred(rate));
  return YOKE_OK;
}

static void set_length(const md_box *from, int axis, growth grown, md_box *box) {
  box->low[axis] = from->low[axis] + grown.low;
  box->high[axis] = from->high[axis] + grown.low + grown.size;
}

static bool keeps_volume(const deformation *fix, int axis) {
  return fix->driven[axis] && fix->paths[axis].style == PATH_VOLUME;
}

// The axes that keep the volume share the change that the other driven ones call for.
static void keep_volume(deformation *fix, const md_state *state, md_box *box) {
  double factor = 1;
  int keepers = 0;
  for (int axis = 0; axis < 3; axis++) {
    keepers += keeps_volume(fix, axis);
    if (fix->driven[axis] && !keeps_volume(fix, axis))
      factor *= md_box_length(&fix->from, axis) / md_box_length(box, axis);
  }
  if (keepers == 2) factor = sqrt(factor);
  for (int axis = 0; axis < 3; axis++) {
    if (!keeps_volume(fix, axis)) continue;
    set_length(&fix->from, axis, centred((factor - 1) * md_box_length(&fix->from, axis)), box);
    const double ratio = md_box_length(box, axis) / md_box_length(state->box, axis);
    set_rate(fix, axis, centred((ratio - 1) / state->timestep));
  }
}

yoke_status follow_paths(deformation *fix, const md_state *state, md_box *box) {
  *box = *state->box;
  const upper_matrix before = shape_of(box);
  upper_matrix shape = before;
  growth grown;
  for (int axis = 0; axis < 3; axis++) {
    if (!fix->driven[axis] || keeps_volume(fix, axis)) continue;
    YOKE_TRY(grow(fix, state, axis, &grown));
    set_length(&fix->from, axis, grown, box);
  }
  keep_volume(fix, state, box);
  for (int tilt = XY; tilt < COMPONENTS; tilt++) {
    if (!fix->driven[tilt]) continue;
    YOKE_TRY(grow(fix, state, tilt, &grown));
    // Earlier flips have taken whole edges off the path.
    const double target = shape_of(&fix->from).at[tilt] + grown.size;
    const double edge = md_box_length(box, row_of(tilt));
    const double flips = round(before.at[tilt] / before.at[row_of(tilt)] - target / edge);
    shape.at[tilt] = target + flips * edge;
  }
  set_tilts(box, &shape);
  return YOKE_OK;
}
