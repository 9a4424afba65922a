// The links of an atom gather on its home rank, as records of its id and a partner's word. From
// there it introduces its bonded partners to its deepest ones, which makes the next level.
#include "molecules/directory.h"
#include "molecules/molecules.h"
#include "molecules/terms.h"
#include "script/script.h"

#include <inttypes.h>

typedef struct search {
  md_simulation *simulation;
  const md_words *words;
  md_pile links;
  md_pile ends;    // links that an angle or a dihedral vouches for
  int64_t *counts; // of each atom's partners
} search;

static int level_of(const int64_t *link) { return (int)(link[1] & MD_LEVEL_MASK); }
static int64_t partner_of(const int64_t *link) { return link[1] >> MD_LEVEL_BITS; }

static yoke_status add_link(md_pile *links, int64_t id, int64_t partner, int level) {
  return id == partner ? YOKE_OK : MD_PILE_ADD(links, id, partner << MD_LEVEL_BITS | level);
}

// Links the atoms of each term that are `level` places apart in it.
static yoke_status link_terms(md_pile *links, int kind, int level) {
  md_term_rows rows;
  YOKE_TRY(md_terms_on_host(links->simulation, kind, YOKE_READ, &rows));
  MD_EACH_TERM (slot, &rows) {
    const int64_t *ids = md_term_at(&rows, slot) + 1;
    for (int k = 0; k + level < md_term_atoms(kind); k++) {
      YOKE_TRY(add_link(links, ids[k], ids[k + level], level));
      YOKE_TRY(add_link(links, ids[k + level], ids[k], level));
    }
  }
  return YOKE_OK;
}

// The end of the links of the atom whose first is at `first`.
static int64_t end_of_atom(const md_pile *links, int64_t first, int64_t count) {
  int64_t end = first;
  while (end < count && *md_pile_at(links, end) == *md_pile_at(links, first)) end++;
  return end;
}

// Before the links multiply. An atom may have a partner on all levels so far.
static yoke_status refuse_crowds(const search *work, int levels) {
  const md_pile *links = &work->links;
  int64_t crowded = 0;
  for (int64_t first = 0, end; first < links->count; first = end) {
    end = end_of_atom(links, first, links->count);
    if (end - first > (int64_t)levels * MD_MAX_PER_ATOM) crowded = *md_pile_at(links, first);
  }
  YOKE_TRY(yoke_comm_reduce(work->simulation->comm, YOKE_MAXIMUM, YOKE_INT64, &crowded, 1));
  if (!crowded) return YOKE_OK;
  return md_refuse(work->words,
                   "atom %" PRId64 " has more than the %d bonded partners that an atom can have",
                   crowded, MD_MAX_PER_ATOM);
}

static yoke_status add_level(md_pile *links, int level) {
  const int64_t known = links->count;
  for (int64_t first = 0, end; first < known; first = end) {
    end = end_of_atom(links, first, known);
    for (int64_t near = first; near < end; near++) {
      if (level_of(md_pile_at(links, near)) != 1) continue;
      for (int64_t far = first; far < end; far++)
        if (level_of(md_pile_at(links, far)) == level - 1)
          YOKE_TRY(add_link(links, partner_of(md_pile_at(links, near)),
                            partner_of(md_pile_at(links, far)), level));
    }
  }
  return md_directory_publish(links);
}

static bool is_vouched_for(const search *work, const int64_t *link) {
  const md_topology *topology = &work->simulation->model.topology;
  const bool in_doubt[1 + MD_LEVELS] = {[2] = topology->needs_angle, topology->needs_dihedral};
  if (!in_doubt[level_of(link)]) return true;
  const md_pile *ends = &work->ends;
  for (int64_t k = md_pile_seek(ends, *link); k < ends->count && *md_pile_at(ends, k) == *link; k++)
    if (md_pile_at(ends, k)[1] == link[1]) return true;
  return false;
}

// Leaves the lowest level of each pair.
static yoke_status prune(search *work) {
  const md_topology *topology = &work->simulation->model.topology;
  if (topology->needs_angle) {
    YOKE_TRY(link_terms(&work->ends, MD_ANGLE, 2));
    YOKE_TRY(link_terms(&work->ends, MD_DIHEDRAL, 2));
  }
  if (topology->needs_dihedral) YOKE_TRY(link_terms(&work->ends, MD_DIHEDRAL, 3));
  YOKE_TRY(md_directory_publish(&work->ends));
  md_pile *links = &work->links;
  int64_t kept = 0;
  for (int64_t k = 0; k < links->count; k++) {
    const int64_t *link = md_pile_at(links, k), *last = md_pile_at(links, kept ? kept - 1 : 0);
    const bool repeats = kept && *last == *link && partner_of(last) == partner_of(link);
    if (!repeats && is_vouched_for(work, link))
      memmove(md_pile_at(links, kept++), link, sizeof(int64_t[2]));
  }
  links->count = kept;
  return YOKE_OK;
}

static yoke_status fill_rows(search *work) {
  md_simulation *simulation = work->simulation;
  md_topology *topology = &simulation->model.topology;
  md_atoms *atoms = simulation->atoms;
  md_pile *links = &work->links;
  YOKE_TRY(md_send_to_atoms(links));
  for (int64_t k = 0; k < links->count; k++) work->counts[*md_pile_at(links, k)]++;
  YOKE_TRY(md_most_per_atom(simulation, work->words, work->counts, "bonded partner",
                            &topology->partners_per_atom));
  YOKE_TRY(md_atoms_equip(atoms, topology));
  if (!atoms->partners) return YOKE_OK;
  atoms->listed = false;
  int64_t *rows = yoke_buffer_host_rows(atoms->partners, YOKE_WRITE, 0, atoms->count);
  if (!rows) return YOKE_FAILED;
  memset(rows, 0, atoms->count * yoke_buffer_row_bytes(atoms->partners));
  for (int level = MD_LEVELS; level >= 1; level--)
    for (int64_t k = links->count - 1; k >= 0; k--) {
      const int64_t *link = md_pile_at(links, k), row = *link;
      if (level_of(link) == level)
        rows[row * topology->partners_per_atom + --work->counts[row]] = link[1];
    }
  return YOKE_OK;
}

static yoke_status carry_out(search *work) {
  const md_topology *topology = &work->simulation->model.topology;
  int levels = MD_LEVELS;
  while (levels > 1 && topology->lj_factors[levels] == 1 && topology->coulomb_factors[levels] == 1)
    levels--;
  YOKE_TRY(link_terms(&work->links, MD_BOND, 1));
  YOKE_TRY(md_directory_publish(&work->links));
  for (int level = 2; level <= levels; level++) {
    YOKE_TRY(refuse_crowds(work, level - 1));
    YOKE_TRY(add_level(&work->links, level));
  }
  YOKE_TRY(prune(work));
  return fill_rows(work);
}

static void log_factors(md_simulation *simulation, const char *label, const double *factors) {
  md_log(simulation, "  special bond factors %-6s %-8g %-8g %-8g\n", label, factors[1], factors[2],
         factors[3]);
}

yoke_status md_partners_find(md_simulation *simulation, const md_words *words) {
  const md_topology *topology = &simulation->model.topology;
  if (topology->terms[MD_BOND].count == 0 && topology->partners_per_atom == 0) return YOKE_OK;
  md_log(simulation, "Finding 1-2 1-3 1-4 neighbors ...\n");
  log_factors(simulation, "lj:", topology->lj_factors);
  log_factors(simulation, "coul:", topology->coulomb_factors);
  search work = {simulation, words, md_pile_of(simulation, 2), md_pile_of(simulation, 2),
                 yoke_stage_allocate(simulation->stage, simulation->atoms->count, sizeof(int64_t))};
  const yoke_status status = work.counts ? carry_out(&work) : YOKE_FAILED;
  md_pile_free(&work.links);
  md_pile_free(&work.ends);
  free(work.counts);
  YOKE_TRY(status);
  md_log(simulation, "%6d = max # of special neighbors\n", topology->partners_per_atom);
  return YOKE_OK;
}
