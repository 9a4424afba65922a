// What Tersoff's and Stillinger and Weber's potentials share: a file with an entry for each triplet
// of elements, and kernels that scatter forces to an atom's neighbours.
#ifndef MD_MANYBODY_THREE_BODY_H
#define MD_MANYBODY_THREE_BODY_H

#include "elements.h"

enum { MOST_ENTRY_VALUES = 16 };

typedef struct entry_value {
  const char *name;
  bool any_sign;
} entry_value;

typedef struct three_body_kind {
  const char *macro;         // that picks it in the kernels' file
  const entry_value *values; // those after an entry's three elements; ends with a NULL name
  int numbers;               // that the kernel has for a triplet
  // `energy_factor` converts the file's energies. It may refuse through `entry`.
  yoke_status (*derive)(const md_words *entry, const double *values, double energy_factor,
                        double *numbers);
} three_body_kind;

typedef struct three_body_pass {
  int columns;
  yoke_buffer *sums[2]; // in fixed point, for mixed and for double precision
  yoke_program *program;
} three_body_pass;

typedef struct three_body {
  const three_body_kind *kind;
  element_map elements;
  double *numbers; // [element][element][element][kind->numbers]
  bool uniform;
  yoke_buffer *parameters, *partners;
  three_body_pass forces, shares;
} three_body;

yoke_status three_body_create(md_instance *self, const three_body_kind *kind);
yoke_status three_body_prepare(md_instance *self);
void three_body_destroy(md_instance *self);
extern const md_force_form three_body_form;

#define THREE_BODY_STYLE                                                                           \
  MD_STYLE_HEAD, .kind = MD_PAIR, .sources = md_manybody_kernels,                                  \
                 .state_size = sizeof(three_body), .prepare = three_body_prepare,                  \
                 .destroy = three_body_destroy, .force = &three_body_form

#endif
