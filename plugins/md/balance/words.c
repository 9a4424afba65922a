// The words of `balance` and `fix balance`, and the option `rank_speeds`.
#include "balance/balancer.h"
#include "script/syntax.h"

#include <math.h>
#include <string.h>

yoke_status md_read_rank_speeds(yoke_stage *stage, double *speeds) {
  const yoke_value *list = yoke_stage_option(stage, "rank_speeds");
  const int count = list ? yoke_value_count(list) : 0;
  for (int k = 0; k < count; k++) {
    const char *text = yoke_value_text(yoke_value_item(list, k));
    if (!md_syntax_is_number(text) || !(strtod(text, NULL) >= 1e-6 && strtod(text, NULL) <= 1e12))
      return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                             "%s: rank_speeds takes numbers from 1e-6 to 1e12, such as [1, 2.5]",
                             yoke_value_origin(list));
  }
  for (int rank = 0; speeds && rank < yoke_comm_size(yoke_stage_comm(stage)); rank++)
    speeds[rank] = count ? strtod(yoke_value_text(yoke_value_item(list, rank % count)), NULL) : 1;
  return YOKE_OK;
}

static yoke_status take_axis(md_balancer *balancer, const md_words *words, char letter, int *axis) {
  *axis = letter - 'x';
  if (*axis < 0 || *axis > 2)
    return md_refuse(words, "'%c' is none of the axes x, y and z", letter);
  if (balancer->request.moves[*axis]) return md_refuse(words, "%c is named twice", letter);
  if (*axis == 2 && balancer->simulation->model.box.planar)
    return md_refuse(words, "in two dimensions there are no cuts along z");
  balancer->request.moves[*axis] = true;
  return YOKE_OK;
}

static yoke_status take_cuts(md_balancer *balancer, md_words *words, char letter) {
  int axis = 0;
  YOKE_TRY(take_axis(balancer, words, letter, &axis));
  if (md_words_accept(words, "uniform")) return YOKE_OK;
  double *cuts = yoke_stage_allocate(words->stage, words->count, sizeof *cuts);
  if (!(balancer->request.cuts[axis] = cuts)) return YOKE_FAILED;
  for (int *count = &balancer->request.cut_counts[axis]; md_syntax_is_number(md_words_peek(words));
       ++*count) {
    YOKE_TRY(md_words_real(words, "a cut", &cuts[*count]));
    if (cuts[*count] <= (*count ? cuts[*count - 1] : 0) || cuts[*count] >= 1)
      return md_refuse(words, "the cuts along %c must rise, and lie between 0 and 1", letter);
  }
  return YOKE_OK;
}

// Histograms find the best cuts at once, so there is nothing to stop early.
static yoke_status take_shift(md_balancer *balancer, md_words *words) {
  const char *letters = NULL;
  YOKE_TRY(md_words_text(words, "the axes", &letters));
  for (; *letters; letters++) YOKE_TRY(take_axis(balancer, words, *letters, &(int){0}));
  YOKE_TRY(md_words_integer(words, "the number of iterations", 1, INT32_MAX, &(int64_t){0}));
  return md_words_real(words, "the imbalance to stop at", &(double){0});
}

static yoke_status take_style(md_balancer *balancer, md_words *words) {
  static const char *const styles[] = {"x", "y", "z", "shift", "rcb", NULL};
  enum { SHIFT = 3, RCB };
  const int first = balancer->self->style ? SHIFT : 0; // the fix takes no cuts
  int style = 0;
  YOKE_TRY(md_words_choice(words, "style", styles + first, &style));
  style += first;
  balancer->request.style = style == RCB ? MD_RCB : style == SHIFT ? MD_SHIFT : MD_GIVEN_CUTS;
  if (style == SHIFT) return take_shift(balancer, words);
  while (style < SHIFT) {
    YOKE_TRY(take_cuts(balancer, words, *styles[style]));
    style = 0;
    while (style < SHIFT && !md_words_accept(words, styles[style])) style++;
  }
  return YOKE_OK;
}

static yoke_status take_groups(md_balancer *balancer, md_words *words) {
  int64_t count = 0;
  YOKE_TRY(md_words_integer(words, "the number of groups", 1, MD_MAX_GROUPS, &count));
  while (count-- > 0) {
    uint32_t group = 0;
    double weight = 0;
    YOKE_TRY(md_take_group(balancer->self, words, &group));
    YOKE_TRY(md_words_positive(words, "the group's weight", &weight));
    balancer->request.groups.factors[__builtin_ctz(group)] *= weight;
  }
  return YOKE_OK;
}

static yoke_status take_variable(md_balancer *balancer, md_words *words) {
  if (balancer->request.variable)
    return md_refuse(words, "it takes one variable; multiply the weights in that");
  return md_take_variable(balancer->self, words, MD_PER_ATOM, &balancer->request.variable);
}

static yoke_status take_weight(md_balancer *balancer, md_words *words) {
  enum { GROUP, NEIGH, TIME, VAR };
  md_balance_request *request = &balancer->request;
  int kind = 0;
  if (md_words_accept(words, "store"))
    return md_refuse(words, "'weight store' is not supported, as there is no fix property/atom");
  YOKE_TRY(md_words_choice(words, "weight", MD_CHOICES("group", "neigh", "time", "var"), &kind));
  if (kind == GROUP) return take_groups(balancer, words);
  if (kind == VAR) return take_variable(balancer, words);
  return md_words_positive(words, "the factor",
                           kind == NEIGH ? &request->neighbour_factor : &request->time_factor);
}

static yoke_status take_keyword(md_balancer *balancer, md_words *words) {
  enum { WEIGHT, SORT, OUT };
  int keyword = 0;
  YOKE_TRY(md_words_choice(words, "keyword", MD_CHOICES("weight", "sort", "out"), &keyword));
  if (keyword == WEIGHT) return take_weight(balancer, words);
  if (keyword == SORT) return md_words_flag(words, "sort", &(bool){false}); // atoms always are
  const char *name = NULL;
  YOKE_TRY(md_words_text(words, "the file", &name));
  return md_open_output(balancer->self, name, false, &balancer->mesh_file);
}

yoke_status md_balancer_take_words(md_balancer *balancer, md_words *words) {
  for (int bit = 0; bit < MD_MAX_GROUPS; bit++) balancer->request.groups.factors[bit] = 1;
  YOKE_TRY(md_words_real(words, "the threshold", &balancer->request.threshold));
  YOKE_TRY(take_style(balancer, words));
  while (md_words_left(words)) YOKE_TRY(take_keyword(balancer, words));
  return YOKE_OK;
}
