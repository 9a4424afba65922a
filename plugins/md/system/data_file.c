#include "system/data_file.h"

#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

static const char BLANKS[] = " \t\r\f\v";

yoke_status md_data_open(md_data_file *file, const md_words *words, const char *path) {
  yoke_stage *stage = file->simulation->stage;
  file->section = "header";
  file->command = words->words[0];
  if (md_lines_open(&file->lines, stage, path) == YOKE_OK) return YOKE_OK;
  char reason[PATH_MAX + 256];
  snprintf(reason, sizeof reason, "%s", yoke_stage_error(stage));
  return md_refuse(words, "%s", reason);
}

yoke_status md_data_next(md_data_file *file) {
  for (;;) {
    YOKE_TRY(md_lines_next(&file->lines, &file->text));
    file->split[0] = (char *)file->section;
    file->words =
        (md_words){.stage = file->simulation->stage,
                   .file = file->lines.path,
                   .line = file->lines.number < INT32_MAX ? (int)file->lines.number : INT32_MAX,
                   .words = file->split,
                   .count = 1,
                   .next = 1};
    if (!file->text) return YOKE_OK;
    char *hash = strchr(file->text, '#');
    file->comment = hash ? hash + 1 : "";
    if (hash) *hash = '\0';
    file->text += strspn(file->text, BLANKS);
    if (*file->text) return YOKE_OK;
  }
}

bool md_data_is_entry(const md_data_file *file) {
  return file->text && (isdigit((unsigned char)*file->text) || strchr("+-.", *file->text));
}

yoke_status md_data_next_entry(md_data_file *file, int64_t index, int64_t count) {
  YOKE_TRY(md_data_next(file));
  if (md_data_is_entry(file)) return YOKE_OK;
  if (!file->text)
    return md_refuse(&file->words,
                     "the file ends after %" PRId64 " of the %" PRId64
                     " lines that its header calls for; is it cut short?",
                     index, count);
  return md_refuse(&file->words,
                   "found '%.60s' after %" PRId64 " of the %" PRId64
                   " lines that the header calls for",
                   file->text, index, count);
}

// 1.5D-3 becomes 1.5e-3.
static void replace_fortran_exponent(char *word) {
  char *mark = word + strspn(word, "+-.0123456789");
  if (mark == word || (*mark != 'D' && *mark != 'd')) return;
  const size_t digits = strspn(mark + 1, "+-0123456789");
  if (digits > 0 && !mark[1 + digits]) *mark = 'e';
}

int md_data_split(md_data_file *file) {
  int count = 0;
  char *rest;
  for (char *word = strtok_r(file->text, BLANKS, &rest); word;
       word = strtok_r(NULL, BLANKS, &rest)) {
    replace_fortran_exponent(word);
    if (++count <= MD_DATA_MAX_WORDS) file->split[file->words.count++] = word;
  }
  return count;
}

void md_data_tidy(char *text) {
  char *end = text, *rest;
  for (char *word = strtok_r(text, BLANKS, &rest); word; word = strtok_r(NULL, BLANKS, &rest)) {
    const size_t length = strlen(word);
    if (end != text) *end++ = ' ';
    memmove(end, word, length);
    end += length;
  }
  *end = '\0';
}

yoke_status md_data_take_section(md_data_file *file, const char *const *names, bool seen[],
                                 int *section) {
  if (md_data_is_entry(file))
    return md_refuse(&file->words, "there are more lines than the header calls for");
  md_data_tidy(file->text);
  file->split[0] = file->command;
  file->split[file->words.count++] = file->text;
  YOKE_TRY(md_words_choice(&file->words, "section", names, section));
  file->section = names[*section];
  file->split[0] = (char *)file->section;
  if (seen[*section]) return md_refuse(&file->words, "the section comes twice");
  seen[*section] = true;
  return YOKE_OK;
}
