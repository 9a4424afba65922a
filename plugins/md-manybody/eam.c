// pair_style eam, eam/alloy and eam/fs: one method, and three forms of file.
#include "eam_files.h"

typedef struct eam {
  element_map elements;
  eam_tables singles[MOST_ELEMENTS]; // of pair_style eam: a file for each element
  eam_tables tables;
  bool uniform;
  yoke_buffer *functions, *cubics;
  yoke_buffer *energies[2], *slopes[2]; // of the embedding, in single and in double precision
  yoke_program *program;
} eam;

static yoke_status create(md_instance *self, md_words *words) {
  (void)words;
  eam *e = self->state;
  for (int wide = 0; wide < 2; wide++) {
    const yoke_type real = wide ? YOKE_DOUBLE : YOKE_FLOAT;
    YOKE_TRY(md_make_buffer(self, "embedding energies", real, 0, &e->energies[wide]));
    YOKE_TRY(md_make_buffer(self, "embedding slopes", real, 0, &e->slopes[wide]));
  }
  YOKE_TRY(md_make_buffer(self, "functions", YOKE_BYTE, sizeof(eam_functions), &e->functions));
  return md_make_buffer(self, "cubics", YOKE_BYTE, 0, &e->cubics);
}

static void forget(eam_tables *tables) {
  free(tables->samples);
  *tables = (eam_tables){0};
}

static void destroy(md_instance *self) {
  eam *e = self->state;
  for (int k = 0; k < MOST_ELEMENTS; k++) forget(&e->singles[k]);
  forget(&e->tables);
  free(e->elements.of_type);
}

static yoke_status begin_singles(md_instance *self, element_map *elements) {
  elements->types = md_state_of(self)->types;
  elements->of_type = yoke_stage_allocate(self->stage, elements->types, sizeof(int32_t));
  if (!elements->of_type) return YOKE_FAILED;
  for (int type = 0; type < elements->types; type++) elements->of_type[type] = NOT_ACTING;
  return YOKE_OK;
}

// The three formats are easily mixed up, and then fail at some line that does not tell.
static yoke_status suggest_style(md_instance *self, const char *path, yoke_status reading) {
  static const struct {
    const char *ending, *style;
  } FORMATS[] = {{".eam.alloy", "eam/alloy"}, {".eam.fs", "eam/fs"}, {".eam", "eam"}};
  for (int k = 0; reading != YOKE_OK && k < YOKE_COUNT(FORMATS); k++) {
    if (!strstr(path, FORMATS[k].ending)) continue;
    if (!strcmp(self->style->name, FORMATS[k].style)) break;
    return yoke_stage_fail(self->stage, reading, "%s; by its name the file is for pair_style %s",
                           yoke_stage_error(self->stage), FORMATS[k].style);
  }
  return reading;
}

// Each file is an element of its own. Unlike pairs follow from the like ones.
static yoke_status take_single(md_instance *self, md_words *words, const md_type_ranges *ranges,
                               bool *covers) {
  eam *e = self->state;
  element_map *elements = &e->elements;
  const char *path = NULL;
  YOKE_TRY(md_words_text(words, "the potential file", &path));
  if (!elements->of_type) YOKE_TRY(begin_singles(self, elements));
  if (elements->count == MOST_ELEMENTS)
    return md_refuse(words, "pair_style eam takes at most %d files", MOST_ELEMENTS);
  eam_tables *single = &e->singles[elements->count];
  forget(single);
  YOKE_TRY(suggest_style(self, path, eam_read_single(self, words, path, single)));
  bool used = false;
  for (int type = ranges->first[0]; type <= ranges->last[0]; type++) {
    if (type < ranges->first[1] || type > ranges->last[1]) continue;
    used = covers[(type - 1) * elements->types + type - 1] = true;
    elements->of_type[type - 1] = elements->count;
    md_set_mass(self, type, single->masses[0]);
  }
  if (!used) return md_refuse(words, "pair_style eam takes a file for I I, and mixes unlike types");
  elements->count++;
  forget(&e->tables);
  return eam_tables_merge(e->singles, elements->count, words, &e->tables);
}

static yoke_status take_set(md_instance *self, md_words *words, const md_type_ranges *ranges,
                            bool *covers) {
  (void)ranges;
  eam *e = self->state;
  const char *path = NULL;
  YOKE_TRY(md_words_text(words, "the potential file", &path));
  YOKE_TRY(elements_take(self, words, &e->elements, covers));
  forget(&e->tables);
  e->tables.mutual = !strcmp(self->style->name, pair_eam_fs.name);
  YOKE_TRY(suggest_style(self, path, eam_read_set(self, words, path, &e->elements, &e->tables)));
  for (int type = 1; type <= e->elements.types; type++) {
    const int element = e->elements.of_type[type - 1];
    if (element != NOT_ACTING) md_set_mass(self, type, e->tables.masses[element]);
  }
  return YOKE_OK;
}

static eam_functions functions_of(const eam *e, const bool *acts, int i, int j) {
  const int types = e->elements.types, a = e->elements.of_type[i], b = e->elements.of_type[j];
  const eam_tables *t = &e->tables;
  eam_functions functions = {.pair = NOT_ACTING, .embedding = NOT_ACTING};
  if (a != NOT_ACTING) functions.embedding = (int32_t)eam_embedding_at(t, a);
  if (!acts[i * types + j]) return functions;
  functions.received = (int32_t)eam_density_at(t, b, a);
  functions.given = (int32_t)eam_density_at(t, a, b);
  functions.pair = (int32_t)eam_pair_at(t, a, b);
  return functions;
}

static yoke_status assign(md_instance *self, const bool *acts) {
  eam *e = self->state;
  const int types = e->elements.types, pairs = types * types;
  e->uniform = elements_are_uniform(&e->elements, acts);
  eam_functions *functions = yoke_stage_allocate(self->stage, pairs, sizeof *functions);
  if (!functions) return YOKE_FAILED;
  for (int k = 0; k < pairs; k++) functions[k] = functions_of(e, acts, k / types, k % types);
  const yoke_status status = md_upload(self, e->functions, functions, pairs * sizeof *functions);
  free(functions);
  return status;
}

static yoke_status prepare(md_instance *self) {
  eam *e = self->state;
  self->reach = e->tables.cutoff;
  const int64_t count = 4 * eam_sample_count(&e->tables);
  double *cubics = yoke_stage_allocate(self->stage, count, sizeof *cubics);
  if (!cubics) return YOKE_FAILED;
  eam_tables_interpolate(&e->tables, cubics);
  const yoke_status status = md_upload_reals(self, e->cubics, cubics, count);
  free(cubics);
  YOKE_TRY(status);
  const yoke_constant constants[] = {YOKE_INT_CONSTANT("TYPES", e->uniform ? 0 : e->elements.types),
                                     {0}};
  return md_build(self, "md-manybody/eam.c", constants, &e->program);
}

static eam_grids grids_of(const eam_tables *tables) {
  return (eam_grids){.cutoff2 = tables->cutoff * tables->cutoff,
                     .per_distance = 1 / tables->distances.step,
                     .per_density = 1 / tables->densities.step,
                     .largest_density = tables->largest_density,
                     .last_distance = (int32_t)tables->distances.count - 2,
                     .last_density = (int32_t)tables->densities.count - 2};
}

// What all three kernels start with.
#define COMMON_ARGUMENTS(e, lists)                                                                 \
  (lists)->frame, (lists)->sites, (lists)->neighbours, (lists)->counts,                            \
      YOKE_VALUE(eam_grids, grids_of(&(e)->tables)), YOKE_IN((e)->functions), YOKE_IN((e)->cubics)

static yoke_status add_forces(md_instance *self, const md_list_arguments *lists,
                              yoke_buffer *forces) {
  const eam *e = self->state;
  const bool wide = md_state_of(self)->double_precision;
  YOKE_TRY(yoke_buffer_reset(e->energies[wide], lists->atoms));
  YOKE_TRY(yoke_buffer_reset(e->slopes[wide], lists->atoms));
  YOKE_TRY(YOKE_LAUNCH(e->program, "embed", YOKE_GRID(lists->atoms), COMMON_ARGUMENTS(e, lists),
                       YOKE_OUT(e->energies[wide]), YOKE_OUT(e->slopes[wide])));
  YOKE_TRY(md_fill_ghosts(self, e->slopes[wide]));
  return YOKE_LAUNCH(e->program, "add_forces", YOKE_GRID(lists->atoms), COMMON_ARGUMENTS(e, lists),
                     YOKE_IN(e->slopes[wide]), YOKE_INOUT(forces));
}

static yoke_status add_shares(md_instance *self, const md_list_arguments *lists,
                              yoke_buffer *shares) {
  const eam *e = self->state;
  const bool wide = md_state_of(self)->double_precision;
  return YOKE_LAUNCH(e->program, "add_shares", YOKE_GRID(lists->atoms), COMMON_ARGUMENTS(e, lists),
                     YOKE_IN(e->slopes[wide]), YOKE_IN(e->energies[wide]), YOKE_INOUT(shares));
}

#define EAM_FORM(...)                                                                              \
  YOKE_SPEC(md_force_form, .assign = assign, .add_forces = add_forces, .add_shares = add_shares,   \
            __VA_ARGS__)
#define EAM_STYLE                                                                                  \
  MD_STYLE_HEAD, .kind = MD_PAIR, .sources = md_manybody_kernels, .state_size = sizeof(eam),       \
                 .create = create, .prepare = prepare, .destroy = destroy

const md_style pair_eam = {EAM_STYLE, .name = "eam", .force = EAM_FORM(.take = take_single)};
const md_style pair_eam_alloy = {EAM_STYLE, .name = "eam/alloy",
                                 .force = EAM_FORM(.take = take_set, .takes_all_types = true)};
const md_style pair_eam_fs = {EAM_STYLE, .name = "eam/fs",
                              .force = EAM_FORM(.take = take_set, .takes_all_types = true)};
