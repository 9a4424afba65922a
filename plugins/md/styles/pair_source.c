// Gathers the pair styles' kernel source, and writes the file that lists them for
// kernels/md/pair.h.
#include "styles/field.h"

static void write_source(FILE *file, const char *name, const char *source, const char *path) {
  if (!name) return;
  fprintf(file, "#ifndef MD_HAS_%s\n#define MD_HAS_%s\n", name, name);
  if (source)
    fprintf(file, "#line 1 \"%s\"\n%s\n#endif\n", name, source);
  else
    fprintf(file, "#include \"%s\"\n#endif\n", path);
}

// With charges the loop is bound by its instructions, so it pays to read a cutoff that all pairs of
// types share only once, and to compare only once with one that two parts share.
static void write_cutoff(FILE *file, const md_simulation *simulation, int column, int twin) {
  const md_model *model = &simulation->model;
  const double *first = simulation->script->pair.values, *row = first;
  bool is_shared = model->pair.coulomb_count > 0, has_twin = true;
  for (int k = 0; k < model->types * model->types; k++, row += model->pair.width) {
    is_shared &= row[column] == first[column];
    has_twin &= row[column] == row[twin];
  }
  fprintf(file, is_shared ? "row->table->columns[%d])" : "columns[%d])", has_twin ? twin : column);
}

static void write_factors(FILE *file, const md_model *model) {
  const double *lj = model->topology.lj_factors, *coulomb = model->topology.coulomb_factors;
  bool weighs = false;
  for (int level = 1; level <= MD_LEVELS; level++) {
    const bool has_coulomb =
        model->pair.is_long_range || (model->pair.coulomb_count && coulomb[level] != 0);
    weighs |= (lj[level] != 1 || coulomb[level] != 1) && (lj[level] != 0 || has_coulomb);
  }
  fprintf(file,
          "#define MD_WEIGHS_SPECIALS %d\n#define MD_LJ_FACTORS %a, %a, %a\n"
          "#define MD_COULOMB_FACTORS %a, %a, %a\n",
          weighs && model->topology.terms[MD_BOND].types, lj[1], lj[2], lj[3], coulomb[1],
          coulomb[2], coulomb[3]);
}

static void write_style_file(FILE *file, const md_simulation *simulation) {
  md_force_field *field = md_field_of(simulation);
  MD_FOR_TERMS (term, field) {
    write_source(file, term->pair.name, term->pair.source, term->pair.file);
    write_source(file, term->coulomb.name, term->coulomb.source, term->coulomb.file);
  }
  fputs("#define MD_PAIR_STYLES(STYLE)", file);
  MD_FOR_TERMS (term, field) {
    if (!md_term_has_plain_part(term)) continue;
    fprintf(file, " STYLE(%s, %d, %d, %lld, %d, ", term->pair.name, (int)(term - field->terms),
            term->place.column, (long long)term->place.table_at,
            term->modifiers.shift && !term->pair.ignores_shift);
    write_cutoff(file, simulation, term->place.column, term->place.column);
  }
  fputs("\n#define MD_COULOMB_STYLES(STYLE)", file);
  MD_FOR_TERMS (term, field) {
    if (!md_term_has_coulomb_part(term)) continue;
    const md_part_place *place = &term->coulomb_place;
    fprintf(file, " STYLE(%s, %d, %lld, %d, ", term->coulomb.name, (int)(term - field->terms),
            (long long)place->table_at, term->coulomb.is_long_range);
    write_cutoff(file, simulation, place->column,
                 md_term_has_plain_part(term) ? term->place.column : place->column);
  }
  fputc('\n', file);
  write_factors(file, &simulation->model);
}

// Returns their number, and copies them unless `sources` is NULL. Names may come twice.
static size_t list_sources(md_force_field *field, yoke_source *sources) {
  size_t count = 0;
  MD_FOR_TERMS (term, field) {
    const yoke_source *source = term->instance->style->sources;
    for (; !md_term_is_many_body(term) && source && source->name; source++, count++)
      if (sources) sources[count] = *source;
  }
  return count;
}

yoke_status md_write_pair_source(md_simulation *simulation) {
  md_pair_table *table = &simulation->script->pair;
  const size_t count = list_sources(table->field, NULL);
  free(table->sources);
  free(table->style_file);
  table->style_file = NULL;
  table->sources = yoke_stage_allocate(simulation->stage, count + 2, sizeof *table->sources);
  size_t bytes = 0;
  FILE *file = table->sources ? open_memstream(&table->style_file, &bytes) : NULL;
  if (file) write_style_file(file, simulation);
  if (!file || fclose(file) != 0)
    return yoke_stage_fail(simulation->stage, YOKE_FAILED, "out of host memory");
  list_sources(table->field, table->sources);
  table->sources[count] = (yoke_source){"md/pair_style.h", table->style_file};
  return YOKE_OK;
}
