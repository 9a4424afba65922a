#include "eam_files.h"

#include <math.h>
#include <stdio.h>

enum { FEWEST_POINTS = 5, MOST_FILE_ELEMENTS = 128 };

static yoke_status take_grid(md_words *line, const char *count, const char *step, eam_grid *grid) {
  YOKE_TRY(md_words_integer(line, count, FEWEST_POINTS, MD_MAX_FILE_VALUES, &grid->count));
  YOKE_TRY(md_words_positive(line, step, &grid->step));
  if (isfinite(grid->step * (double)grid->count)) return YOKE_OK;
  return md_refuse(line, "%s times %s is too large a number", count, step);
}

static yoke_status read_grids(md_potential_file *file, eam_tables *tables) {
  YOKE_TRY(md_file_next_words(file, "the line with Nrho, drho, Nr, dr and the cutoff", 5));
  YOKE_TRY(take_grid(&file->words, "Nrho", "drho", &tables->densities));
  YOKE_TRY(take_grid(&file->words, "Nr", "dr", &tables->distances));
  YOKE_TRY(md_words_positive(&file->words, "the cutoff", &tables->cutoff));
  tables->largest_density = (double)(tables->densities.count - 1) * tables->densities.step;
  return eam_tables_allocate(tables, &file->words);
}

// The lattice constant and the lattice's name that follow are only comments.
static yoke_status read_mass(md_potential_file *file, double *mass) {
  YOKE_TRY(md_file_next_words(file, "an element's line with its atomic number and mass", 2));
  YOKE_TRY(md_words_integer(&file->words, "the atomic number", 0, INT32_MAX, &(int64_t){0}));
  return md_words_positive(&file->words, "the mass", mass);
}

static yoke_status read_function(md_potential_file *file, const char *what, eam_grid grid,
                                 double factor, double *samples) {
  YOKE_TRY(md_file_next_reals(file, what, grid.count, samples));
  for (int64_t k = 0; k < grid.count; k++) samples[k] *= factor;
  return YOKE_OK;
}

// A file of another of these formats, or with wrong counts, is likely to have numbers left over.
static yoke_status require_end(md_potential_file *file) {
  YOKE_TRY(md_file_next_words(file, NULL, 1));
  if (!md_words_left(&file->words)) return YOKE_OK;
  char *end = NULL;
  const char *word = md_words_peek(&file->words);
  const bool is_zero_or_text = strtod(word, &end) == 0 || *end;
  return is_zero_or_text ? YOKE_OK
                         : md_refuse(&file->words, "there are more numbers than Nrho and Nr call "
                                                   "for; check those, and that the file is for "
                                                   "this pair style");
}

static yoke_status read_single(md_potential_file *file, void *context) {
  eam_tables *t = context;
  t->elements = 1;
  YOKE_TRY(md_file_skip_lines(file, 1));
  YOKE_TRY(read_mass(file, &t->masses[0]));
  YOKE_TRY(read_grids(file, t));
  YOKE_TRY(read_function(file, "the embedding energy", t->densities, file->energy_factor,
                         t->samples + eam_embedding_at(t, 0)));
  YOKE_TRY(read_function(file, "the effective charge", t->distances, sqrt(file->energy_factor),
                         t->samples + eam_pair_at(t, 0, 0)));
  YOKE_TRY(
      read_function(file, "the density", t->distances, 1, t->samples + eam_density_at(t, 0, 0)));
  return require_end(file);
}

yoke_status eam_read_single(md_instance *self, const md_words *command, const char *path,
                            eam_tables *tables) {
  return md_read_potential_file(self, command, path, read_single, tables);
}

typedef struct set_reading {
  const element_map *elements;
  eam_tables *tables;
  int64_t count;                  // of the file's elements
  int wanted[MOST_FILE_ELEMENTS]; // their indices in `elements`, or NOT_ACTING
  double *unwanted;               // room for any function
} set_reading;

static yoke_status read_names(md_potential_file *file, set_reading *set) {
  md_words *line = &file->words;
  YOKE_TRY(md_file_next_words(file, "the line with the elements", 1));
  YOKE_TRY(md_words_integer(line, "the number of elements", 1, MOST_FILE_ELEMENTS, &set->count));
  bool found[MOST_ELEMENTS] = {0};
  for (int k = 0; k < set->count; k++) {
    const char *name = NULL;
    YOKE_TRY(md_words_text(line, "an element's name", &name));
    const int element = elements_find(set->elements, name);
    set->wanted[k] = element != NOT_ACTING && !found[element] ? element : NOT_ACTING;
    if (element != NOT_ACTING) found[element] = true;
  }
  if (md_words_left(line)) return md_refuse(line, "there are more names than elements");
  for (int element = 0; element < set->elements->count; element++)
    if (!found[element])
      return md_refuse(line, "pair_coeff names the element '%s', which is not among these",
                       set->elements->names[element]);
  return YOKE_OK;
}

static double *room_for(const set_reading *set, int64_t at, int a, int b) {
  return a == NOT_ACTING || b == NOT_ACTING ? set->unwanted : set->tables->samples + at;
}

static yoke_status read_element(md_potential_file *file, const set_reading *set, int e) {
  eam_tables *t = set->tables;
  YOKE_TRY(read_mass(file, e == NOT_ACTING ? set->unwanted : &t->masses[e]));
  YOKE_TRY(read_function(file, "an embedding energy", t->densities, file->energy_factor,
                         room_for(set, eam_embedding_at(t, e), e, e)));
  for (int k = 0; k < (t->mutual ? set->count : 1); k++) {
    const int receiver = t->mutual ? set->wanted[k] : e;
    YOKE_TRY(read_function(file, "a density", t->distances, 1,
                           room_for(set, eam_density_at(t, e, receiver), e, receiver)));
  }
  return YOKE_OK;
}

static yoke_status read_set(md_potential_file *file, void *context) {
  set_reading *set = context;
  eam_tables *t = set->tables;
  t->elements = set->elements->count;
  YOKE_TRY(md_file_skip_lines(file, 3));
  YOKE_TRY(read_names(file, set));
  YOKE_TRY(read_grids(file, t));
  set->unwanted = yoke_stage_allocate(file->words.stage, t->densities.count + t->distances.count,
                                      sizeof *set->unwanted);
  if (!set->unwanted) return YOKE_FAILED;
  for (int k = 0; k < set->count; k++) YOKE_TRY(read_element(file, set, set->wanted[k]));
  for (int i = 0; i < set->count; i++)
    for (int j = 0; j <= i; j++) {
      const int a = set->wanted[i], b = set->wanted[j];
      YOKE_TRY(read_function(file, "a pair function", t->distances, file->energy_factor,
                             room_for(set, eam_pair_at(t, a, b), a, b)));
    }
  return require_end(file);
}

yoke_status eam_read_set(md_instance *self, const md_words *command, const char *path,
                         const element_map *elements, eam_tables *tables) {
  set_reading set = {.elements = elements, .tables = tables};
  const yoke_status status = md_read_potential_file(self, command, path, read_set, &set);
  free(set.unwanted);
  return status;
}
