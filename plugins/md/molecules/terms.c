#include "molecules/terms.h"

#include "molecules/directory.h"
#include "molecules/molecules.h"

#include <inttypes.h>

yoke_status md_terms_on_host(md_simulation *simulation, int kind, yoke_access access,
                             md_term_rows *rows) {
  const int per_atom = simulation->model.topology.terms[kind].per_atom;
  *rows = (md_term_rows){.per_atom = per_atom, .width = md_term_words(kind)};
  if (per_atom == 0) return YOKE_OK;
  md_atoms *atoms = simulation->atoms;
  if (access != YOKE_READ) atoms->listed = false;
  rows->slots = atoms->count * per_atom;
  rows->words = yoke_buffer_host_rows(atoms->terms[kind], access, 0, atoms->count);
  return rows->words ? YOKE_OK : YOKE_FAILED;
}

yoke_status md_new_terms_add(md_pile *terms, int kind, const int64_t *term) {
  int64_t record[1 + MD_MAX_TERM_WORDS] = {term[1 + md_term_keeper(kind)]};
  memcpy(record + 1, term, md_term_words(kind) * sizeof *term);
  return md_pile_add(terms, record);
}

yoke_status md_terms_look_up(const md_pile *directory, int kind, md_pile *entries) {
  md_term_rows rows;
  YOKE_TRY(md_terms_on_host(directory->simulation, kind, YOKE_READ, &rows));
  MD_EACH_TERM (slot, &rows)
    for (int k = 1; k < rows.width; k++)
      YOKE_TRY(
          md_pile_add(entries, (const int64_t[MD_MAX_ENTRY_WORDS]){md_term_at(&rows, slot)[k]}));
  return md_directory_answer(directory, entries);
}

yoke_status md_most_per_atom(md_simulation *simulation, const md_words *words,
                             const int64_t *counts, const char *what, int *most) {
  const md_atoms *atoms = simulation->atoms;
  const int64_t *ids = yoke_buffer_host_rows(atoms->id, YOKE_READ, 0, atoms->count);
  if (!ids) return YOKE_FAILED;
  int64_t largest[2] = {0}; // the count, and the id of an atom with too many
  for (int64_t row = 0; row < atoms->count; row++) {
    if (counts[row] > largest[0]) largest[0] = counts[row];
    if (counts[row] > MD_MAX_PER_ATOM && ids[row] > largest[1]) largest[1] = ids[row];
  }
  YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_MAXIMUM, YOKE_INT64, largest, 2));
  if (largest[1])
    return md_refuse(words, "atom %" PRId64 " has more than the %d %ss that an atom can have",
                     largest[1], MD_MAX_PER_ATOM, what);
  *most = (int)largest[0];
  return YOKE_OK;
}

static yoke_status fit_rows(md_simulation *simulation, int kind, const md_words *words,
                            const int64_t *counts) {
  md_topology *topology = &simulation->model.topology;
  YOKE_TRY(md_most_per_atom(simulation, words, counts, md_term_name(kind),
                            &topology->terms[kind].per_atom));
  return md_atoms_equip(simulation->atoms, topology);
}

// Moves each atom's terms to the front of its row, and counts them.
static yoke_status close_gaps(md_simulation *simulation, int kind, int64_t *counts) {
  md_term_rows rows;
  YOKE_TRY(md_terms_on_host(simulation, kind, YOKE_READ_WRITE, &rows));
  const size_t bytes = rows.width * sizeof *rows.words;
  for (int64_t slot = 0; slot < rows.slots; slot++) {
    const int64_t row = slot / rows.per_atom;
    int64_t *term = md_term_at(&rows, slot);
    int64_t *front = md_term_at(&rows, row * rows.per_atom + counts[row]);
    counts[row] += *term != 0;
    if (*term && front == term) continue;
    if (*term) memcpy(front, term, bytes);
    memset(term, 0, bytes);
  }
  return YOKE_OK;
}

static yoke_status append(const md_pile *terms, int kind, const md_words *words, int64_t *counts) {
  md_simulation *simulation = terms->simulation;
  YOKE_TRY(close_gaps(simulation, kind, counts));
  for (int64_t k = 0; k < terms->count; k++) counts[*md_pile_at(terms, k)]++;
  YOKE_TRY(fit_rows(simulation, kind, words, counts));
  md_term_rows rows;
  YOKE_TRY(md_terms_on_host(simulation, kind, YOKE_READ_WRITE, &rows));
  for (int64_t k = terms->count - 1; k >= 0 && rows.words; k--) {
    const int64_t *record = md_pile_at(terms, k), row = *record;
    memcpy(md_term_at(&rows, row * rows.per_atom + --counts[row]), record + 1,
           rows.width * sizeof *record);
  }
  return YOKE_OK;
}

yoke_status md_terms_attach(md_pile *terms, int kind, const md_words *words) {
  md_simulation *simulation = terms->simulation;
  int64_t *counts =
      yoke_stage_allocate(simulation->stage, simulation->atoms->count, sizeof *counts);
  yoke_status status = counts ? md_send_to_atoms(terms) : YOKE_FAILED;
  if (status == YOKE_OK) status = append(terms, kind, words, counts);
  free(counts);
  md_pile_free(terms);
  return status;
}

static yoke_status recount(md_simulation *simulation, int kind, const md_words *words,
                           int64_t *counts) {
  int64_t *total = &simulation->model.topology.terms[kind].count;
  memset(counts, 0, simulation->atoms->count * sizeof *counts);
  YOKE_TRY(close_gaps(simulation, kind, counts));
  *total = 0;
  for (int64_t row = 0; row < simulation->atoms->count; row++) *total += counts[row];
  YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_SUM, YOKE_INT64, total, 1));
  return fit_rows(simulation, kind, words, counts);
}

yoke_status md_topology_renew(md_simulation *simulation, const md_words *words) {
  if (simulation->rehearsal || !simulation->model.topology.terms[MD_BOND].allowed) return YOKE_OK;
  int64_t *counts =
      yoke_stage_allocate(simulation->stage, simulation->atoms->count, sizeof *counts);
  yoke_status status = counts ? YOKE_OK : YOKE_FAILED;
  for (int kind = 0; kind < MD_TERM_KINDS && status == YOKE_OK; kind++)
    status = recount(simulation, kind, words, counts);
  free(counts);
  YOKE_TRY(status);
  return md_partners_find(simulation, words);
}
