// pair_style my/lj CUTOFF, with pair_coeff I J EPSILON SIGMA: the bits of lj/cut.
#include <math.h>
#include <yoke/md_style.h>

static const char source[] =
    "YOKE_FUNCTION md_real my_lj_force(md_pair_input pair) {\n"
    "  const md_real *c = pair.coefficients;\n"
    "  const md_real s2 = yoke_fast_reciprocal(pair.r2), s6 = s2 * s2 * s2;\n"
    "  return s6 * s2 * (c[0] * s6 - c[1]);\n"
    "}\n"
    "YOKE_FUNCTION md_real my_lj_energy(md_pair_input pair) {\n"
    "  const md_real *c = pair.coefficients;\n"
    "  const md_real s2 = yoke_fast_reciprocal(pair.r2), s6 = s2 * s2 * s2;\n"
    "  return (md_real)(1.0 / 12) * s6 * (c[0] * s6 - 2 * c[1]);\n"
    "}\n";

static const md_pair_parameter parameters[] = {
    {"epsilon", MD_MIXED_ENERGY}, {"sigma", MD_MIXED_DISTANCE}, {0}};

static void derive(const md_instance *self, const md_pair_values *pair, double *c) {
  (void)self;
  const double epsilon = pair->parameters[0], sigma = pair->parameters[1];
  c[0] = 48 * epsilon * pow(sigma, 12);
  c[1] = 24 * epsilon * pow(sigma, 6);
}

static const md_pair_form form = {.struct_size = sizeof form,
                                  .name = "my_lj",
                                  .source = source,
                                  .parameters = parameters,
                                  .coefficient_count = 2,
                                  .derive = derive};
static const md_style style = {MD_STYLE_HEAD, .kind = MD_PAIR, .name = "my/lj", .pair = &form};
static const yoke_offer offers[] = {MD_OFFER(style), {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "my_lj", .offers = offers};
