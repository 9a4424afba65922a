// pair_style zero: no forces, but neighbour lists that reach to the cutoff.
#include "styles.h"

typedef struct zero {
  bool skips_coefficients; // as those that a data file has for another style
} zero;

static yoke_status create(md_instance *self, md_words *words) {
  zero *style = self->state;
  while (md_words_left(words)) {
    int keyword = 0;
    YOKE_TRY(md_words_choice(words, "keyword", MD_CHOICES("nocoeff", "full"), &keyword));
    style->skips_coefficients |= keyword == 0;
  }
  return YOKE_OK;
}

static yoke_status take(md_instance *self, md_words *words, md_pair_values *pair) {
  const zero *style = self->state;
  if (style->skips_coefficients) words->next = words->count;
  return md_words_left(words) ? md_words_real(words, "the cutoff", &pair->cutoff) : YOKE_OK;
}

static const md_pair_form form = {
    .struct_size = sizeof form,
    .name = "zero",
    .file = "md-pair/zero.h",
    .ignores_shift = true,
    .take = take,
};

const md_style pair_zero = {PAIR_STYLE("zero"), .state_size = sizeof(zero), .create = create,
                            .pair = &form};
