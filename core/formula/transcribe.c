// A formula's tree as kernel source, operation by operation. translate.c simplifies and derives.
#include "formula/tree.h"

#include <stdio.h>

// Where the usual grammar has the same operation, statements.c has its pattern.
static const char *pattern_of(yoke_node_kind kind) {
  if (kind == NODE_MIN) return "A < B ? A : B";
  if (kind == NODE_MAX) return "A > B ? A : B";
  if (kind == NODE_ROUND_HALF_UP) return "A - yoke_floor(A) < 0.5 ? yoke_floor(A) : yoke_ceil(A)";
  return yoke_node_pattern(kind);
}

static void write_operand(FILE *file, const yoke_formula *formula, const yoke_node *node,
                          int number) {
  const yoke_node *operand = node->first;
  for (; operand && number > 0; number--) operand = operand->next;
  fprintf(file, "t%td", operand ? operand - formula->nodes : -1);
}

static void write_statement(FILE *file, const yoke_formula *formula, const yoke_node *node,
                            const char *const *spellings) {
  fprintf(file, "  const double t%td = ", node - formula->nodes);
  if (node->kind == NODE_NUMBER) fprintf(file, "%.16e", node->number);
  const char *at = node->symbol ? spellings[node->symbol->index] : pattern_of(node->kind);
  for (; at && *at; at++) {
    if (node->symbol && *at == '@' && isdigit((unsigned char)at[1]))
      write_operand(file, formula, node, *++at - '0');
    else if (!node->symbol && isupper((unsigned char)*at))
      write_operand(file, formula, node, *at - 'A');
    else
      fputc(*at, file);
  }
  fputs(";\n", file);
}

static const yoke_node *first_leaf(const yoke_node *node) {
  while (node->first) node = node->first;
  return node;
}

yoke_status yoke_formula_transcribe(const yoke_formula *formula, const char *const *spellings,
                                    char **body) {
  size_t size;
  *body = NULL;
  FILE *file = open_memstream(body, &size);
  if (!file) return yoke_fail(&formula->stage->session->error, YOKE_FAILED, "out of host memory");
  for (const yoke_node *node = first_leaf(formula->root); node;
       node = node->next ? first_leaf(node->next) : node->parent)
    write_statement(file, formula, node, spellings);
  fprintf(file, "  const double result = t%td;\n", formula->root - formula->nodes);
  const bool is_whole = !ferror(file);
  if (fclose(file) == 0 && is_whole) return YOKE_OK;
  return yoke_fail(&formula->stage->session->error, YOKE_FAILED, "out of host memory");
}
