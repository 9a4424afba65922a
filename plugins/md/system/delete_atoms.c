#include "molecules/marks.h"
#include "molecules/molecules.h"
#include "molecules/terms.h"
#include "system/arguments.h"
#include "system/measure.h"
#include "system/order.h"
#include "system/overlap.h"
#include "system/population.h"
#include "system/random.h"
#include "system/state.h"
#include "system/subset.h"

#include <inttypes.h>

// In a rehearsal there are no atoms.
typedef struct deletion {
  md_members members;
  bool *doomed;
  md_queue queue;
} deletion;

static yoke_status open_atoms(deletion *work, yoke_access access) {
  md_simulation *simulation = work->members.simulation;
  work->queue.count = 0;
  if (simulation->rehearsal) return YOKE_OK;
  return md_atoms_on_host(simulation->atoms, access, &work->members.atoms);
}

static yoke_status mark_members(deletion *work) {
  YOKE_TRY(open_atoms(work, YOKE_READ));
  for (int64_t row = 0; row < work->members.atoms.count; row++)
    work->doomed[row] = md_is_member(&work->members, row);
  return YOKE_OK;
}

static yoke_status by_group(md_simulation *simulation, md_words *words, deletion *work) {
  YOKE_TRY(md_system_take_group(simulation->system, words, &work->members.group));
  return mark_members(work);
}

static yoke_status by_region(md_simulation *simulation, md_words *words, deletion *work) {
  YOKE_TRY(md_system_take_region(simulation->system, words, &work->members.region));
  return mark_members(work);
}

static yoke_status by_overlap(md_simulation *simulation, md_words *words, deletion *work) {
  double distance;
  uint32_t group, others;
  YOKE_TRY(md_take_positive(words, "the distance", &distance));
  YOKE_TRY(md_system_take_group(simulation->system, words, &group));
  YOKE_TRY(md_system_take_group(simulation->system, words, &others));
  if (simulation->rehearsal) return YOKE_OK;
  YOKE_TRY(md_population_settle(simulation));
  return md_overlap_mark(simulation, distance, group, others, work->doomed);
}

static yoke_status by_variable(md_simulation *simulation, md_words *words, deletion *work) {
  md_atom_values values;
  YOKE_TRY(md_take_atom_variable(simulation, words, &values));
  for (int64_t row = 0; values.each && row < simulation->atoms->count; row++)
    work->doomed[row] = values.each[row] != 0;
  free(values.each);
  return YOKE_OK;
}

static void draw_each(deletion *work, const md_subset *share) {
  md_ranmar random = md_ranmar_seeded(share->seed);
  for (int64_t k = 0, place = 0; k < work->queue.count; k++) {
    while (place++ < work->queue.turns[k].place) md_ranmar_uniform(&random);
    work->doomed[work->queue.turns[k].row] = md_ranmar_uniform(&random) <= share->ratio;
  }
}

static yoke_status draw(deletion *work, const md_words *words, md_subset *share, bool exact) {
  md_queue *queue = &work->queue;
  YOKE_TRY(open_atoms(work, YOKE_READ));
  for (int64_t row = 0; row < work->members.atoms.count; row++)
    if (md_is_member(&work->members, row)) md_queue_add(queue, row);
  YOKE_TRY(md_queue_order(queue, work->members.simulation, work->members.atoms.id));
  if (share->by_ratio && !exact) {
    draw_each(work, share);
    return YOKE_OK;
  }
  if (!exact && share->size > queue->total) {
    md_warn(work->members.simulation, "Only %" PRId64 " atoms can be deleted", queue->total);
    share->size = queue->total;
  }
  YOKE_TRY(md_subset_draw(share, words, queue->total));
  for (int64_t k = 0; k < queue->count; k++)
    work->doomed[queue->turns[k].row] = md_subset_has(share, queue->turns[k].place);
  free(share->chosen);
  return YOKE_OK;
}

static yoke_status at_random(md_simulation *simulation, md_words *words, deletion *work) {
  int by_ratio;
  bool exact;
  YOKE_TRY(md_words_choice(words, "kind of share", MD_CHOICES("count", "fraction"), &by_ratio));
  md_subset share = {.by_ratio = by_ratio};
  YOKE_TRY(by_ratio ? md_take_fraction(words, &share.ratio)
                    : md_words_integer(words, "the count", 0, INT64_MAX, &share.size));
  YOKE_TRY(md_words_flag(words, "the flag for an exact number", &exact));
  YOKE_TRY(md_system_take_group(simulation->system, words, &work->members.group));
  if (!md_words_accept(words, "NULL"))
    YOKE_TRY(md_system_take_region(simulation->system, words, &work->members.region));
  YOKE_TRY(md_words_integer(words, "the seed", 1, MD_RANMAR_MAX_SEED, &share.seed));
  return simulation->rehearsal ? YOKE_OK : draw(work, words, &share, exact);
}

static bool has_bit(const uint64_t *bits, int64_t index) {
  return bits[index / 64] >> index % 64 & 1;
}

// LAMMPS fills each gap with its last atom, and then numbers them as they lie.
static void fill_gaps(deletion *work, const uint64_t *gone, int64_t survivors) {
  const md_queue *queue = &work->queue;
  int64_t gap = -1, last = queue->total;
  for (int64_t k = queue->count - 1; k >= 0; k--) {
    const md_turn *turn = &queue->turns[k];
    while (last > turn->place && last > survivors) {
      if (has_bit(gone, --last)) continue;
      do gap++;
      while (!has_bit(gone, gap));
    }
    work->members.atoms.id[turn->row] = 1 + (turn->place < survivors ? turn->place : gap);
  }
}

static yoke_status renumber(md_simulation *simulation, deletion *work) {
  md_queue *queue = &work->queue;
  YOKE_TRY(open_atoms(work, YOKE_READ_WRITE));
  for (int64_t row = 0; row < work->members.atoms.count; row++) md_queue_add(queue, row);
  YOKE_TRY(md_queue_order(queue, simulation, work->members.atoms.id));
  const int64_t length = queue->total / 64 + 1;
  uint64_t *gone = yoke_stage_allocate(simulation->stage, length, sizeof *gone);
  if (!gone) return YOKE_FAILED;
  for (const md_turn *turn = queue->turns; turn < queue->turns + queue->count; turn++)
    gone[turn->place / 64] |= (uint64_t)work->doomed[turn->row] << turn->place % 64;
  const yoke_status status =
      yoke_comm_reduce(simulation->comm, YOKE_SUM, YOKE_UINT64, gone, length);
  int64_t survivors = queue->total;
  for (int64_t k = 0; k < length; k++) survivors -= __builtin_popcountll(gone[k]);
  if (status == YOKE_OK) fill_gaps(work, gone, survivors);
  free(gone);
  return status;
}

static const struct {
  const char *name;
  yoke_status (*mark)(md_simulation *simulation, md_words *words, deletion *work);
} styles[] = {{"group", by_group},   {"region", by_region},     {"overlap", by_overlap},
              {"random", at_random}, {"variable", by_variable}, {0}};

enum { COMPRESS, BONDS, MOLECULES, FLAG_COUNT };

static yoke_status take_flags(md_simulation *simulation, md_words *words, bool flags[FLAG_COUNT]) {
  // As in LAMMPS, atoms that may have bonds keep their ids.
  const bool keep_ids = simulation->model.topology.has_molecules;
  flags[COMPRESS] = !keep_ids;
  for (int keyword; md_words_left(words);) {
    YOKE_TRY(md_words_choice(words, "keyword", MD_CHOICES("compress", "bond", "mol"), &keyword));
    YOKE_TRY(md_words_flag(words, "the flag", &flags[keyword]));
  }
  if (flags[COMPRESS] && keep_ids)
    md_warn(simulation, "Ignoring 'compress yes' for molecular system");
  flags[COMPRESS] &= !keep_ids;
  if (flags[BONDS]) YOKE_TRY(md_require_terms(simulation, words, MD_BOND));
  return flags[MOLECULES] ? md_require_molecules(simulation, words) : YOKE_OK;
}

static yoke_status carry_out(md_simulation *simulation, md_words *words, deletion *work) {
  int style;
  bool flags[FLAG_COUNT] = {false};
  YOKE_TRY(md_words_entry(words, "style", styles, sizeof *styles, &style));
  YOKE_TRY(styles[style].mark(simulation, words, work));
  YOKE_TRY(take_flags(simulation, words, flags));
  if (simulation->rehearsal) return YOKE_OK;
  const int64_t had = simulation->model.atom_count;
  if (flags[MOLECULES]) YOKE_TRY(md_mark_whole_molecules(simulation, work->doomed));
  for (int kind = 0; kind < MD_TERM_KINDS && flags[BONDS]; kind++)
    YOKE_TRY(md_retype_marked_terms(simulation, work->doomed, kind, 1, 0, &(int64_t){0}));
  if (flags[COMPRESS]) YOKE_TRY(renumber(simulation, work));
  YOKE_TRY(md_population_remove(simulation, work->doomed));
  md_log(simulation, "Deleted %" PRId64 " atoms, new total = %" PRId64 "\n",
         had - simulation->model.atom_count, simulation->model.atom_count);
  return md_topology_renew(simulation, words);
}

yoke_status md_command_delete_atoms(md_simulation *simulation, md_words *words) {
  YOKE_TRY(md_system_require_box(simulation, words));
  const int64_t count = simulation->rehearsal ? 0 : simulation->atoms->count;
  deletion work = {.members = {.simulation = simulation, .group = MD_GROUP_ALL}};
  YOKE_TRY(md_queue_create(&work.queue, simulation->stage, count));
  work.doomed = yoke_stage_allocate(simulation->stage, count, sizeof *work.doomed);
  const yoke_status status = work.doomed ? carry_out(simulation, words, &work) : YOKE_FAILED;
  free(work.doomed);
  free(work.queue.turns);
  return status;
}
