// Adds geometric(n, q) = q^n to fit formulas, for whole n below 64, from a table of q's powers.
#include <yoke/fit.h>

static const yoke_function geometric = {
    .struct_size = sizeof geometric,
    .name = "geometric",
    .help = "q^n",
    .argument_count = 2,
    .table_size = 64,
    .table_arguments = 1 << 1,
    .source = "YOKE_FUNCTION void geometric_table(const double *arguments, double *table) {\n"
              "  for (int n = yoke_member(); n < 64; n += yoke_team_size())\n"
              "    table[n] = yoke_pow(arguments[1], (double)n);\n"
              "}\n"
              "YOKE_FUNCTION double geometric(const double *arguments, const double *table,\n"
              "                               double *slopes) {\n"
              "  const int n = arguments[0] > 0 && arguments[0] < 64 ? (int)arguments[0] : 0;\n"
              "  if (slopes) slopes[0] = 0, slopes[1] = n ? n * table[n - 1] : 0;\n"
              "  return table[n];\n"
              "}\n"};

static const yoke_function *const functions[] = {&geometric, NULL};
static const yoke_fit_functions table = {sizeof table, functions};
static const yoke_offer offers[] = {{YOKE_FIT_FUNCTIONS, YOKE_FIT_FUNCTIONS_VERSION, &table}, {0}};

YOKE_PLUGIN = {YOKE_PLUGIN_HEAD, .name = "geometric", .offers = offers};
