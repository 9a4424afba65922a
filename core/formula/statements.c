// The statement that computes one term.
#include "formula/source.h"

#include <math.h>
#include <string.h>

// A, B and C stand for the operands.
static const char *const patterns[NODE_KINDS] = {
    [NODE_NEGATE] = "-A",
    [NODE_NOT] = "A == 0",
    [NODE_ADD] = "A + B",
    [NODE_SUBTRACT] = "A - B",
    [NODE_MULTIPLY] = "A * B",
    [NODE_DIVIDE] = "A / B",
    [NODE_REMAINDER] = "yoke_fmod(A, B)",
    [NODE_LESS] = "A < B",
    [NODE_LESS_OR_EQUAL] = "A <= B",
    [NODE_GREATER] = "A > B",
    [NODE_GREATER_OR_EQUAL] = "A >= B",
    [NODE_EQUAL] = "A == B",
    [NODE_UNEQUAL] = "A != B",
    [NODE_AND] = "A != 0 && B != 0",
    [NODE_OR] = "A != 0 || B != 0",
    [NODE_EXCLUSIVE_OR] = "!A != !B",
    [NODE_TERNARY] = "A != 0 ? B : C",
    [NODE_SIGN] = "A >= 0 ? 1 : -1",
    [NODE_NAN_TO_ZERO] = "A == A ? A : 0",
    [NODE_RECIPROCAL] = "yoke_fast_reciprocal(A)",
    [NODE_EXP2] = "yoke_fast_exp2(A)",
    [NODE_POWER] = "yoke_pow(A, B)",
    [NODE_ATAN2] = "yoke_atan2(A, B)",
    [NODE_HYPOT] = "yoke_hypot(A, B)",
    [NODE_LN] = "yoke_log(A)",
    [NODE_SQRT] = "yoke_fast_sqrt(A)",
    [NODE_EXP] = "yoke_exp(A)",
    [NODE_LOG10] = "yoke_log10(A)",
    [NODE_ABS] = "yoke_abs(A)",
    [NODE_SIN] = "yoke_sin(A)",
    [NODE_COS] = "yoke_cos(A)",
    [NODE_TAN] = "yoke_tan(A)",
    [NODE_ASIN] = "yoke_asin(A)",
    [NODE_ACOS] = "yoke_acos(A)",
    [NODE_ATAN] = "yoke_atan(A)",
    [NODE_CEIL] = "yoke_ceil(A)",
    [NODE_FLOOR] = "yoke_floor(A)",
    [NODE_ROUND] = "yoke_round(A)",
    [NODE_SINH] = "yoke_sinh(A)",
    [NODE_COSH] = "yoke_cosh(A)",
    [NODE_TANH] = "yoke_tanh(A)",
    [NODE_ASINH] = "yoke_asinh(A)",
    [NODE_ACOSH] = "yoke_acosh(A)",
    [NODE_ATANH] = "yoke_atanh(A)",
    [NODE_LOG2] = "yoke_log2(A)",
    [NODE_LOG1P] = "yoke_log1p(A)",
    [NODE_EXPM1] = "yoke_expm1(A)",
    [NODE_ERF] = "yoke_erf(A)",
    [NODE_ERFC] = "yoke_erfc(A)",
    [NODE_GAMMA] = "yoke_gamma(A)",
    [NODE_LGAMMA] = "yoke_lgamma(A)",
    [NODE_DIGAMMA] = "yoke_digamma(A)",
    [NODE_J0] = "yoke_j0(A)",
    [NODE_J1] = "yoke_j1(A)",
    [NODE_Y0] = "yoke_y0(A)",
    [NODE_Y1] = "yoke_y1(A)",
    [NODE_I0] = "yoke_i0(A)",
    [NODE_I1] = "yoke_i1(A)",
};

const char *yoke_node_pattern(yoke_node_kind kind) { return patterns[kind]; }

// Beyond this, inlining the maths library at every use would make a GPU's compiler take minutes.
enum { MOST_TERMS_INLINED = 1500 };

static bool is_outlined(const yoke_writer *w, yoke_node_kind kind) {
  const bool is_call = patterns[kind] && strchr(patterns[kind], '(');
  return is_call && w->outputs->graph->count > MOST_TERMS_INLINED;
}

static bool takes_two(yoke_node_kind kind) { return strchr(patterns[kind], 'B'); }

void yoke_write_outlined(const yoke_writer *writer) {
  const char *real = writer->real;
  for (int kind = 0; kind < NODE_KINDS; kind++) {
    if (!is_outlined(writer, kind)) continue;
    fprintf(writer->file, "YOKE_CALLED_FUNCTION %s %s_call%d(%s A", real, writer->outputs->prefix,
            kind, real);
    if (takes_two(kind)) fprintf(writer->file, ", %s B", real);
    fprintf(writer->file, ") { return %s; }\n", patterns[kind]);
  }
}

// With enough digits to give the same number back.
static void write_number(const yoke_writer *w, double number) {
  const bool is_float = w->outputs->graph->type == YOKE_FLOAT;
  if (is_float) number = (float)number;
  const char *sign = signbit(number) ? "-" : "";
  if (!isfinite(number))
    fprintf(w->file, "(%s(%s)%s)", sign, w->real, isnan(number) ? "NAN" : "INFINITY");
  else if (w->outputs->real)
    fprintf(w->file, "((%s)%.16e)", w->real, number);
  else
    fprintf(w->file, "(%.*e%s)", is_float ? 8 : 16, number, is_float ? "f" : "");
}

bool yoke_writer_computes(const yoke_writer *writer, int term) {
  const yoke_node_kind kind = writer->terms[term].kind;
  if (kind == NODE_NUMBER || kind == NODE_VARIABLE || kind == NODE_PARAMETER) return false;
  return writer->is_preparing || writer->terms[term].traits & TERM_VARIES;
}

void yoke_write_term(const yoke_writer *writer, int term) {
  const yoke_node_kind kind = writer->terms[term].kind;
  const yoke_term_plan *plan = &writer->plans[term];
  if (yoke_writer_computes(writer, term))
    fprintf(writer->file, "t%d", term);
  else if (kind == NODE_NUMBER)
    write_number(writer, writer->terms[term].number);
  else if (kind == NODE_VARIABLE)
    fprintf(writer->file, "variables[%d]", plan->place);
  else if (writer->is_preparing)
    fprintf(writer->file, "parameters[%d]", plan->place);
  else
    fprintf(writer->file, "prepared[%d]", plan->prepared - 1);
}

void yoke_write_arguments(const yoke_writer *writer, int term) {
  const yoke_term *call = &writer->terms[term];
  const int count = writer->outputs->functions[call->index].argument_count;
  fprintf(writer->file, "  const double a%d[] = {", term);
  for (int i = 0; i == 0 || i < count; i++) { // C has no empty arrays
    if (i > 0) fputs(", ", writer->file);
    yoke_write_term(writer, call->operands[i]);
  }
  fputs("};\n", writer->file);
}

static void write_call(const yoke_writer *w, int term) {
  const yoke_term *call = &w->terms[term];
  const yoke_function *function = &w->outputs->functions[call->index];
  char table[32] = "NULL", slopes[32] = "NULL";
  if (function->table_size > 0)
    snprintf(table, sizeof table, "tables + %d", w->plans[call->operands[call->count - 1]].place);
  if (w->plans[term].needs_slopes) {
    snprintf(slopes, sizeof slopes, "s%d", term);
    fprintf(w->file, "  double %s[%d];\n", slopes, function->argument_count);
  }
  yoke_write_arguments(w, term);
  fprintf(w->file, "  const %s t%d = %s(a%d, %s, %s);\n", w->real, term, function->name, term,
          table, slopes);
}

// Writes a sine together with the cosine of the same angle, if both are needed.
static bool write_sincos(yoke_writer *w, int term) {
  yoke_term other = w->terms[term];
  if ((other.kind != NODE_SIN && other.kind != NODE_COS) || is_outlined(w, NODE_SIN)) return false;
  const bool is_sine = other.kind == NODE_SIN;
  other.kind = is_sine ? NODE_COS : NODE_SIN;
  const int partner = yoke_graph_find(w->outputs->graph, &other);
  if (partner < 0 || !w->plans[partner].is_live) return false;
  fprintf(w->file, "  %s t%d, t%d;\n  yoke_sincos(", w->real, term, partner);
  yoke_write_term(w, other.operands[0]);
  fprintf(w->file, ", &t%d, &t%d);\n", is_sine ? term : partner, is_sine ? partner : term);
  w->plans[partner].is_written = true;
  return true;
}

static void write_operation(const yoke_writer *w, int term) {
  const yoke_term *operation = &w->terms[term];
  fprintf(w->file, "  const %s t%d = ", w->real, term);
  if (operation->kind == NODE_CALL_SLOPE)
    fprintf(w->file, "s%d[%d]", operation->operands[0], operation->index);
  const char *pattern = patterns[operation->kind];
  if (is_outlined(w, operation->kind)) {
    fprintf(w->file, "%s_call%d", w->outputs->prefix, operation->kind);
    pattern = strchr(pattern, '(');
  }
  for (const char *at = pattern; at && *at; at++) {
    if (isupper((unsigned char)*at))
      yoke_write_term(w, operation->operands[*at - 'A']);
    else
      fputc(*at, w->file);
  }
  fputs(";\n", w->file);
}

void yoke_write_statement(yoke_writer *writer, int term) {
  const yoke_node_kind kind = writer->terms[term].kind;
  if (writer->plans[term].is_written || kind == NODE_TABLE) return;
  if (kind == NODE_CALL)
    write_call(writer, term);
  else if (!write_sincos(writer, term))
    write_operation(writer, term);
}
