#include "molecules/marks.h"

#include "molecules/directory.h"
#include "molecules/terms.h"

// Of the keys, other than 0, of the marked rows.
static yoke_status publish_marks(md_pile *marked, const int64_t *keys, const bool *marks) {
  for (int64_t row = 0; row < marked->simulation->atoms->count; row++)
    if (marks[row] && keys[row]) YOKE_TRY(MD_PILE_ADD(marked, keys[row], true));
  return md_directory_publish(marked);
}

static yoke_status spread(md_pile *marked, md_pile *questions, bool *marks) {
  md_host_atoms atoms;
  YOKE_TRY(md_atoms_on_host(marked->simulation->atoms, YOKE_READ, &atoms));
  YOKE_TRY(publish_marks(marked, atoms.molecule, marks));
  // Each molecule once, or all atoms of a large one would ask the same rank.
  for (int64_t row = 0; row < atoms.count; row++)
    YOKE_TRY(MD_PILE_ADD(questions, atoms.molecule[row], 0));
  md_pile_sort(questions);
  YOKE_TRY(md_directory_answer(marked, questions));
  for (int64_t row = 0; row < atoms.count; row++)
    marks[row] |= md_pile_at(questions, md_pile_seek(questions, atoms.molecule[row]))[1] != 0;
  return YOKE_OK;
}

yoke_status md_mark_whole_molecules(md_simulation *simulation, bool *marks) {
  md_pile marked = md_pile_of(simulation, 2), questions = marked;
  const yoke_status status = spread(&marked, &questions, marks);
  md_pile_free(&marked);
  md_pile_free(&questions);
  return status;
}

static yoke_status survey(md_pile *marked, const bool *marks, int kind, md_pile *answers) {
  md_host_atoms atoms;
  YOKE_TRY(md_atoms_on_host(marked->simulation->atoms, YOKE_READ, &atoms));
  YOKE_TRY(publish_marks(marked, atoms.id, marks));
  return md_terms_look_up(marked, kind, answers);
}

yoke_status md_retype_marked_terms(md_simulation *simulation, const bool *marks, int kind,
                                   int least, int64_t type, int64_t *changed) {
  md_pile marked = md_pile_of(simulation, 2), answers = marked;
  md_term_rows rows = {0};
  yoke_status status = survey(&marked, marks, kind, &answers);
  if (status == YOKE_OK) status = md_terms_on_host(simulation, kind, YOKE_READ_WRITE, &rows);
  int64_t next = 0;
  *changed = 0;
  MD_EACH_TERM (slot, &rows) {
    int64_t count = 0;
    for (int k = 0; k < md_term_atoms(kind); k++) count += md_pile_at(&answers, next++)[1];
    if (count < least) continue;
    *md_term_at(&rows, slot) = type;
    ++*changed;
  }
  md_pile_free(&marked);
  md_pile_free(&answers);
  return status;
}
