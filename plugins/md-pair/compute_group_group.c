// compute group/group: the pair energy between two groups, and the force on the first.
#include "styles.h"

typedef struct group_group {
  uint32_t other;
  bool counts_pairs;
  int molecules; // an md_molecule_rule
  double sums[MD_BETWEEN_COLUMNS];
} group_group;

static yoke_status take_keyword(group_group *compute, md_words *words) {
  enum { PAIR, KSPACE, BOUNDARY, MOLECULE };
  static const char *const keywords[] = {"pair", "kspace", "boundary", "molecule", NULL};
  int keyword = 0;
  bool flag = false;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  if (keyword == MOLECULE)
    return md_words_choice(words, "molecule", MD_CHOICES("off", "inter", "intra"),
                           &compute->molecules);
  YOKE_TRY(md_words_flag(words, keywords[keyword], &flag));
  if (keyword == PAIR) compute->counts_pairs = flag;
  if (keyword != KSPACE || !flag) return YOKE_OK;
  return md_refuse(words, "'kspace yes' is not supported; only pairs within the cutoff count");
}

static yoke_status create(md_instance *self, md_words *words) {
  group_group *compute = self->state;
  compute->counts_pairs = true;
  YOKE_TRY(md_take_group(self, words, &compute->other));
  while (md_words_left(words)) YOKE_TRY(take_keyword(compute, words));
  const md_units *units = md_state_of(self)->units;
  self->results = (md_results){.has_scalar = true,
                               .has_table = true,
                               .rows = 3,
                               .extensive_scalar = true,
                               .extensive_table = true,
                               .unit = units->energy};
  self->table_unit = units->force;
  return YOKE_OK;
}

static yoke_status sum(md_instance *self) {
  group_group *compute = self->state;
  if (!compute->counts_pairs) return YOKE_OK;
  return md_sum_between(self, self->group, compute->other, compute->molecules, compute->sums);
}

static yoke_status prepare(md_instance *self) { return self->rehearsal ? sum(self) : YOKE_OK; }

static yoke_status scalar(md_instance *self, double *value) {
  YOKE_TRY(sum(self));
  *value = ((const group_group *)self->state)->sums[MD_BETWEEN_ENERGY];
  return YOKE_OK;
}

static yoke_status table(md_instance *self, const double **values) {
  *values = ((const group_group *)self->state)->sums;
  return sum(self);
}

const md_style compute_group_group = {
    MD_STYLE_HEAD,    .kind = MD_COMPUTE, .name = "group/group", .state_size = sizeof(group_group),
    .create = create, .prepare = prepare, .scalar = scalar,      .table = table};
