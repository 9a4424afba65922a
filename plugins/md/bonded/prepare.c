// Before a run: each kind's table of coefficients, and the program with its styles in it.
#include "bonded/state.h"
#include "engine/sources.h"
#include "script/state.h"

#include <math.h>

static const double RADIANS_PER_DEGREE = 3.14159265358979323846 / 180;

static double in_radians(const md_grant *grant, int parameter) {
  const md_bonded_word word = grant->part->form.parameters[parameter].word;
  const bool is_angle = word == MD_DEGREES || word == MD_WHOLE_DEGREES;
  return grant->parameters[parameter] * (is_angle ? RADIANS_PER_DEGREE : 1);
}

yoke_status md_rest_shape(md_instance *self, int kind, int type, double *value) {
  const md_term_style *style = md_simulation_of(self)->bonded->styles[kind];
  const char *name = md_term_name(kind);
  if (!style) return md_refuse(self->origin, "it needs a style for %ss: use %s_style", name, name);
  const md_grant *grant = md_grant_of(style, type);
  const int rest = grant && grant->part ? grant->part->form.rest_parameter : 0;
  *value = rest ? in_radians(grant, rest - 1) : 0;
  if (*value == 0)
    return md_refuse(self->origin, "no %s_coeff gives type %d a %s at rest", name, type,
                     kind == MD_BOND ? "length" : "value");
  return YOKE_OK;
}

static yoke_status open_helper(md_simulation *simulation, const md_words *words) {
  md_bonded *bonded = simulation->bonded;
  md_words place = *words;
  if (bonded->helper) return YOKE_OK;
  YOKE_TRY(md_instance_create(simulation, NULL, "bonded", "all", &place, &bonded->helper));
  md_instance *self = bonded->helper;
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    md_term_kernel *kernel = &bonded->kernels[kind];
    YOKE_TRY(md_make_buffer(self, "bonded coefficients", YOKE_BYTE, 0, &kernel->table));
    YOKE_TRY(md_make_buffer(self, "strained terms", YOKE_BYTE, 0, &kernel->strains));
  }
  for (int k = 0; k < 2; k++) {
    YOKE_TRY(
        md_make_buffer(self, "bonded forces", YOKE_INT64, 3 * (k + 1), &bonded->force_sums[k]));
    YOKE_TRY(md_make_buffer(self, "bonded shares", YOKE_INT64, MD_POTENTIAL_COLUMNS * (k + 1),
                            &bonded->share_sums[k]));
  }
  YOKE_TRY(md_make_buffer(self, "1-4 charges", YOKE_DOUBLE, 0, &bonded->charges));
  YOKE_TRY(md_make_buffer(self, "1-4 coefficients", YOKE_BYTE, 0, &bonded->end_pairs));
  return md_make_total(self, YOKE_SUM, MD_BONDED_SUMS, &bonded->total);
}

// A type's row is its part's number, or -1 for none, and then the coefficients.
static void fill_row(const md_term_style *style, const md_grant *grant, double *row) {
  const md_part *part = grant->part;
  row[0] = part ? (double)(part - style->parts) : -1;
  if (!part) return;
  double parameters[MD_MAX_BONDED_PARAMETERS] = {0};
  for (int k = 0; k < part->parameter_count; k++) parameters[k] = in_radians(grant, k);
  if (part->form.derive)
    part->form.derive(parameters, row + 1);
  else
    memcpy(row + 1, parameters, part->parameter_count * sizeof *row);
}

static yoke_status load_table(md_bonded *bonded, const md_term_style *style, int types, int width) {
  double *table = yoke_stage_allocate(bonded->helper->stage, (size_t)types * width, sizeof *table);
  if (!table) return YOKE_FAILED;
  for (int k = 0; k < types; k++) fill_row(style, &style->grants[k], table + (size_t)k * width);
  const yoke_status status = md_upload_reals(bonded->helper, bonded->kernels[style->kind].table,
                                             table, (int64_t)types * width);
  free(table);
  return status;
}

// `values` has room for two tables of parameters, and behind them for their coefficients.
static yoke_status derive_end_pairs(md_bonded *bonded, md_instance *asker, int64_t pairs,
                                    double *values) {
  double *epsilon = values, *sigma = values + pairs, *coefficients = values + 2 * pairs;
  YOKE_TRY(md_read_pair_parameter(asker, "epsilon14", epsilon));
  YOKE_TRY(md_read_pair_parameter(asker, "sigma14", sigma));
  for (int64_t k = 0; k < pairs; k++) {
    coefficients[2 * k] = 4 * epsilon[k] * pow(sigma[k], 12);
    coefficients[2 * k + 1] = 4 * epsilon[k] * pow(sigma[k], 6);
  }
  return md_upload_reals(bonded->helper, bonded->end_pairs, coefficients, 2 * pairs);
}

static yoke_status load_end_pairs(md_simulation *simulation, md_instance *asker) {
  const md_topology *topology = &simulation->model.topology;
  if (topology->lj_factors[MD_LEVELS] != 0 || topology->coulomb_factors[MD_LEVELS] != 0)
    return md_refuse(asker->origin, "with weights, 1-4 pairs would count twice; use "
                                    "'special_bonds charmm', or weights of 0");
  if (!topology->has_charges)
    return md_refuse(asker->origin, "its weighted 1-4 pairs need an atom_style with charges");
  const int64_t pairs = (int64_t)simulation->model.types * simulation->model.types;
  double *values = yoke_stage_allocate(simulation->stage, 4 * pairs, sizeof *values);
  const yoke_status status =
      values ? derive_end_pairs(simulation->bonded, asker, pairs, values) : YOKE_FAILED;
  free(values);
  return status;
}

// The part that gives any type a pair term, or NULL.
static const md_part *part_with_pairs(const md_term_style *style, int types) {
  for (const md_grant *grant = style->grants; grant < style->grants + types; grant++) {
    const int weight = grant->part ? grant->part->form.pair_weight_parameter : 0;
    if (weight && grant->parameters[weight - 1] != 0) return grant->part;
  }
  return NULL;
}

static void write_style_file(FILE *file, const void *context) {
  const md_term_style *style = context;
  MD_FOR_PARTS (part, style)
    if (part->form.name) fprintf(file, "#include \"%s\"\n", part->form.file);
  fputs("#define MD_BONDED_STYLES(STYLE)", file);
  MD_FOR_PARTS (part, style)
    if (part->form.name)
      fprintf(file, " STYLE(%s, %d)", part->form.name, (int)(part - style->parts));
  fputc('\n', file);
}

static yoke_status gather_sources(yoke_stage *stage, const md_term_style *style,
                                  md_sources *sources) {
  MD_FOR_PARTS (part, style)
    YOKE_TRY(md_sources_add(stage, sources, part->instance->style->sources));
  return md_sources_write(stage, sources, "md/bonded_style.h", write_style_file, style);
}

static yoke_status build(md_simulation *simulation, const md_term_style *style, int width) {
  md_term_kernel *kernel = &simulation->bonded->kernels[style->kind];
  const yoke_constant constants[] = {YOKE_INT_CONSTANT("MD_TERM_ATOMS", md_term_atoms(style->kind)),
                                     YOKE_INT_CONSTANT("MD_BONDED_WIDTH", width),
                                     YOKE_INT_CONSTANT("MD_IS_HYBRID", style->is_hybrid),
                                     YOKE_INT_CONSTANT("MD_END_PAIRS", kernel->has_pairs),
                                     {0}};
  md_sources sources = {0};
  yoke_status status = gather_sources(simulation->stage, style, &sources);
  if (status == YOKE_OK)
    status = md_build_program(simulation->stage, &simulation->model, "md/bonded.c", sources.files,
                              constants, &kernel->program);
  md_sources_clear(&sources);
  return status;
}

static yoke_status prepare_style(md_simulation *simulation, const md_words *words,
                                 const md_term_style *style, int types) {
  md_term_kernel *kernel = &simulation->bonded->kernels[style->kind];
  const char *name = md_term_name(style->kind);
  for (int type = 1; type <= types; type++)
    if (!md_grant_of(style, type))
      return md_refuse(words, "%s type %d has no coefficients; give them with %s_coeff", name, type,
                       name);
  int width = 0;
  MD_FOR_PARTS (part, style) {
    YOKE_TRY(md_instance_prepare(part->instance));
    kernel->may_complain |= part->form.complaint != NULL;
    if (part->form.name && part->form.coefficient_count >= width)
      width = 1 + part->form.coefficient_count;
  }
  if (!width) return YOKE_OK;
  YOKE_TRY(open_helper(simulation, words));
  const md_part *paired = part_with_pairs(style, types);
  kernel->has_pairs = paired;
  if (paired) YOKE_TRY(load_end_pairs(simulation, paired->instance));
  YOKE_TRY(load_table(simulation->bonded, style, types, width));
  if (!simulation->rehearsal) YOKE_TRY(md_clear_strains(kernel));
  const bool builds = !simulation->rehearsal || yoke_stage_only_checks(simulation->stage);
  return builds ? build(simulation, style, width) : YOKE_OK;
}

yoke_status md_bonded_prepare(md_simulation *simulation, const md_words *words) {
  md_bonded *bonded = simulation->bonded;
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    const md_term_set *terms = &simulation->model.topology.terms[kind];
    md_term_kernel *kernel = &bonded->kernels[kind];
    *kernel = (md_term_kernel){.table = kernel->table, .strains = kernel->strains};
    if (bonded->styles[kind] && terms->types)
      YOKE_TRY(prepare_style(simulation, words, bonded->styles[kind], terms->types));
    else if (terms->count)
      md_warn(simulation, "%s:%d: there are %ss but no %s_style, so they exert no force",
              words->file, words->line, md_term_name(kind), md_term_name(kind));
  }
  bonded->is_current = true;
  bonded->warnings = 0;
  bonded->owes_loss_warning = simulation->script->thermo.table.lost_bond == MD_LOST_WARN;
  return YOKE_OK;
}
