// The passes of a global fit over its points. Every sum has a fixed order, so the bits repeat.
#include <yoke/kernel.h>
#include <yoke/team.h>

#include "fit/loss.h"
#include "fit/pass_models.h"
#include "fit/pass_shared.h"

// The most that any model needs. A model with fewer parameters has slopes of zero for the rest.
#ifndef FIT_WIDTH
#define FIT_WIDTH 1
#define FIT_PREPARED 1
#define FIT_TABLE_SIZE 0
#define FIT_POINT_WIDTH 3
#define FIT_WIDE 0
#endif

#define FOR_CHUNK_POINTS(i, chunk)                                                                 \
  for (int64_t i = (chunk).first + yoke_member(); (i) < (chunk).end; (i) += yoke_team_size())

// A set's model, ready for its points.
typedef struct model {
  int32_t index;
  const double *prepared, *tables;
} model;

YOKE_FUNCTION model model_of(fit_chunk chunk, const double *prepared, const double *tables) {
  const model ready = {chunk.model, prepared + (int64_t)chunk.set * FIT_PREPARED,
                       tables + (int64_t)chunk.set * FIT_TABLE_SIZE};
  return ready;
}

// The first model is the default, so a fit with only one has no branch.
YOKE_FUNCTION double value_at(model m, const double *point) {
#define VALUE(k)                                                                                   \
  case k: return fit_model_##k##_value(point + FIT_FIRST_VARIABLE, m.prepared, m.tables);
  switch (m.index) {
  default: FIT_EACH_MODEL(VALUE)
  }
}

YOKE_FUNCTION double slopes_at(model m, const double *point, double slopes[FIT_WIDTH]) {
#define SLOPES(k)                                                                                  \
  case k: return fit_model_##k##_slopes(point + FIT_FIRST_VARIABLE, m.prepared, m.tables, slopes);
  for (int a = 0; a < FIT_WIDTH; a++) slopes[a] = 0;
  switch (m.index) {
  default: FIT_EACH_MODEL(SLOPES)
  }
}

YOKE_FUNCTION fit_loss loss_at(double value, const double *point) {
  const double weight = point[FIT_WEIGHT];
  fit_loss loss = fit_loss_at(value, point[FIT_Y], weight);
  if (FIT_POISSON) loss.sum *= weight, loss.pull *= weight, loss.stiffness *= weight;
  return loss;
}

// A team for each set.
YOKE_TEAM(prepare_sets, (const fit_set_chunks *, sets), (const double *, values),
          (double *, prepared), (double *, tables)) {
  const int64_t set = yoke_team(0);
  double *own = prepared + set * FIT_PREPARED;
#define PREPARE(k)                                                                                 \
  if (sets[set].model == (k)) {                                                                    \
    if (yoke_member() == 0) fit_model_##k##_prepare(values + set * FIT_WIDTH, own);                \
    yoke_barrier();                                                                                \
    fit_model_##k##_tabulate(own, tables + set * FIT_TABLE_SIZE);                                  \
  }
  FIT_EACH_MODEL(PREPARE)
}

YOKE_TEAM(sum_objective, (const fit_chunk *, chunks), (const double *, points),
          (const double *, prepared), (const double *, tables), (double *, partials)) {
  const fit_chunk chunk = chunks[yoke_team(0)];
  const model m = model_of(chunk, prepared, tables);
  double sum = 0;
  FOR_CHUNK_POINTS (i, chunk) {
    const double *point = points + i * FIT_POINT_WIDTH;
    const double loss = loss_at(value_at(m, point), point).sum;
    if (point[FIT_WEIGHT] != 0) sum += loss;
  }
  sum = yoke_team_sum(sum);
  if (yoke_member() == 0) partials[yoke_team(0)] = sum;
}

#if FIT_WIDE

// Rows whose matrix product with themselves holds the normal matrix and, last, the gradient.
YOKE_FLAT(fill_jacobian, (fit_chunk, block), (const double *, points), (const double *, prepared),
          (const double *, tables), (double *, jacobian)) {
  const double *point = points + (block.first + yoke_item(0)) * FIT_POINT_WIDTH;
  double *row = jacobian + yoke_item(0) * (FIT_WIDTH + 1);
  const double value = slopes_at(model_of(block, prepared, tables), point, row);
  const fit_loss loss = loss_at(value, point);
  const bool counts = point[FIT_WEIGHT] != 0;
  // An empty bin with a model of 0 has no stiffness, but it does pull.
  const double root = yoke_sqrt(loss.stiffness == 0 ? FIT_TINY : loss.stiffness);
  for (int a = 0; a < FIT_WIDTH; a++) row[a] = counts ? root * row[a] : 0;
  row[FIT_WIDTH] = counts ? loss.pull / root : 0;
}

#else

YOKE_TEAM(sum_all, (const fit_chunk *, chunks), (const double *, points),
          (const double *, prepared), (const double *, tables), (double *, partials)) {
  const fit_chunk chunk = chunks[yoke_team(0)];
  const model m = model_of(chunk, prepared, tables);
  double sums[FIT_SUM_COUNT(FIT_WIDTH)] = {0};
  FOR_CHUNK_POINTS (i, chunk) {
    const double *point = points + i * FIT_POINT_WIDTH;
    double slopes[FIT_WIDTH];
    const fit_loss loss = loss_at(slopes_at(m, point, slopes), point);
    if (point[FIT_WEIGHT] == 0) continue;
    sums[0] += loss.sum;
    YOKE_UNROLL
    for (int a = 0; a < FIT_WIDTH; a++) {
      double *row = sums + FIT_SUM_COUNT(a);
      const double stiff = loss.stiffness * slopes[a];
      row[0] += loss.pull * slopes[a];
      YOKE_UNROLL
      for (int b = 0; b < FIT_WIDTH; b++)
        if (b <= a) row[1 + b] += stiff * slopes[b];
    }
  }
  YOKE_UNROLL
  for (int k = 0; k < FIT_SUM_COUNT(FIT_WIDTH); k++) {
    const double sum = yoke_team_sum(sums[k]);
    if (yoke_member() == 0) partials[yoke_team(0) * FIT_SUM_COUNT(FIT_WIDTH) + k] = sum;
  }
}

#endif

// A team for each sum of each set.
YOKE_TEAM(combine_chunks, (int32_t, count), (const fit_set_chunks *, sets),
          (const double *, partials), (double *, sums)) {
  const fit_set_chunks set = sets[yoke_team(0) / count];
  const int64_t k = yoke_team(0) % count;
  double sum = 0;
  for (int64_t chunk = set.first + yoke_member(); chunk < set.end; chunk += yoke_team_size())
    sum += partials[chunk * count + k];
  sum = yoke_team_sum(sum);
  if (yoke_member() == 0) sums[yoke_team(0)] = sum;
}

YOKE_TEAM(draw_curve, (const fit_chunk *, chunks), (const double *, points),
          (const double *, prepared), (const double *, tables), (double *, curve),
          (double *, residuals)) {
  const fit_chunk chunk = chunks[yoke_team(0)];
  const model m = model_of(chunk, prepared, tables);
  FOR_CHUNK_POINTS (i, chunk) {
    const double *point = points + i * FIT_POINT_WIDTH;
    const double value = point[FIT_WEIGHT] != 0 ? value_at(m, point) : NAN;
    // Rounding can leave a deviance just below zero.
    const double size = yoke_sqrt(yoke_abs(loss_at(value, point).sum));
    curve[i] = value;
    residuals[i] = point[FIT_Y] >= value ? size : point[FIT_Y] < value ? -size : NAN;
  }
}
