// What a pair style defines. A style is one file, and one entry in the table in pair.c.
#ifndef MD_STYLES_PAIR_STYLE_H
#define MD_STYLES_PAIR_STYLE_H

#include <yoke/md_style.h>

typedef enum md_mixing { MD_MIX_GEOMETRIC, MD_MIX_ARITHMETIC, MD_MIX_SIXTH_POWER } md_mixing;

// What pair_coeff gives for one pair of types.
typedef struct md_pair_parameters {
  double values[MD_MAX_PAIR_PARAMETERS];
  double cutoff;
} md_pair_parameters;

typedef struct md_pair_style {
  const char *kernel;
  const char *parameter_names[MD_MAX_PAIR_PARAMETERS + 1]; // in pair_coeff's order, then NULL
  int coefficient_count;
  // The values of an unlike pair from those of the two like pairs.
  void (*mix)(md_mixing rule, const double *a, const double *b, double *mixed);
  // What the kernel reads. `shift` makes the energy zero at the cutoff, which is positive.
  void (*derive)(const md_pair_parameters *pair, bool shift, double *coefficients);
  // For one ordered pair of atoms.
  md_tail (*tail)(const md_pair_parameters *pair);
} md_pair_style;

double md_mix_distance(md_mixing rule, double a, double b);
double md_mix_energy(md_mixing rule, double a, double b, double distance_a, double distance_b);

extern const md_pair_style md_lj_cut;

#endif
