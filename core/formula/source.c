// Decides which function of the source computes which terms, and in what order.
#include "formula/source.h"

// A term to compute, or a slope to store.
typedef struct step {
  int after; // the last term of the value that it needs
  int term, slope;
} step;

enum { NO_SLOPE = -1 };

typedef struct source {
  yoke_writer w;
  yoke_translation *translation;
  int term_count;
  int *after; // by term
  step *steps;
} source;

static void start_function(source *s, bool is_preparing) {
  s->w.is_preparing = is_preparing;
  for (yoke_term_plan *plan = s->w.plans; plan < s->w.plans + s->term_count; plan++)
    plan->is_live = plan->is_written = plan->needs_slopes = false;
}

static void mark_operands(source *s) {
  for (int t = s->term_count - 1; t >= 0; t--) {
    if (!s->w.plans[t].is_live || !yoke_writer_computes(&s->w, t)) continue;
    const yoke_term *term = &s->w.terms[t];
    for (int i = 0; i < term->count; i++) s->w.plans[term->operands[i]].is_live = true;
    if (term->kind == NODE_CALL_SLOPE) s->w.plans[term->operands[0]].needs_slopes = true;
  }
}

static void mark_for_points(source *s, int slope_count) {
  start_function(s, false);
  s->w.plans[s->w.outputs->value].is_live = true;
  for (int i = 0; i < slope_count; i++) s->w.plans[s->w.outputs->slopes[i]].is_live = true;
  mark_operands(s);
}

static int count_below(const int *rising, int count, int value) {
  int below = 0;
  while (below < count && rising[below] < value) below++;
  return below;
}

static void prepare_live_terms(source *s) {
  for (int t = 0; t < s->term_count; t++) {
    const yoke_term *term = &s->w.terms[t];
    yoke_term_plan *plan = &s->w.plans[t];
    const bool is_fixed = term->kind != NODE_NUMBER && !(term->traits & TERM_VARIES);
    if (!plan->is_live || !is_fixed || plan->prepared) continue;
    if (s->w.outputs->prepared) s->w.outputs->prepared[s->translation->prepared_count] = t;
    plan->prepared = ++s->translation->prepared_count;
  }
}

static void assign_places(source *s) {
  yoke_translation *out = s->translation;
  // What a radial slope needs comes first, so a kernel that wants no more loads it in one piece.
  if (s->w.outputs->prepared) {
    s->w.plans[s->w.outputs->slopes[0]].is_live = true;
    mark_operands(s);
    prepare_live_terms(s);
  }
  mark_for_points(s, s->w.outputs->slope_count);
  prepare_live_terms(s);
  for (int t = 0; t < s->term_count; t++) {
    const yoke_term *term = &s->w.terms[t];
    yoke_term_plan *plan = &s->w.plans[t];
    if (term->kind == NODE_VARIABLE)
      plan->place = count_below(out->variables, out->variable_count, term->index);
    if (term->kind == NODE_PARAMETER)
      plan->place = count_below(out->parameters, out->parameter_count, term->index);
    if (plan->is_live && term->kind == NODE_TABLE) {
      plan->place = out->table_size;
      out->table_size += s->w.outputs->functions[term->index].table_size;
    }
  }
  if (out->prepared_count == 0) out->prepared_count = 1;
}

static void write_head(const source *s) {
  const yoke_translation *out = s->translation;
  const char *prefix = s->w.outputs->prefix;
  FILE *file = s->w.file;
  fputs("#include <yoke/special.h>\n\n", file);
  fprintf(file, "#define %s_VARIABLES %d\n", prefix, out->variable_count);
  fprintf(file, "#define %s_PARAMETERS %d\n", prefix, out->parameter_count);
  fprintf(file, "#define %s_PREPARED %d\n", prefix, out->prepared_count);
  fprintf(file, "#define %s_TABLE_SIZE %d\n", prefix, out->table_size);
}

static bool is_called_before(const source *s, int call) {
  for (int t = call - 1; t >= 0; t--)
    if (s->w.terms[t].kind == NODE_CALL && s->w.terms[t].index == s->w.terms[call].index)
      return true;
  return false;
}

// Guarded, since other formulas in the program may call them too.
static void write_functions(const source *s) {
  for (int t = 0; t <= s->w.outputs->value; t++) {
    if (s->w.terms[t].kind != NODE_CALL || is_called_before(s, t)) continue;
    const yoke_function *function = &s->w.outputs->functions[s->w.terms[t].index];
    fprintf(s->w.file, "\n#ifndef YOKE_HAS_%s\n#define YOKE_HAS_%s\n%s\n#endif\n", function->name,
            function->name, function->source);
  }
}

static void write_store(const source *s, const char *array, int place, int term) {
  fprintf(s->w.file, "  %s[%d] = ", array, place);
  yoke_write_term(&s->w, term);
  fputs(";\n", s->w.file);
}

static void write_prepare(source *s) {
  yoke_writer *w = &s->w;
  start_function(s, true);
  for (int t = 0; t < s->term_count; t++) w->plans[t].is_live = w->plans[t].prepared > 0;
  mark_operands(s);
  fprintf(w->file, "\nYOKE_FUNCTION void %s_prepare(const %s *parameters, %s *prepared) {\n",
          w->outputs->prefix, w->real, w->real);
  bool is_empty = true;
  for (int t = 0; t < s->term_count; t++) {
    if (!w->plans[t].is_live) continue;
    if (yoke_writer_computes(w, t)) yoke_write_statement(w, t);
    if (w->plans[t].prepared) write_store(s, "prepared", w->plans[t].prepared - 1, t);
    is_empty = false;
  }
  if (is_empty) write_store(s, "prepared", 0, TERM_ZERO);
  fputs("}\n", w->file);
}

static void write_tabulate(source *s) {
  const yoke_writer *w = &s->w;
  mark_for_points(s, 0);
  fprintf(w->file, "\nYOKE_FUNCTION void %s_tabulate(const %s *prepared, double *tables) {\n",
          w->outputs->prefix, w->real);
  for (int t = 0; t < s->term_count; t++) {
    if (!w->plans[t].is_live || w->terms[t].kind != NODE_TABLE) continue;
    yoke_write_arguments(w, t);
    fprintf(w->file, "  %s_table(a%d, tables + %d);\n  yoke_barrier();\n",
            w->outputs->functions[w->terms[t].index].name, t, w->plans[t].place);
  }
  fputs("}\n", w->file);
}

static int compare_steps(const void *first, const void *second) {
  const step *a = first, *b = second;
  if (a->after != b->after) return a->after - b->after;
  return a->term != b->term ? a->term - b->term : a->slope - b->slope;
}

// The value's terms keep their order, and all else comes as early as it can. So in a sum of many
// peaks, the slopes of each are stored before the next begins, and few registers are in use.
static int schedule(source *s, int slope_count) {
  int count = 0;
  for (int t = 0; t < s->term_count; t++) {
    s->after[t] = 0;
    if (!s->w.plans[t].is_live || !yoke_writer_computes(&s->w, t)) continue;
    const yoke_term *term = &s->w.terms[t];
    if (t <= s->w.outputs->value) s->after[t] = t;
    for (int i = 0; i < term->count; i++)
      if (s->after[term->operands[i]] > s->after[t]) s->after[t] = s->after[term->operands[i]];
    s->steps[count++] = (step){s->after[t], t, NO_SLOPE};
  }
  for (int i = 0; i < slope_count; i++) {
    const int t = s->w.outputs->slopes[i];
    s->steps[count++] = (step){s->after[t], t, i};
  }
  qsort(s->steps, count, sizeof *s->steps, compare_steps);
  return count;
}

static void write_point_function(source *s, bool has_slopes) {
  yoke_writer *w = &s->w;
  const int slope_count = has_slopes ? w->outputs->slope_count : 0;
  mark_for_points(s, slope_count);
  fprintf(w->file,
          "\nYOKE_FUNCTION %s %s_%s(const %s *variables, const %s *prepared, const double *tables",
          w->real, w->outputs->prefix, has_slopes ? "slopes" : "value", w->real, w->real);
  if (has_slopes) fprintf(w->file, ", %s *slopes", w->real);
  fputs(") {\n", w->file);
  const int count = schedule(s, slope_count);
  for (const step *next = s->steps; next < s->steps + count; next++) {
    if (next->slope == NO_SLOPE)
      yoke_write_statement(w, next->term);
    else
      write_store(s, "slopes", next->slope, next->term);
  }
  fputs("  return ", w->file);
  yoke_write_term(w, w->outputs->value);
  fputs(";\n}\n", w->file);
}

yoke_status yoke_source_write(yoke_arena *arena, const yoke_outputs *outputs,
                              yoke_translation *translation) {
  const yoke_graph *graph = outputs->graph;
  source s = {.w = {.outputs = outputs,
                    .terms = graph->terms,
                    .real = graph->type == YOKE_FLOAT ? "float" : "double"},
              .translation = translation,
              .term_count = graph->count};
  if (outputs->real) s.w.real = outputs->real;
  s.w.plans = yoke_arena_allocate(arena, graph->count, sizeof *s.w.plans);
  s.after = yoke_arena_allocate(arena, graph->count, sizeof *s.after);
  s.steps = yoke_arena_allocate(arena, graph->count + outputs->slope_count, sizeof *s.steps);
  if (!s.w.plans || !s.after || !s.steps) return YOKE_FAILED;
  char *text = NULL;
  size_t size;
  s.w.file = open_memstream(&text, &size);
  if (!s.w.file) return yoke_fail(arena->error, YOKE_FAILED, "out of host memory");

  assign_places(&s);
  write_head(&s);
  write_functions(&s);
  yoke_write_outlined(&s.w);
  write_prepare(&s);
  write_tabulate(&s);
  write_point_function(&s, false);
  write_point_function(&s, true);

  const bool is_whole = !ferror(s.w.file), is_closed = fclose(s.w.file) == 0;
  translation->source = text;
  return is_whole && is_closed ? YOKE_OK
                               : yoke_fail(arena->error, YOKE_FAILED, "out of host memory");
}
