#include "three_body.h"

#include <math.h>

static yoke_status create_pass(md_instance *self, int columns, three_body_pass *pass) {
  pass->columns = columns;
  YOKE_TRY(md_make_buffer(self, "sums", YOKE_INT64, columns, &pass->sums[0]));
  return md_make_buffer(self, "wide sums", YOKE_INT64, 2 * columns, &pass->sums[1]);
}

yoke_status three_body_create(md_instance *self, const three_body_kind *kind) {
  three_body *potential = self->state;
  potential->kind = kind;
  YOKE_TRY(md_make_buffer(self, "parameters", YOKE_BYTE, 0, &potential->parameters));
  YOKE_TRY(md_make_buffer(self, "partners", YOKE_INT32, 0, &potential->partners));
  YOKE_TRY(create_pass(self, 3, &potential->forces));
  return create_pass(self, MD_POTENTIAL_COLUMNS, &potential->shares);
}

void three_body_destroy(md_instance *self) {
  three_body *potential = self->state;
  free(potential->elements.of_type);
  free(potential->numbers);
}

static int triplet_count(const three_body *potential) {
  return potential->elements.count * potential->elements.count * potential->elements.count;
}

// A triplet's cutoff is no number until its entry has been read.
static double *numbers_of(const three_body *potential, int triplet) {
  return potential->numbers + (size_t)triplet * potential->kind->numbers;
}

static yoke_status read_entry(three_body *potential, md_potential_file *file) {
  md_words *entry = &file->words;
  const char *names[3];
  int triplet = 0;
  bool needed = true;
  for (int k = 0; k < 3; k++) {
    YOKE_TRY(md_words_text(entry, "an element", &names[k]));
    const int element = elements_find(&potential->elements, names[k]);
    needed &= element != NOT_ACTING;
    triplet = triplet * potential->elements.count + element;
  }
  double values[MOST_ENTRY_VALUES], *value = values;
  for (const entry_value *wanted = potential->kind->values; wanted->name; wanted++, value++) {
    YOKE_TRY(md_words_real(entry, wanted->name, value));
    if (needed && *value < 0 && !wanted->any_sign)
      return md_refuse(entry, "%s must not be negative", wanted->name);
  }
  if (md_words_left(entry))
    return md_refuse(entry, "'%s' is one value too many for %s %s %s; is the file for this style?",
                     md_words_peek(entry), names[0], names[1], names[2]);
  if (!needed) return YOKE_OK;
  double *numbers = numbers_of(potential, triplet);
  if (!isnan(numbers[TRIPLET_CUTOFF]))
    return md_refuse(entry, "a second entry for %s %s %s; delete one", names[0], names[1],
                     names[2]);
  return potential->kind->derive(entry, values, file->energy_factor, numbers);
}

static yoke_status read_entries(md_potential_file *file, void *context) {
  three_body *potential = context;
  int words = 3;
  for (const entry_value *value = potential->kind->values; value->name; value++) words++;
  for (;;) {
    YOKE_TRY(md_file_next_words(file, NULL, words));
    if (!md_words_left(&file->words)) return YOKE_OK;
    YOKE_TRY(read_entry(potential, file));
  }
}

static yoke_status take(md_instance *self, md_words *words, const md_type_ranges *ranges,
                        bool *covers) {
  (void)ranges;
  three_body *potential = self->state;
  const char *path = NULL;
  YOKE_TRY(md_words_text(words, "the potential file", &path));
  YOKE_TRY(elements_take(self, words, &potential->elements, covers));
  const int triplets = triplet_count(potential), n = potential->elements.count;
  free(potential->numbers);
  potential->numbers =
      yoke_stage_allocate(self->stage, triplets, potential->kind->numbers * sizeof(double));
  if (!potential->numbers) return YOKE_FAILED;
  for (int k = 0; k < triplets; k++) numbers_of(potential, k)[TRIPLET_CUTOFF] = NAN;
  YOKE_TRY(md_read_potential_file(self, words, path, read_entries, potential));

  const char *const *names = potential->elements.names;
  for (int k = 0; k < triplets; k++)
    if (isnan(numbers_of(potential, k)[TRIPLET_CUTOFF]))
      return md_refuse(words, "%s has no entry for %s %s %s; check the elements' names", path,
                       names[k / (n * n)], names[k / n % n], names[k % n]);
  return YOKE_OK;
}

static yoke_status assign(md_instance *self, const bool *acts) {
  three_body *potential = self->state;
  const element_map *elements = &potential->elements;
  const int pairs = elements->types * elements->types, size = pairs + elements->types;
  potential->uniform = elements_are_uniform(elements, acts);
  int32_t *partners = yoke_stage_allocate(self->stage, size, sizeof *partners);
  if (!partners) return YOKE_FAILED;
  for (int k = 0; k < size; k++)
    partners[k] = k >= pairs || acts[k] ? elements->of_type[k % elements->types] : NOT_ACTING;
  const yoke_status status =
      md_upload(self, potential->partners, partners, size * sizeof *partners);
  free(partners);
  return status;
}

static yoke_status build(md_instance *self, bool shares, yoke_program **program) {
  const three_body *potential = self->state;
  const yoke_constant constants[] = {
      YOKE_INT_CONSTANT(potential->kind->macro, 1),
      YOKE_INT_CONSTANT("SHARES", shares),
      YOKE_INT_CONSTANT("ELEMENTS", potential->elements.count),
      YOKE_INT_CONSTANT("TYPES", potential->uniform ? 0 : potential->elements.types),
      {0},
  };
  return md_build(self, "md-manybody/three_body.c", constants, program);
}

yoke_status three_body_prepare(md_instance *self) {
  three_body *potential = self->state;
  const int triplets = triplet_count(potential);
  self->reach = 0;
  for (int k = 0; k < triplets; k++)
    self->reach = fmax(self->reach, numbers_of(potential, k)[TRIPLET_CUTOFF]);
  YOKE_TRY(md_upload_reals(self, potential->parameters, potential->numbers,
                           (int64_t)triplets * potential->kind->numbers));
  YOKE_TRY(build(self, false, &potential->forces.program));
  return build(self, true, &potential->shares.program);
}

static yoke_status add(md_instance *self, const md_list_arguments *lists,
                       const three_body_pass *pass, yoke_buffer *results) {
  const three_body *potential = self->state;
  yoke_buffer *sums = pass->sums[md_state_of(self)->double_precision];
  YOKE_TRY(yoke_buffer_reset(sums, lists->atoms));
  YOKE_TRY(yoke_buffer_resize_halo(sums, lists->ghosts));
  YOKE_TRY(yoke_buffer_zero(sums));
  const int64_t teams = (lists->atoms + ATOMS_PER_TEAM - 1) / ATOMS_PER_TEAM;
  YOKE_TRY(YOKE_LAUNCH(
      pass->program, "scatter", YOKE_SPEC(yoke_grid, .size = {teams}, .team_size = ATOMS_PER_TEAM),
      YOKE_VALUE(int32_t, (int32_t)lists->atoms), lists->frame, lists->sites, lists->neighbours,
      lists->counts, YOKE_VALUE(double, self->reach), YOKE_IN(potential->partners),
      YOKE_IN(potential->parameters), YOKE_INOUT(sums), YOKE_INOUT(results)));
  YOKE_TRY(md_fold_ghosts(self, sums));
  return YOKE_LAUNCH(pass->program, "collect", YOKE_GRID(lists->atoms * pass->columns),
                     YOKE_IN(sums), YOKE_INOUT(results));
}

static yoke_status add_forces(md_instance *self, const md_list_arguments *lists,
                              yoke_buffer *forces) {
  const three_body *potential = self->state;
  return add(self, lists, &potential->forces, forces);
}

static yoke_status add_shares(md_instance *self, const md_list_arguments *lists,
                              yoke_buffer *shares) {
  const three_body *potential = self->state;
  return add(self, lists, &potential->shares, shares);
}

const md_force_form three_body_form = {
    sizeof(md_force_form), .takes_all_types = true,  .take = take,
    .assign = assign,      .add_forces = add_forces, .add_shares = add_shares};
