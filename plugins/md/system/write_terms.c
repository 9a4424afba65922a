// The sections Bonds, Angles, Dihedrals and Impropers of write_data, by the ids of the atoms that
// keep the terms, so that a file does not depend on the number of ranks.
#include "system/write_terms.h"

#include "molecules/terms.h"
#include "system/population.h"

#include <ctype.h>
#include <inttypes.h>

enum { RANK, ORDER, TERM }; // the words of a record

static int route_to_rank(const yoke_comm *comm, int64_t rank) {
  (void)comm;
  return (int)rank;
}

static yoke_status line_up(md_pile *terms, int kind) {
  md_simulation *simulation = terms->simulation;
  int64_t largest = 0;
  md_term_rows rows;
  YOKE_TRY(md_population_largest_id(simulation, &largest));
  YOKE_TRY(md_terms_on_host(simulation, kind, YOKE_READ, &rows));
  const int64_t ids_per_rank = largest / yoke_comm_size(simulation->comm) + 1;
  MD_EACH_TERM (slot, &rows) {
    const int64_t *term = md_term_at(&rows, slot), place = term[1 + md_term_keeper(kind)] - 1;
    int64_t record[TERM + MD_MAX_TERM_WORDS] = {
        [RANK] = place / ids_per_rank, [ORDER] = place * MD_MAX_PER_ATOM + slot % rows.per_atom};
    memcpy(record + TERM, term, rows.width * sizeof *term);
    YOKE_TRY(md_pile_add(terms, record));
  }
  YOKE_TRY(md_pile_send(terms, route_to_rank));
  md_pile_sort(terms);
  return YOKE_OK;
}

static yoke_status print_section(md_text_file *file, md_pile *terms, int kind) {
  const char *name = md_term_name(kind);
  int64_t before = 0, total = 0;
  YOKE_TRY(line_up(terms, kind));
  YOKE_TRY(md_count_across(terms->simulation, terms->count, &before, &total));
  YOKE_TRY(md_text_file_send(file));
  md_text_file_print_once(file, "\n%c%ss\n\n", toupper(*name), name + 1);
  for (int64_t k = 0; k < terms->count; k++) {
    md_text_file_print(file, "%" PRId64, before + k + 1);
    for (int word = TERM; word < terms->width; word++)
      md_text_file_print(file, " %" PRId64, md_pile_at(terms, k)[word]);
    md_text_file_put(file, "\n", 1);
  }
  return YOKE_OK;
}

yoke_status md_print_terms(md_text_file *file, md_simulation *simulation) {
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    if (simulation->model.topology.terms[kind].count == 0) continue;
    md_pile terms = md_pile_of(simulation, TERM + md_term_words(kind));
    const yoke_status status = print_section(file, &terms, kind);
    md_pile_free(&terms);
    YOKE_TRY(status);
  }
  return YOKE_OK;
}
