// pair_style table. Splines through a file's points are sampled at even steps of r^2, and the
// kernel interpolates between those samples, each as LAMMPS does.
#include "md-pair/table_shared.h"
#include "styles.h"
#include "table_file.h"

#include <math.h>

enum { MOST_BINS = 1 << 24 }; // of all tables: the kernel counts them in a float

typedef enum method { LOOKUP, LINEAR, SPLINE } method;
static const int TERMS[] = {[LOOKUP] = 1, [LINEAR] = 2, [SPLINE] = 4};

typedef struct table {
  method method;
  int points;
  int used_bins;
  double *values;
} table;

static yoke_status create(md_instance *self, md_words *words) {
  table *style = self->state;
  int chosen = 0;
  int64_t points = 0;
  YOKE_TRY(
      md_words_choice(words, "interpolation", MD_CHOICES("lookup", "linear", "spline"), &chosen));
  YOKE_TRY(md_words_integer(words, "the number of points", 2, MOST_BINS / 2, &points));
  *style = (table){.method = chosen, .points = (int)points};
  return YOKE_OK;
}

static void destroy(md_instance *self) { free(((table *)self->state)->values); }

static int64_t value_count(const table *style) {
  return TABLE_HEAD + (int64_t)style->used_bins * TERMS[style->method];
}

static double force_over_r(const table_section *section, double r2) {
  return spline_value(&section->force, sqrt(r2)) / sqrt(r2);
}

// A linear table that has the file's own points takes them as they are.
static void sample(const table *style, const table_section *section, double cutoff, spline *force,
                   spline *energy) {
  const double inner2 = section->first * section->first;
  const double step = (cutoff * cutoff - inner2) / (style->points - 1);
  const bool as_listed = style->method == LINEAR && section->even_in_r2 &&
                         section->force.count == style->points && cutoff == section->last;
  for (int k = 0; k < style->points; k++) {
    const double r2 = inner2 + (style->method == LOOKUP ? k + 0.5 : k) * step;
    force->x[k] = energy->x[k] = r2;
    force->y[k] = as_listed ? section->force.y[k] / sqrt(r2) : force_over_r(section, r2);
    energy->y[k] = as_listed ? section->energy.y[k] : spline_value(&section->energy, sqrt(r2));
  }
}

// Of force / r by r^2 at the first or last sample: from FPRIME where that applies, and else from a
// chord over a tenth of a step.
static double end_slope(const table_section *section, const spline *force, int end, bool is_given) {
  const int k = end ? force->count - 1 : 0;
  const double r2 = force->x[k], reach = (end ? -0.1 : 0.1) * (force->x[1] - force->x[0]);
  if (is_given) return (section->force_slopes[end] - force->y[k]) / (2 * r2);
  return (force_over_r(section, r2 + reach) - force->y[k]) / reach;
}

static void fit(const table_section *section, double cutoff, spline *force, spline *energy) {
  const bool is_whole = cutoff == section->force.x[section->force.count - 1];
  spline_fit(energy, -force->y[0] / 2, -force->y[force->count - 1] / 2);
  spline_fit(force, end_slope(section, force, 0, section->has_force_slopes),
             end_slope(section, force, 1, section->has_force_slopes && is_whole));
}

// A spline that was never fitted has no curvature, and so its pieces are straight lines.
static void append_bins(table *style, const spline *samples) {
  for (int k = 0; k < style->points - 1; k++) {
    double terms[4];
    spline_piece(samples, k, terms);
    memcpy(style->values + value_count(style), terms, TERMS[style->method] * sizeof *terms);
    style->used_bins++;
  }
}

static yoke_status make_room(table *style, const md_words *words) {
  const int bins = style->points - 1;
  if (style->used_bins + 2 * bins > MOST_BINS)
    return md_refuse(words, "all tables together may have %d points; lower pair_style's N",
                     MOST_BINS / 2);
  const size_t count = value_count(style) + (size_t)2 * bins * TERMS[style->method];
  double *values = realloc(style->values, count * sizeof *values);
  if (!values) return yoke_stage_fail(words->stage, YOKE_FAILED, "out of host memory");
  for (int k = 0; k < TABLE_HEAD; k++) values[k] = bins;
  style->values = values;
  return YOKE_OK;
}

static yoke_status append_section(table *style, const md_words *words, const table_section *section,
                                  double cutoff) {
  spline force = {0}, energy = {0};
  yoke_status status = make_room(style, words);
  if (status == YOKE_OK) status = spline_allocate(words->stage, style->points, &force);
  if (status == YOKE_OK) status = spline_allocate(words->stage, style->points, &energy);
  if (status == YOKE_OK) {
    sample(style, section, cutoff, &force, &energy);
    if (style->method == SPLINE) fit(section, cutoff, &force, &energy);
    append_bins(style, &force);
    append_bins(style, &energy);
  }
  spline_free(&force);
  spline_free(&energy);
  return status;
}

static yoke_status take_section(md_instance *self, md_words *words, table_section *section,
                                md_pair_values *pair) {
  table *style = self->state;
  const char *path = NULL;
  YOKE_TRY(md_words_text(words, "the file", &path));
  YOKE_TRY(md_words_text(words, "the table's keyword", &section->keyword));
  YOKE_TRY(table_section_read(self, words, path, section));
  pair->cutoff = section->last;
  if (md_words_left(words)) YOKE_TRY(md_words_real(words, "the cutoff", &pair->cutoff));
  if (pair->cutoff <= section->first || pair->cutoff > section->last)
    return md_refuse(words, "the cutoff %.15g is outside the table, which goes from %.15g to %.15g",
                     pair->cutoff, section->first, section->last);
  const double inner2 = section->first * section->first;
  pair->parameters[TABLE_INNER2] = inner2;
  pair->parameters[TABLE_BINS_PER_R2] =
      (style->points - 1) / (pair->cutoff * pair->cutoff - inner2);
  pair->parameters[TABLE_FIRST_BIN] = style->used_bins;
  return append_section(style, words, section, pair->cutoff);
}

static yoke_status take(md_instance *self, md_words *words, md_pair_values *pair) {
  table_section section = {0};
  const yoke_status status = take_section(self, words, &section, pair);
  spline_free(&section.energy);
  spline_free(&section.force);
  return status;
}

static const double *values_of(const md_instance *self, int64_t *count) {
  const table *style = self->state;
  *count = value_count(style);
  return style->values;
}

static const md_pair_parameter parameters[TABLE_COEFFICIENTS + 1] = {
    [TABLE_INNER2] = {"inner2", MD_NOT_MIXED},
    [TABLE_BINS_PER_R2] = {"bins per r2", MD_NOT_MIXED},
    [TABLE_FIRST_BIN] = {"first bin", MD_NOT_MIXED},
};

static const md_pair_form *specialise(const md_instance *self);

#define FORM(form_name)                                                                            \
  {                                                                                                \
    .struct_size = sizeof(md_pair_form), .name = (form_name), .file = "md-pair/table.h",           \
    .parameters = parameters, .ignores_shift = true, .has_own_cutoffs = true,                      \
    .stays_out_of_data_files = true, .take = take, .table = values_of, .specialise = specialise    \
  }

static const md_pair_form forms[] = {[LOOKUP] = FORM("table_lookup"),
                                     [LINEAR] = FORM("table_linear"),
                                     [SPLINE] = FORM("table_spline")};

static const md_pair_form *specialise(const md_instance *self) {
  return &forms[((const table *)self->state)->method];
}

const md_style pair_table = {PAIR_STYLE("table"), .state_size = sizeof(table), .create = create,
                             .destroy = destroy, .pair = forms};
