// What the pair commands have said, for the files of this folder alone. Types count from 1.
#ifndef MD_STYLES_FIELD_H
#define MD_STYLES_FIELD_H

#include "instances/instances.h"
#include "script/state.h"

enum { MD_MAX_TERMS = 32 }; // a kernel selects among them with the bits of a word

typedef enum md_mixing { MD_MIX_GEOMETRIC, MD_MIX_ARITHMETIC, MD_MIX_SIXTH_POWER } md_mixing;
#define MD_MIXING_NAMES MD_CHOICES("geometric", "arithmetic", "sixthpower")

typedef struct md_modifiers {
  md_mixing mixing;
  bool shift, with_tail;
} md_modifiers;

// One term's part in one pair of types.
typedef struct md_term_entry {
  md_pair_values values;
  bool given;   // by the user
  bool applies; // given or mixed, as of the latest md_pair_settle
} md_term_entry;

// Where a part of a term is in the kernel's table.
typedef struct md_part_place {
  int column; // of its squared cutoff, which its coefficients follow
  int64_t table_at;
} md_part_place;

// A pair style, or one of a hybrid's.
typedef struct md_term {
  md_instance *instance;
  md_pair_form pair; // these two are whole copies, and one is all zero
  md_force_form force;
  int parameter_count, coefficient_count;
  md_coulomb_form coulomb;       // all zero where the style has none
  double cutoff, coulomb_cutoff; // of pair_style
  md_modifiers modifiers;
  md_term_entry *entries; // by md_pair_index
  bool *acts;             // what `assign` got

  md_part_place place, coulomb_place;
} md_term;

typedef enum md_combination { MD_PLAIN, MD_HYBRID, MD_OVERLAY } md_combination;

typedef struct md_force_field {
  const char *name;
  char *command; // pair_style, as a script would have it
  md_combination combination;
  bool *is_none; // by md_pair_index; it exists, like the entries, after md_field_allocate
  int count;
  md_term terms[MD_MAX_TERMS];
} md_force_field;

#define MD_FOR_TERMS(term, field)                                                                  \
  for (md_term * (term) = (field)->terms; (term) < (field)->terms + (field)->count; (term)++)

static inline md_force_field *md_field_of(const md_simulation *simulation) {
  return simulation->script->pair.field;
}

static inline bool md_term_is_many_body(const md_term *term) { return term->force.struct_size; }

// A term that is no many-body force has one or both of these.
static inline bool md_term_has_plain_part(const md_term *term) { return term->pair.name; }
static inline bool md_term_has_coulomb_part(const md_term *term) { return term->coulomb.name; }

// The same for i, j and j, i.
static inline int md_pair_index(int i, int j) {
  return i < j ? md_pair_index(j, i) : i * (i - 1) / 2 + j - 1;
}

// pair_style.c
// Refuses where there is no pair style. What a run has made of the field is then out of date.
yoke_status md_field_change(md_simulation *simulation, const md_words *words,
                            md_force_field **field);
yoke_status md_field_allocate(md_simulation *simulation);
// A term's number among those of its style, from 1, or 0 if it is the only one.
int md_term_number(const md_force_field *field, const md_term *term);
// The term that the next word names, with its number after it where the style has several.
yoke_status md_field_take_term(md_force_field *field, md_words *words, md_term **term);

// pair_coeff.c
yoke_status md_command_pair_coeff(md_simulation *simulation, md_words *words);

// coulomb.c
// Collective. Checks what the Coulomb parts need. `by_type` gets each type's charge, and
// `is_by_type` whether all atoms have that of their type.
yoke_status md_prepare_charges(md_simulation *simulation, const md_words *words,
                               double by_type[MD_MAX_TYPES], bool *is_by_type);

// pair_text.c
// A line that splits into these words again, for the caller to free; NULL on failure.
char *md_join_words(const md_words *words);

// pair_source.c
// Sets the table's `sources`, from terms that have their places.
yoke_status md_write_pair_source(md_simulation *simulation);

#endif
