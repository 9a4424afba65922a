#include "sources.h"

typedef struct term {
  const char *name;
  int sources;
  bool kinetic;
} term;

// An energy has those from "pair" on.
enum { FIRST_OF_ENERGY = 2 };
static const term TERMS[] = {{"ke", 0, true},
                             {"virial", MD_FROM_ALL, false},
                             {"pair", MD_FROM_PAIRS, false},
                             {"fix", MD_FROM_FIXES, false},
                             {"bond", MD_FROM_BONDS, false},
                             {"angle", MD_FROM_ANGLES, false},
                             {"dihedral", MD_FROM_DIHEDRALS, false},
                             {"improper", MD_FROM_IMPROPERS, false},
                             {"kspace", MD_FROM_KSPACE, false},
                             {0}};

yoke_status take_sources(const md_instance *self, md_words *words, int *sources, bool *kinetic) {
  if (self->group != GROUP_ALL)
    return md_refuse(words, "the group of compute %s must be all", self->style->name);
  const term *terms = kinetic ? TERMS : TERMS + FIRST_OF_ENERGY;
  *sources = md_words_left(words) ? 0 : MD_FROM_ALL;
  if (kinetic) *kinetic = !md_words_left(words);
  while (md_words_left(words)) {
    int index = 0;
    YOKE_TRY(md_words_entry(words, "keyword", terms, sizeof *terms, &index));
    *sources |= terms[index].sources;
    if (kinetic) *kinetic |= terms[index].kinetic;
  }
  return YOKE_OK;
}
