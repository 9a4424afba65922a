// What the files of this folder share.
#ifndef MD_BONDED_STATE_H
#define MD_BONDED_STATE_H

#include "bonded/bonded.h"
#include "engine/topology.h"
#include "instances/instances.h"

#include "md/bonded_shared.h"

enum { MD_MAX_BONDED_PARTS = 16 };

// A style, or one of a hybrid's.
typedef struct md_part {
  md_instance *instance;
  md_bonded_form form; // a whole copy
  int parameter_count;
} md_part;

// What the coefficient commands have said of one type.
typedef struct md_grant {
  bool given;
  const md_part *part; // NULL for `none`
  double parameters[MD_MAX_BONDED_PARAMETERS];
} md_grant;

// All that one style command, and the coefficients since, have defined.
typedef struct md_term_style {
  int kind;
  const char *name;
  char *command; // as a script would have it
  bool is_hybrid;
  int part_count;
  md_part parts[MD_MAX_BONDED_PARTS];
  int grant_count; // types that there is room for
  md_grant *grants;
} md_term_style;

// A kind as the latest run had it.
typedef struct md_term_kernel {
  yoke_program *program; // NULL if it has no forces
  yoke_buffer *table, *strains;
  bool has_pairs, may_complain;
} md_term_kernel;

struct md_bonded {
  md_term_style *styles[MD_TERM_KINDS]; // NULL for none
  bool is_current;                      // none of the commands has come since the latest run

  md_instance *helper; // it owns what follows, from the first run with a style
  md_term_kernel kernels[MD_TERM_KINDS];
  yoke_buffer *end_pairs, *charges;
  yoke_buffer *force_sums[2], *share_sums[2]; // in fixed point; the second in double precision
  md_total *total;
  double totals[MD_TERM_KINDS][MD_BONDED_SUMS];
  int64_t totals_at; // the engine's evaluation
  int warnings;      // in this run
  bool owes_loss_warning;
};

#define MD_FOR_PARTS(part, style)                                                                  \
  for (const md_part *(part) = (style)->parts; (part) < (style)->parts + (style)->part_count;      \
       (part)++)

// NULL for a type without coefficients.
static inline const md_grant *md_grant_of(const md_term_style *style, int type) {
  return type <= style->grant_count && style->grants[type - 1].given ? &style->grants[type - 1]
                                                                     : NULL;
}

// commands.c
yoke_status md_take_bonded_coefficients(md_simulation *simulation, int kind, md_words *words);

// strains.c
yoke_status md_clear_strains(md_term_kernel *kernel);

#endif
