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

static void write_style_file(FILE *file, const void *context) {
  const md_simulation *simulation = context;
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

yoke_status md_write_pair_source(md_simulation *simulation) {
  md_pair_table *table = &simulation->script->pair;
  md_sources_clear(&table->sources);
  MD_FOR_TERMS (term, table->field)
    if (!md_term_is_many_body(term))
      YOKE_TRY(md_sources_add(simulation->stage, &table->sources, term->instance->style->sources));
  return md_sources_write(simulation->stage, &table->sources, "md/pair_style.h", write_style_file,
                          simulation);
}
