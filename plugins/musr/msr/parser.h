// What the parts of the .msr parser share.
#ifndef MUSR_MSR_PARSER_H
#define MUSR_MSR_PARSER_H

#include "msr/input.h"
#include "msr/text.h"

typedef struct musr_line {
  int number;
  char *text; // the input's own copy, without leading blanks
} musr_line;

// The keyword's line, and those after it that are neither blank nor comments.
typedef struct musr_block {
  musr_line *head; // NULL where the file lacks the block
  musr_line *lines;
  int count;
} musr_block;

typedef struct musr_parser {
  yoke_stage *stage;
  musr_input *input;
  int line; // for messages
  int count;
  const char *words[MUSR_MAX_LINE_BYTES / 2 + 1];
} musr_parser;

// words.c

// Records a message about bad input at the parser's line; use musr_refuse.
void musr_explain(const musr_parser *parser, const char *format, ...) YOKE_PRINTF(2, 3);
#define musr_refuse(parser, ...) (musr_explain(parser, __VA_ARGS__), YOKE_BAD_INPUT)

// Zeroed memory that the input owns, or NULL with the message recorded.
void *musr_allocate(const musr_parser *parser, size_t count, size_t size);

// Makes this the parser's line and cuts it into `words`, up to the first of the `stops`.
void musr_split(musr_parser *parser, const musr_line *line, const char *stops);
// The first word must have so many others after it; `form` shows what they should be.
yoke_status musr_expect_values(const musr_parser *parser, int fewest, int most, const char *form);

// The number that all of `word` spells after `prefix` (in any case), or -1.
int musr_number_after(const char *prefix, const char *word);
yoke_status musr_parse_real(const musr_parser *parser, const char *word, double *value);
yoke_status musr_parse_integer(const musr_parser *parser, const char *word, int least, int *value);
yoke_status musr_parse_range(const musr_parser *parser, const char *const *words,
                             musr_range *range);
yoke_status musr_check_parameter(const musr_parser *parser, int number);
// A parameter's number, or with the bit 1 << kind set in `kinds` also a map or a function.
yoke_status musr_parse_reference(const musr_parser *parser, const char *word, unsigned kinds,
                                 musr_reference *reference);

// The blocks, in the order in which they must be parsed.

yoke_status musr_parse_parameters(musr_parser *parser, const musr_block *block);
yoke_status musr_parse_functions(musr_parser *parser, const musr_block *block);
yoke_status musr_parse_terms(musr_parser *parser, const musr_block *block);
// Reads the keys of a RUN block, or of GLOBAL, as they stand.
yoke_status musr_parse_keys(musr_parser *parser, const musr_block *block, bool global,
                            musr_run *run);
// Completes a run from GLOBAL, checks it, and marks the parameters that it uses.
yoke_status musr_complete_run(musr_parser *parser, const musr_run *global, musr_run *run);
yoke_status musr_parse_commands(musr_parser *parser, const musr_block *block);

// Whichever is nearest to `word` of `best` and the keywords of the blocks.
const char *musr_nearer_keyword(const char *word, const char *best);

#endif
