// compute pair: the energy of the pair style, or of one sub-style of a hybrid.
#include "styles.h"

#include <ctype.h>
#include <stdio.h>

enum { EPAIR, EVDWL, ECOUL };

typedef struct pair_energy {
  char style[256];
  int64_t number;
  int part;
  uint32_t terms;
} pair_energy;

static yoke_status prepare(md_instance *self) {
  pair_energy *compute = self->state;
  return md_find_pair_style(self, compute->style, (int)compute->number, &compute->terms);
}

static yoke_status create(md_instance *self, md_words *words) {
  pair_energy *compute = self->state;
  const char *style = NULL;
  YOKE_TRY(md_words_text(words, "the pair style", &style));
  snprintf(compute->style, sizeof compute->style, "%s", style);
  if (md_words_left(words) && isdigit((unsigned char)*md_words_peek(words)))
    YOKE_TRY(md_words_integer(words, "the sub-style's number", 1, INT32_MAX, &compute->number));
  if (md_words_left(words))
    YOKE_TRY(
        md_words_choice(words, "energy", MD_CHOICES("epair", "evdwl", "ecoul"), &compute->part));
  self->results = (md_results){
      .has_scalar = true, .extensive_scalar = true, .unit = md_state_of(self)->units->energy};
  return prepare(self);
}

static yoke_status scalar(md_instance *self, double *value) {
  const pair_energy *compute = self->state;
  double all = 0, coulomb = 0;
  YOKE_TRY(md_pair_energy(self, compute->terms, &all, &coulomb));
  *value = compute->part == EPAIR ? all : compute->part == ECOUL ? coulomb : all - coulomb;
  return YOKE_OK;
}

const md_style compute_pair = {
    MD_STYLE_HEAD,    .kind = MD_COMPUTE, .name = "pair",  .state_size = sizeof(pair_energy),
    .create = create, .prepare = prepare, .scalar = scalar};
