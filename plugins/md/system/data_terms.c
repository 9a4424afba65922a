// The sections Bonds, Angles, Dihedrals and Impropers. A term waits on the home rank of the atom
// that is to keep it, and each of its ids is checked on that id's.
#include "molecules/terms.h"
#include "script/script.h"
#include "system/data_file.h"

#include <inttypes.h>

yoke_status md_data_take_term(md_data_file *file, int kind, int64_t types, int64_t last_id,
                              int64_t *term) {
  md_words *words = &file->words;
  const int columns = md_data_split(file), atoms = md_term_atoms(kind);
  if (columns != 2 + atoms)
    return md_refuse(words, "found %d values instead of a number, a type and %d atom ids", columns,
                     atoms);
  YOKE_TRY(md_words_integer(words, "the number", INT64_MIN, INT64_MAX, &(int64_t){0}));
  YOKE_TRY(md_words_integer(words, "the type", 1, types, term));
  int64_t *ids = term + 1;
  for (int k = 0; k < atoms; k++) {
    YOKE_TRY(md_words_integer(words, "an atom id", 1, last_id, &ids[k]));
    for (int earlier = 0; earlier < k; earlier++)
      if (ids[earlier] == ids[k])
        return md_refuse(words, "atom %" PRId64 " is in this %s twice", ids[k], md_term_name(kind));
  }
  return YOKE_OK;
}

yoke_status md_data_read_terms(md_data_file *file, int kind) {
  md_simulation *simulation = file->simulation;
  md_data_terms *terms = &file->terms[kind];
  const int64_t types = simulation->model.topology.terms[kind].types - terms->type_offset;
  md_wrong_id unknown = {.line = INT64_MAX};
  md_log(simulation, "  reading %ss ...\n", md_term_name(kind));
  terms->waiting = md_new_terms(simulation, kind);
  for (int64_t k = 0; k < terms->count; k++) {
    int64_t term[MD_MAX_TERM_WORDS] = {0};
    YOKE_TRY(md_data_next_entry(file, k, terms->count));
    YOKE_TRY(md_data_take_term(file, kind, types, MD_MAX_ID - file->id_offset, term));
    term[0] += terms->type_offset;
    for (int64_t *id = term + 1; id < term + md_term_words(kind); id++) {
      *id += file->id_offset;
      if (md_data_is_own(file, *id) && !md_data_has_atom(file, *id))
        md_data_note_wrong_id(file, *id - file->id_offset, &unknown);
    }
    if (md_data_is_own(file, term[1 + md_term_keeper(kind)]))
      YOKE_TRY(md_new_terms_add(&terms->waiting, kind, term));
  }
  YOKE_TRY(md_data_agree_on_ids(file, unknown, "is not in the Atoms section"));
  md_log(simulation, "  %" PRId64 " %ss\n", terms->count, md_term_name(kind));
  return YOKE_OK;
}
