// Cuts a file into blocks, and has them parsed so that each refers only to earlier ones.
#include "msr/parser.h"

#include <errno.h>
#include <yoke/spelling.h>

typedef enum block_kind {
  FITPARAMETER,
  THEORY,
  FUNCTIONS,
  GLOBAL,
  RUN,
  COMMANDS,
  FOURIER,
  PLOT,
  STATISTIC,
  BLOCK_KINDS
} block_kind;

static const char *const KEYWORDS[BLOCK_KINDS] = {"FITPARAMETER", "THEORY", "FUNCTIONS",
                                                  "GLOBAL",       "RUN",    "COMMANDS",
                                                  "FOURIER",      "PLOT",   "STATISTIC"};

typedef struct outline {
  musr_block blocks[BLOCK_KINDS]; // the last of each kind
  musr_block runs[MUSR_MAX_RUNS];
  int run_count;
  musr_block *open;
} outline;

typedef struct musr_allocation {
  struct musr_allocation *next;
  max_align_t memory[];
} musr_allocation;

void *musr_allocate(const musr_parser *parser, size_t count, size_t size) {
  musr_allocation *made = yoke_stage_allocate(parser->stage, 1, sizeof *made + count * size);
  if (!made) return NULL;
  made->next = parser->input->allocations;
  parser->input->allocations = made;
  return made->memory;
}

static char *copy(const musr_parser *parser, const char *text, size_t size) {
  char *made = musr_allocate(parser, size + 1, 1);
  return made ? memcpy(made, text, size) : NULL;
}

const char *musr_nearer_keyword(const char *word, const char *best) {
  for (int kind = 0; kind < BLOCK_KINDS; kind++)
    best = yoke_spelling_nearer(word, best, KEYWORDS[kind]);
  return best;
}

// BLOCK_KINDS for a line that opens none.
static block_kind block_opened_by(const char *line) {
  block_kind kind = 0;
  while (kind < BLOCK_KINDS && strncmp(line, KEYWORDS[kind], strlen(KEYWORDS[kind])) != 0) kind++;
  return kind == RUN && isalpha((unsigned char)line[strlen("RUN")]) ? BLOCK_KINDS : kind;
}

static yoke_status file_line(const musr_parser *parser, musr_line *line, outline *file) {
  const block_kind kind = block_opened_by(line->text);
  if (kind == BLOCK_KINDS) {
    if (file->open) file->open->count++;
    return YOKE_OK;
  }
  musr_block *block = &file->blocks[kind];
  if (block->head && kind != RUN && kind != PLOT && kind != FOURIER)
    return musr_refuse(parser, "a second %s block; merge it into the one at line %d",
                       KEYWORDS[kind], block->head->number);
  if (kind == RUN && file->run_count == MUSR_MAX_RUNS)
    return musr_refuse(parser, "more than %d RUN blocks; split the fit", MUSR_MAX_RUNS);
  *block = (musr_block){line, line + 1, 0};
  file->open = kind == RUN ? &file->runs[file->run_count++] : block;
  *file->open = *block;
  return YOKE_OK;
}

static int count_lines(musr_span rest) {
  int count = 0;
  for (musr_span ending; rest.length > 0;) count += !musr_is_remark(musr_take_line(&rest, &ending));
  return count;
}

static yoke_status keep_title(const musr_parser *parser, musr_span line) {
  if (line.length >= 3 && memcmp(line.start, "\xEF\xBB\xBF", 3) == 0)
    line = (musr_span){line.start + 3, line.length - 3};
  while (line.length > 0 && strchr(MUSR_BLANKS, line.start[line.length - 1])) line.length--;
  parser->input->title = copy(parser, line.start, line.length);
  return parser->input->title ? YOKE_OK : YOKE_FAILED;
}

static yoke_status find_blocks(musr_parser *parser, outline *file) {
  const musr_input *input = parser->input;
  musr_span rest = {input->text, (int)input->size}, ending;
  YOKE_TRY(keep_title(parser, musr_take_line(&rest, &ending)));
  musr_line *next = musr_allocate(parser, count_lines(rest), sizeof *next);
  char *own = copy(parser, input->text, input->size);
  if (!next || !own) return YOKE_FAILED;
  for (parser->line = 2; rest.length > 0; parser->line++) {
    musr_span line = musr_take_line(&rest, &ending);
    if (musr_is_remark(line)) continue;
    musr_skip_blanks(&line);
    if (line.length > MUSR_MAX_LINE_BYTES)
      return musr_refuse(parser, "the line has more than %d bytes; shorten it",
                         MUSR_MAX_LINE_BYTES);
    *next = (musr_line){parser->line, own + (line.start - input->text)};
    next->text[line.length] = '\0';
    YOKE_TRY(file_line(parser, next++, file));
  }
  return YOKE_OK;
}

static yoke_status require(const musr_parser *parser, const outline *file, block_kind kind) {
  if (file->blocks[kind].head) return YOKE_OK;
  return yoke_stage_fail(parser->stage, YOKE_BAD_INPUT,
                         "%s: there is no %s block; an .msr file has a title in line 1, and then "
                         "lines that start with FITPARAMETER, THEORY and RUN in capitals",
                         parser->input->path, KEYWORDS[kind]);
}

static yoke_status parse_runs(musr_parser *parser, const outline *file) {
  musr_input *input = parser->input;
  musr_run global = {0};
  YOKE_TRY(musr_parse_keys(parser, &file->blocks[GLOBAL], true, &global));
  input->runs = musr_allocate(parser, file->run_count, sizeof *input->runs);
  if (!input->runs) return YOKE_FAILED;
  input->run_count = file->run_count;
  for (int i = 0; i < input->run_count; i++) {
    YOKE_TRY(musr_parse_keys(parser, &file->runs[i], false, &input->runs[i]));
    YOKE_TRY(musr_complete_run(parser, &global, &input->runs[i]));
  }
  return YOKE_OK;
}

static yoke_status parse(musr_parser *parser, const char *path, const char *text, size_t size) {
  musr_input *input = parser->input;
  input->path = copy(parser, path, strlen(path));
  input->text = copy(parser, text, size);
  input->size = size;
  if (!input->path || !input->text) return YOKE_FAILED;

  outline file = {0};
  YOKE_TRY(find_blocks(parser, &file));
  YOKE_TRY(require(parser, &file, FITPARAMETER));
  YOKE_TRY(require(parser, &file, THEORY));
  YOKE_TRY(require(parser, &file, RUN));
  YOKE_TRY(musr_parse_parameters(parser, &file.blocks[FITPARAMETER]));
  YOKE_TRY(musr_parse_functions(parser, &file.blocks[FUNCTIONS]));
  YOKE_TRY(musr_parse_terms(parser, &file.blocks[THEORY]));
  YOKE_TRY(parse_runs(parser, &file));
  const musr_block *statistic = &file.blocks[STATISTIC];
  if (statistic->head) {
    input->statistic_line = statistic->head->number;
    input->statistic_end = statistic->head[statistic->count].number;
  }
  return musr_parse_commands(parser, &file.blocks[COMMANDS]);
}

yoke_status musr_input_parse(yoke_stage *stage, const char *path, const char *text, size_t size,
                             musr_input **input) {
  *input = NULL;
  if (memchr(text, '\0', size))
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s is not plain text; if it is UTF-16, save it as UTF-8, and if it is "
                           "MUD data, name it in the RUN line of a fit's .msr file",
                           path);
  if (size > MUSR_MAX_INPUT_BYTES)
    return yoke_stage_fail(
        stage, YOKE_BAD_INPUT,
        "%s has more than the %d bytes that an .msr file may have; split the fit", path,
        MUSR_MAX_INPUT_BYTES);
  musr_parser parser = {.stage = stage, .input = yoke_stage_allocate(stage, 1, sizeof **input)};
  if (!parser.input) return YOKE_FAILED;
  const yoke_status status = parse(&parser, path, text, size);
  if (status == YOKE_OK)
    *input = parser.input;
  else
    musr_input_free(parser.input);
  return status;
}

static yoke_status fail_to_read(yoke_stage *stage, const char *path) {
  return yoke_stage_fail(stage, YOKE_BAD_INPUT, "cannot read %s: %s", path, strerror(errno));
}

static yoke_status read_open(yoke_stage *stage, const char *path, FILE *file, musr_input **input) {
  char *text = yoke_stage_allocate(stage, MUSR_MAX_INPUT_BYTES + 1, 1);
  if (!text) return YOKE_FAILED;
  const size_t size = fread(text, 1, MUSR_MAX_INPUT_BYTES + 1, file);
  const yoke_status status =
      ferror(file) ? fail_to_read(stage, path) : musr_input_parse(stage, path, text, size, input);
  free(text);
  return status;
}

yoke_status musr_input_read(yoke_stage *stage, const char *path, musr_input **input) {
  *input = NULL;
  FILE *file = fopen(path, "rb");
  if (!file) return fail_to_read(stage, path);
  const yoke_status status = read_open(stage, path, file, input);
  fclose(file);
  return status;
}

void musr_input_free(musr_input *input) {
  if (!input) return;
  for (musr_allocation *next = input->allocations; next;) {
    musr_allocation *done = next;
    next = next->next;
    free(done);
  }
  free(input);
}
