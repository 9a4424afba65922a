// c_ID, f_ID and v_name, with their indices. They are looked up anew at each use.
// All functions that take the simulation are collective.
#ifndef MD_VALUES_REFERENCE_H
#define MD_VALUES_REFERENCE_H

#include "values/values.h"

enum { MD_ID_BYTES = 80, MD_REFERENCE_BYTES = 128 };

typedef struct md_reference {
  char sigil; // c, f or v
  char id[MD_ID_BYTES];
  int count;
  int64_t index[2]; // from 1
} md_reference;

// Whether the word, which may be NULL, starts like one.
bool md_is_reference(const char *word);
// Takes the next word. Its last index may be a range; the reference then has the first of that,
// and `*more` says how many follow. Without `more`, ranges are refused.
yoke_status md_reference_take(md_simulation *simulation, md_words *words, int forms,
                              md_reference *reference, int64_t *more);
void md_reference_next(md_reference *reference);
// Returns `text`.
char *md_reference_spell(const md_reference *reference, char text[MD_REFERENCE_BYTES]);

// The first of `forms` that fits, or 0. It refuses only what does not exist at all.
yoke_status md_reference_form(md_simulation *simulation, const md_words *words,
                              const md_reference *reference, int forms, int *form);
// The most that its last index may be; 0 where that is not known yet.
yoke_status md_reference_last_index(md_simulation *simulation, const md_words *words,
                                    const md_reference *reference, int forms, int64_t *last);
// Refuses it unless it has one of the forms, and checks a variable's formula in a rehearsal.
yoke_status md_reference_describe(md_simulation *simulation, const md_words *words,
                                  const md_reference *reference, int forms, md_value_facts *facts);

// Each refuses another form, and gives stand-ins in a rehearsal. An element beyond a length that
// may yet grow is 0 where `lenient`, and is refused elsewhere.
yoke_status md_reference_scalar(md_simulation *simulation, const md_words *words,
                                const md_reference *reference, bool lenient, double *value);
yoke_status md_reference_vector(md_simulation *simulation, const md_words *words,
                                const md_reference *reference, md_numbers *vector);
// In a rehearsal the buffer is NULL.
yoke_status md_reference_per_atom(md_simulation *simulation, const md_words *words,
                                  const md_reference *reference, md_atom_column *column);

#endif
