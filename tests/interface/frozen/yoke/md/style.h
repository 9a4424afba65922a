// A style is what `fix`, `compute` or `pair_style` names; an instance is one use of it.
#ifndef YOKE_MD_STYLE_STYLE_H
#define YOKE_MD_STYLE_STYLE_H

#include <yoke/md/words.h>

typedef struct md_style md_style;

typedef enum md_kind {
  MD_FIX = 1,
  MD_COMPUTE,
  MD_PAIR,
  MD_BOND_STYLE, // these four are in the order of md_term_kind
  MD_ANGLE_STYLE,
  MD_DIHEDRAL_STYLE,
  MD_IMPROPER_STYLE,
  MD_KSPACE,
  MD_KINDS_END
} md_kind;

// What c_ID or f_ID stands for. It stands inside md_instance, so it cannot grow.
typedef struct md_results {
  bool has_scalar;
  bool has_table;
  int64_t rows; // of the table; they may change whenever it is computed
  int columns;  // 0: the table is a vector
  bool has_per_atom;
  int atom_columns; // 0: one number for each atom
  // These grow with the number of atoms, and so `thermo_modify norm yes` divides them by it.
  bool extensive_scalar, extensive_table;
  int64_t every;    // if not 0, there are results only at multiples of this step
  const char *unit; // for the output file; NULL gives "1"
} md_results;

// What a fix's scalar means to thermo output.
typedef enum md_share {
  MD_NO_SHARE,
  MD_POTENTIAL_SHARE, // part of `pe`, if `counts_energy`
  MD_RESERVOIR_SHARE  // part of `ecouple`
} md_share;

// It is md's own, and may grow at its end.
typedef struct md_instance {
  const struct md_services *services;
  yoke_stage *stage;
  const md_style *style;
  const char *id, *group_name;
  uint32_t group;         // its bit in the atoms' `groups`
  const md_words *origin; // the command's place, for md_refuse at any time
  void *state;            // the style's `state_size` bytes, zero at first

  // Scripts are rehearsed without atoms before they run. Such an instance gets only `create`,
  // `modify`, `prepare` and `destroy`, and must launch no kernel and write no file.
  bool rehearsal;

  // The style sets these in `create` or `prepare`.
  md_results results;
  double reach;                      // the neighbour lists hold all pairs within this distance
  bool counts_energy, counts_virial; // as `fix_modify energy` and `virial` set them
  bool rows_vary;                    // so an element beyond the last row is 0, and no mistake
  // What restart files keep, and checkpoints too. After read_restart, a new fix with the same ID
  // and style gets it back after `create`.
  double *kept;
  int kept_count;
  yoke_buffer *kept_rows; // the same for one YOKE_DOUBLE array of md_make_atom_array; computes too
  // For a vector whose elements differ in being extensive: a flag for each, in the style's memory.
  const bool *extensive_elements;
  // Where the table's unit is not `results.unit`; "1" if its elements differ in theirs.
  const char *table_unit;
  // A fix that can share its virial among the atoms sets this buffer in `create`. Once a compute
  // has set the flag, the fix fills it at each of its forces, in rows like those of
  // md_atom_potentials.
  yoke_buffer *atom_virials;
  bool atom_virials_wanted;
  // Set by an array whose first column is what the others are a function of: that column's unit.
  const char *axis_unit;
} md_instance;

// As md_refuse, for what goes wrong in the course of a run: names the instance, and gives
// YOKE_FAILED.
#define md_give_up(self, ...) (md_words_set_error((self)->origin, __VA_ARGS__), YOKE_FAILED)

// What makes a compute a temperature. Its scalar is the temperature, and its vector the six
// components of the sum of m v v, as an energy.
typedef struct md_thermometer {
  size_t struct_size;
  // As of the latest scalar or vector.
  yoke_status (*freedom)(md_instance *self, double *degrees);
  // Take the streaming velocity that the latest scalar or vector found out of the atoms'
  // velocities, and put it back. NULL where there is none.
  yoke_status (*remove_bias)(md_instance *self);
  yoke_status (*restore_bias)(md_instance *self);
} md_thermometer;

// The moments of a step, in their order. Fixes are called in the order of their definition.
typedef enum md_moment {
  MD_BEGIN_STEP,    // the first half kick, and the drift
  MD_AFTER_MOVE,    // the last chance to move atoms
  MD_AFTER_REBUILD, // at some steps: atoms have been wrapped, migrated and sorted
  MD_AFTER_FORCES,  // also at a run's start
  MD_FINISH_STEP,   // the second half kick
  MD_END_STEP,      // output follows
  MD_MOMENTS
} md_moment;

typedef yoke_status md_hook(md_instance *self);

// All callbacks but `destroy` are collective, and all may be NULL.
struct md_style {
  size_t struct_size, services_size; // MD_STYLE_HEAD
  md_kind kind;
  const char *name;
  const yoke_source *sources; // the kernel files of its plugin
  size_t state_size;

  // Takes the words that follow the style's name.
  yoke_status (*create)(md_instance *self, md_words *words);
  // Takes one keyword of fix_modify or compute_modify with its values, or else nothing.
  yoke_status (*modify)(md_instance *self, md_words *words);
  // Builds programs and finds other instances: before each run, and before results are asked for
  // after any command. So it must not reset what the instance has gathered.
  md_hook *prepare;
  // Also after a failed `create`. md frees the state, and what was made through its functions.
  void (*destroy)(md_instance *self);

  // Once a run has its first forces. Of the computes too.
  md_hook *start;
  md_hook *at[MD_MOMENTS];
  bool integrates;           // no atom may be in the groups of two such fixes
  bool places_atoms;         // moves them without integrating, so an integrator may share them
  bool changes_box;          // thermo's fixed styles then show the volume
  bool acts_in_minimisation; // with `start`, MD_AFTER_REBUILD and MD_AFTER_FORCES

  // Each gives the same on all ranks, and is called again only once the atoms or the step change.
  yoke_status (*scalar)(md_instance *self, double *value);
  // Row by row, in the style's own memory.
  yoke_status (*table)(md_instance *self, const double **values);
  // A YOKE_DOUBLE buffer of the style's own, with a row for each of the rank's atoms.
  yoke_status (*per_atom)(md_instance *self, yoke_buffer **values);

  md_share share;
  // For `fix_modify virial yes`: xx, yy, zz, xy, xz, yz of the latest forces.
  yoke_status (*virial)(md_instance *self, double virial[6]);

  const md_thermometer *thermometer;
  const struct md_pair_form *pair;   // of MD_PAIR: a function of distance, in md's own kernel...
  const struct md_force_form *force; // ...or a many-body force with kernels of its own
  const struct md_relaxation *relaxation; // coordinates that a fix adds to a minimisation
  // Of a fix: reports trouble that its kernels have noted. It comes when md waits for the device
  // anyway, at rebuilds and before output, and must not ask for the atoms.
  md_hook *heed;
  const struct md_bonded_form *bonded; // of MD_BOND_STYLE and its like
  // Of a fix: the degrees of freedom that it takes from a group. It may come before `prepare`.
  yoke_status (*constraints)(md_instance *self, uint32_t group, int64_t *count);
  const struct md_kspace_form *kspace; // of MD_KSPACE

  // Saves or restores, with <yoke/checkpoint.h>, what the instance carries from step to step. md
  // sees to `kept`, its atom arrays and its totals. Checkpoints are taken between a run's steps.
  //
  // A restarted job makes its instances anew, while md_state says `resuming`:
  // 1. `create` and `modify` see the step, timestep and box that they first saw, and `prepare`
  //    those of the run's start. The atoms are the checkpoint's.
  // 2. First forces and `start` come as in a new run, but at the checkpoint's step. md drops all
  //    text and undoes what they do to the atoms. They must append nothing to the HDF5 file.
  // 3. md restores what it sees to and calls MD_AFTER_REBUILD, which must leave that as it is.
  // 4. `keep` restores the rest, and makes the instance's datasets again.
  yoke_status (*keep)(md_instance *self, yoke_checkpoint *checkpoint);
};

#define MD_STYLE_HEAD .struct_size = sizeof(md_style), .services_size = sizeof(md_services)

// An entry among a plugin's `offers`. Being on the plugin path is enough.
#define MD_STYLE_OFFER "md style"
#define MD_OFFER(style)                                                                            \
  { MD_STYLE_OFFER, 1, &(style) }

// The fix or compute with this ID, or a refusal. Look it up in `prepare`: the pointer holds until
// the script's next command, after which `prepare` comes again before any other use.
MD_API yoke_status md_find(md_instance *self, md_kind kind, const char *id, md_instance **found);
// The fixes in the order of their definition, from 0; NULL after the last.
MD_API md_instance *md_fix_at(md_instance *self, int index);
// Collective. Defines a compute that ends with `self`. `words` are those that follow `compute` in a
// script, and end with NULL.
MD_API yoke_status md_define_compute(md_instance *self, const char *const *words);

// Collective. An instance's results now; the latter two hold until the atoms or the step change.
MD_API yoke_status md_scalar_of(md_instance *instance, double *value);
MD_API yoke_status md_table_of(md_instance *instance, const double **values);
MD_API yoke_status md_per_atom_of(md_instance *instance, yoke_buffer **values);

#endif
