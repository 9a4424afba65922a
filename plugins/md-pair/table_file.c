#include "table_file.h"

#include <math.h>
#include <stdio.h>

typedef enum spacing { EVEN_IN_R, EVEN_IN_R2, AS_LISTED } spacing;

typedef struct heading {
  int64_t count;
  spacing spacing;
  double ends[2];
  bool has_force_slopes, is_bitmap;
  double force_slopes[2];
} heading;

static yoke_status take_two(md_words *words, const char *what, double values[2]) {
  YOKE_TRY(md_words_real(words, what, &values[0]));
  return md_words_real(words, what, &values[1]);
}

static yoke_status take_heading_keyword(md_words *words, heading *head) {
  enum { R = EVEN_IN_R, RSQ = EVEN_IN_R2, BITMAP, FPRIME, N };
  static const char *const keywords[] = {"R", "RSQ", "BITMAP", "FPRIME", "N", NULL};
  int keyword = 0;
  YOKE_TRY(md_words_choice(words, "table parameter", keywords, &keyword));
  if (keyword == N) return md_words_integer(words, "N", 2, MD_MAX_FILE_VALUES, &head->count);
  head->has_force_slopes |= keyword == FPRIME;
  head->is_bitmap |= keyword == BITMAP;
  if (keyword == R || keyword == RSQ) head->spacing = keyword;
  return take_two(words, keywords[keyword], keyword == FPRIME ? head->force_slopes : head->ends);
}

static yoke_status read_heading(md_potential_file *file, heading *head) {
  *head = (heading){.spacing = AS_LISTED};
  YOKE_TRY(md_file_next_words(file, "the line with the table's N", 1));
  while (md_words_left(&file->words)) YOKE_TRY(take_heading_keyword(&file->words, head));
  return head->count ? YOKE_OK : md_refuse(&file->words, "this line must give the table's N");
}

static yoke_status find_section(md_potential_file *file, const char *keyword, heading *head) {
  char others[256] = "";
  for (;;) {
    YOKE_TRY(md_file_next_words(file, NULL, 1));
    const char *found = md_words_peek(&file->words);
    if (!found)
      return md_refuse(&file->words, "the file has no table '%s', only:%s", keyword, others);
    if (!strcmp(found, keyword)) return read_heading(file, head);
    const size_t used = strlen(others);
    snprintf(others + used, sizeof others - used, " %s", found);
    YOKE_TRY(read_heading(file, head));
    for (int64_t k = 0; k < head->count; k++)
      YOKE_TRY(md_file_next_words(file, "the last line of a table", 1));
  }
}

static double distance_of(const heading *head, int k, double listed) {
  const double first = head->ends[0], last = head->ends[1], steps = (double)head->count - 1;
  if (head->spacing == AS_LISTED) return listed;
  if (head->spacing == EVEN_IN_R) return first + (last - first) * k / steps;
  return sqrt(first * first + (last * last - first * first) * k / steps);
}

static yoke_status read_row(md_potential_file *file, const heading *head, int k,
                            table_section *section) {
  md_words *words = &file->words;
  double *r = section->energy.x, listed = 0, values[2];
  YOKE_TRY(md_file_next_words(file, "the last line of the table", 1));
  YOKE_TRY(md_words_real(words, "the index", &(double){0}));
  YOKE_TRY(md_words_real(words, "the distance", &listed));
  YOKE_TRY(md_words_real(words, "the energy", &values[0]));
  YOKE_TRY(md_words_real(words, "the force", &values[1]));
  r[k] = section->force.x[k] = distance_of(head, k, listed);
  section->energy.y[k] = file->energy_factor * values[0];
  section->force.y[k] = file->energy_factor * values[1];
  if (r[k] > (k ? r[k - 1] : 0)) return YOKE_OK;
  return md_refuse(words, "the distances must be positive, and rise from line to line");
}

static double chord(const spline *curve, int k) {
  return (curve->y[k + 1] - curve->y[k]) / (curve->x[k + 1] - curve->x[k]);
}

static yoke_status read_section(md_potential_file *file, void *context) {
  table_section *section = context;
  heading head = {0};
  YOKE_TRY(find_section(file, section->keyword, &head));
  if (head.is_bitmap)
    return md_refuse(&file->words, "BITMAP tables are not supported; write one with R or RSQ");
  const int last = (int)head.count - 1;
  YOKE_TRY(spline_allocate(file->words.stage, last + 1, &section->energy));
  YOKE_TRY(spline_allocate(file->words.stage, last + 1, &section->force));
  for (int k = 0; k <= last; k++) YOKE_TRY(read_row(file, &head, k, section));

  section->first = head.spacing == AS_LISTED ? section->force.x[0] : head.ends[0];
  section->last = head.spacing == AS_LISTED ? section->force.x[last] : head.ends[1];
  section->even_in_r2 = head.spacing == EVEN_IN_R2;
  section->has_force_slopes = head.has_force_slopes;
  for (int end = 0; end < 2; end++)
    section->force_slopes[end] = head.has_force_slopes
                                     ? file->energy_factor * head.force_slopes[end]
                                     : chord(&section->force, end ? last - 1 : 0);
  spline_fit(&section->energy, -section->force.y[0], -section->force.y[last]);
  spline_fit(&section->force, section->force_slopes[0], section->force_slopes[1]);
  return YOKE_OK;
}

yoke_status table_section_read(md_instance *self, const md_words *command, const char *path,
                               table_section *section) {
  return md_read_potential_file(self, command, path, read_section, section);
}
