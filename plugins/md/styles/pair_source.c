// Gathers the pair styles' kernel source, and writes the file that lists them for
// kernels/md/pair.h.
#include "styles/field.h"

static void write_style_file(FILE *file, md_force_field *field) {
  MD_FOR_TERMS (term, field) {
    const md_pair_form *form = &term->pair;
    if (md_term_is_many_body(term)) continue;
    fprintf(file, "#ifndef MD_HAS_%s\n#define MD_HAS_%s\n", form->name, form->name);
    if (form->source)
      fprintf(file, "#line 1 \"%s\"\n%s\n#endif\n", form->name, form->source);
    else
      fprintf(file, "#include \"%s\"\n#endif\n", form->file);
  }
  fputs("#define MD_PAIR_STYLES(STYLE)", file);
  MD_FOR_TERMS (term, field)
    if (!md_term_is_many_body(term))
      fprintf(file, " STYLE(%s, %d, %d, %lld, %d)", term->pair.name, (int)(term - field->terms),
              term->column, (long long)term->table_at,
              term->modifiers.shift && !term->pair.ignores_shift);
  fputc('\n', file);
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
  if (file) write_style_file(file, table->field);
  if (!file || fclose(file) != 0)
    return yoke_stage_fail(simulation->stage, YOKE_FAILED, "out of host memory");
  list_sources(table->field, table->sources);
  table->sources[count] = (yoke_source){"md/pair_style.h", table->style_file};
  return YOKE_OK;
}
