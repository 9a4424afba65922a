// pair_style lj/charmm/coul/charmm INNER OUTER [INNER OUTER] and lj/charmm/coul/long INNER OUTER
// [CUTOFF]: Lennard-Jones that fades between two cutoffs, with second parameters for 1-4 pairs.
#include "md-pair/charmm_shared.h"
#include "styles.h"

enum { EPSILON, SIGMA, EPSILON_14, SIGMA_14 };

static const md_pair_parameter parameters[] = {{"epsilon", MD_MIXED_ENERGY},
                                               {"sigma", MD_MIXED_DISTANCE},
                                               {"epsilon14", MD_MIXED_ENERGY},
                                               {"sigma14", MD_MIXED_DISTANCE},
                                               {0}};

typedef struct fade {
  double outer, table[CHARMM_NUMBERS];
} fade;

typedef struct charmm {
  fade lj, coulomb;
} charmm;

static yoke_status take_fade(md_words *words, fade *made) {
  double inner = 0;
  YOKE_TRY(md_words_real(words, "the inner cutoff", &inner));
  YOKE_TRY(md_words_real(words, "the outer cutoff", &made->outer));
  if (inner < 0 || inner >= made->outer)
    return md_refuse(words, "the inner cutoff must be from 0 to below the outer one");
  made->table[CHARMM_INNER2] = inner * inner;
  made->table[CHARMM_RATE] = 1 / (made->outer * made->outer - inner * inner);
  return YOKE_OK;
}

static yoke_status create(md_instance *self, md_words *words) {
  charmm *style = self->state;
  YOKE_TRY(take_fade(words, &style->lj));
  style->coulomb = style->lj;
  if (!md_words_left(words)) return YOKE_OK;
  if (self->style->pair->coulomb->is_long_range)
    return md_words_positive(words, "the Coulomb cutoff", &style->coulomb.outer);
  return take_fade(words, &style->coulomb);
}

static void cutoffs(const md_instance *self, double *cutoff, double *coulomb_cutoff) {
  const charmm *style = self->state;
  *cutoff = style->lj.outer;
  *coulomb_cutoff = style->coulomb.outer;
}

static yoke_status take(md_instance *self, md_words *words, md_pair_values *pair) {
  (void)self;
  double *p = pair->parameters;
  for (int k = EPSILON; k <= SIGMA; k++) YOKE_TRY(md_words_real(words, parameters[k].name, &p[k]));
  p[EPSILON_14] = p[EPSILON], p[SIGMA_14] = p[SIGMA];
  if (!md_words_left(words)) return YOKE_OK;
  for (int k = EPSILON_14; k <= SIGMA_14; k++)
    YOKE_TRY(md_words_real(words, parameters[k].name, &p[k]));
  return YOKE_OK;
}

static const double *lj_table(const md_instance *self, int64_t *count) {
  *count = CHARMM_NUMBERS;
  return ((const charmm *)self->state)->lj.table;
}

static const double *coulomb_table(const md_instance *self, int64_t *count) {
  *count = CHARMM_NUMBERS;
  return ((const charmm *)self->state)->coulomb.table;
}

static const md_coulomb_form coul_charmm = {.struct_size = sizeof coul_charmm,
                                            .name = "coul_charmm",
                                            .file = "md-pair/charmm.h",
                                            .table = coulomb_table};

#define LJ_CHARMM(coulomb_part)                                                                    \
  .state_size = sizeof(charmm), .create = create,                                                  \
  PAIR_FORM(.name = "lj_charmm", .file = "md-pair/charmm.h", .parameters = parameters,             \
            .coefficient_count = 2, .derive = lj_derive, .ignores_shift = true,                    \
            .has_own_cutoffs = true, .take = take, .table = lj_table, .cutoffs = cutoffs,          \
            .mixes_arithmetically = true, .coulomb = (coulomb_part))

const md_style pair_lj_charmm_coul_charmm = {PAIR_STYLE("lj/charmm/coul/charmm"),
                                             LJ_CHARMM(&coul_charmm)};
const md_style pair_lj_charmm_coul_long = {PAIR_STYLE("lj/charmm/coul/long"),
                                           LJ_CHARMM(&coul_long)};
