// The words that choose the bonds and angles to hold.
#include "constraint.h"

#include <ctype.h>
#include <math.h>

static const double MASS_MARGIN = 0.1;

yoke_status make_type_flags(md_instance *self, type_flags *flags) {
  flags->atoms = yoke_stage_allocate(self->stage, 1 + md_state_of(self)->types, sizeof(bool));
  flags->bonds = yoke_stage_allocate(self->stage, 1 + term_types(self, MD_BOND), sizeof(bool));
  flags->angles = yoke_stage_allocate(self->stage, 1 + term_types(self, MD_ANGLE), sizeof(bool));
  return flags->atoms && flags->bonds && flags->angles ? YOKE_OK : YOKE_FAILED;
}

void free_type_flags(type_flags *flags) {
  free(flags->atoms);
  free(flags->bonds);
  free(flags->angles);
}

static bool value_follows(const md_words *words) {
  return md_words_left(words) && !isalpha((unsigned char)md_words_peek(words)[0]);
}

static yoke_status take_types(md_words *words, const char *what, int types, bool *flags) {
  if (!types) return md_refuse(words, "the system has no %ss", what);
  do {
    int64_t type = 0;
    YOKE_TRY(md_words_integer(words, what, 1, types, &type));
    flags[type] = true;
  } while (value_follows(words));
  return YOKE_OK;
}

static yoke_status take_masses(md_instance *self, md_words *words, bool *flags) {
  const md_state *state = md_state_of(self);
  do {
    double mass = 0;
    YOKE_TRY(md_words_positive(words, "a mass", &mass));
    for (int type = 1; type <= state->types; type++)
      flags[type] |= fabs(state->masses[type - 1] - mass) <= MASS_MARGIN;
  } while (value_follows(words));
  return YOKE_OK;
}

static yoke_status take_keyword(md_instance *self, md_words *words) {
  enum { BONDS, ANGLES, TYPES, MASSES, KBOND, MOL };
  constraints *fix = self->state;
  const type_flags *chosen = &fix->chosen;
  int keyword = 0;
  YOKE_TRY(md_words_choice(words, "constraint or keyword",
                           MD_CHOICES("b", "a", "t", "m", "kbond", "mol"), &keyword));
  switch (keyword) {
  case BONDS: return take_types(words, "bond type", term_types(self, MD_BOND), chosen->bonds);
  case ANGLES: return take_types(words, "angle type", term_types(self, MD_ANGLE), chosen->angles);
  case TYPES: return take_types(words, "atom type", md_state_of(self)->types, chosen->atoms);
  case MASSES: return take_masses(self, words, chosen->atoms);
  case KBOND: return md_words_positive(words, "kbond", &fix->stiffness);
  default:
    return md_refuse(words, "'mol' is not supported, as no fix adds molecules in a run; leave it "
                            "out, and define this fix once all molecules exist");
  }
}

yoke_status take_selection(md_instance *self, md_words *words) {
  YOKE_TRY(make_type_flags(self, &((constraints *)self->state)->chosen));
  do YOKE_TRY(take_keyword(self, words));
  while (md_words_left(words));
  return YOKE_OK;
}
