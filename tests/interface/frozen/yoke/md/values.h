// What the words of a command can refer to: numbers, variables, the results of computes and fixes,
// the atoms' attributes, regions, and measures of a group. All that is made here ends with `self`.
#ifndef YOKE_MD_VALUES_H
#define YOKE_MD_VALUES_H

#include <yoke/md/style.h>

typedef struct md_value md_value;

// One word may stand for several of these, so a style says which it accepts, joined with |. The
// first that fits is taken.
typedef enum md_form {
  MD_CONSTANT = 1, // 2.5
  MD_SCALAR = 2,   // c_ID, c_ID[i], c_ID[i][j], the same with f_, v_name, v_name[i]
  MD_VECTOR = 4,   // c_ID, the column c_ID[j], the same with f_, v_name
  MD_PER_ATOM = 8, // c_ID, the column c_ID[j], the same with f_, v_name
  // id type mass proc procp1, x xu xs xsu ix vx fx and the same for y and z. Its form is described
  // as MD_PER_ATOM.
  MD_ATTRIBUTE = 16
} md_form;

// Takes the next word. What it refers to need not exist until it is described or evaluated.
MD_API yoke_status md_take_value(md_instance *self, md_words *words, const char *what, int forms,
                                 md_value **value);
// The same for the bare name of a variable, which some commands have in place of v_NAME.
static inline yoke_status md_take_variable(md_instance *self, md_words *words, int forms,
                                           md_value **value) {
  const char *name = NULL;
  char reference[128], *texts[] = {words->words[0], reference};
  YOKE_TRY(md_words_text(words, "the variable", &name));
  snprintf(reference, sizeof reference, "v_%s", name);
  md_words spelled = *words;
  spelled.words = texts, spelled.count = 2, spelled.next = 1;
  return md_take_value(self, &spelled, "the variable", forms, value);
}
// Takes all the next words that look like one of `forms`, and at least one. c_ID[*], c_ID[2*4] and
// their like become a value for each element (MD_SCALAR) or column.
MD_API yoke_status md_take_values(md_instance *self, md_words *words, int forms,
                                  md_value *const **values, int *count);
// The word, with any wildcard filled in: "c_ID[2]".
MD_API const char *md_value_name(const md_value *value);

// It is md's own, and may grow at its end.
typedef struct md_value_facts {
  md_form form;
  bool extensive;
  int64_t every;    // if not 0, it has a value only at multiples of this step
  int64_t rows;     // of a vector, as last computed; 0 where that is not known yet
  const char *unit; // never NULL
  double constant;
  const char *style; // of the compute or fix that it comes from; else NULL
  bool is_axis;      // the column of an array against which the others are drawn
} md_value_facts;

// Collective. Looks up what the value refers to, or refuses it, and builds its kernels. Call it in
// `prepare`, since a script may define anything anew between runs. `facts` may be NULL.
MD_API yoke_status md_value_describe(md_value *value, const md_value_facts **facts);

// Collective. What they point to holds until the value is next evaluated or the atoms change.
// Of a constant or a scalar.
MD_API yoke_status md_value_scalar(md_value *value, double *scalar);
MD_API yoke_status md_value_vector(md_value *value, const double **elements, int64_t *rows);
// One YOKE_DOUBLE for each of the rank's atoms, only to be read. A constant or scalar is repeated.
MD_API yoke_status md_value_per_atom(md_value *value, yoke_buffer **values);

// Collective. `text` with $x, ${name} and $(formula) replaced. Holds until the next call.
MD_API yoke_status md_substitute(md_instance *self, const char *text, const char **result);

// A style's use of a region. It follows the name, should the script define that anew.
typedef struct md_zone md_zone;

MD_API yoke_status md_take_zone(md_instance *self, md_words *words, md_zone **zone);
// Collective. Call it in `prepare`: it refuses a deleted region and builds kernels. Accepts NULL.
MD_API yoke_status md_prepare_zone(md_instance *self, md_zone *zone);
// Collective. A buffer to read in place of the atoms' `groups`, in which those outside the region
// belong to no group. A NULL zone gives `groups` itself.
MD_API yoke_status md_groups_in(md_instance *self, md_zone *zone, yoke_buffer **groups);
// A block that holds the region. It may be infinite.
MD_API yoke_status md_zone_bounds(md_zone *zone, double low[3], double high[3]);

// What LAMMPS' group functions give. Each set costs a pass over the atoms; join them with |.
enum { MD_MEASURE_BULK = 1, MD_MEASURE_BOUNDS = 2, MD_MEASURE_ROTATION = 4 };

// It is md's own, and may grow at its end.
typedef struct md_measures {
  // The bulk. The centre of mass is of unwrapped positions.
  double count, mass, centre[3], velocity[3], force[3];
  double bounds[3][2]; // [axis][least, greatest]
  // Rotation about the centre, which brings the bulk with it.
  double gyration, angular_momentum[3], torque[3], angular_velocity[3];
  double inertia[6];     // xx, yy, zz, xy, xz, yz
  double kinetic_energy; // of the bulk
} md_measures;

// Collective. Of the atoms of `group` in `zone`, which may be NULL. Holds until the next call.
// In a rehearsal it only builds its kernels.
MD_API yoke_status md_measure(md_instance *self, uint32_t group, md_zone *zone, int sets,
                              const md_measures **measures);

#endif
