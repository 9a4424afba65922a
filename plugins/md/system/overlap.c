// Each rank bins its candidates, and all in turn show it their atoms of the other group.
#include "system/overlap.h"

#include "system/crowd.h"

#include <string.h>

enum { BATCH = 16384 };

typedef struct visitor {
  double position[3];
  int64_t id;
  int32_t may_go, goes;
} visitor;

typedef struct search {
  md_simulation *simulation;
  md_host_atoms atoms;
  uint32_t group, others;
  bool *doomed;
  bool mutual; // the candidates are the atoms in both groups, or else those in the first alone
  md_crowd candidates;
  int64_t *rows; // of each candidate
  visitor *batch;
  const visitor *guest;
  const int64_t *partners; // may be NULL
} search;

// Whether special_bonds takes all interaction from the pair.
static bool is_exempt(const search *work, int64_t row, int64_t id) {
  const md_topology *topology = &work->simulation->model.topology;
  for (int k = 0; k < topology->partners_per_atom; k++) {
    const int64_t word = work->partners[row * topology->partners_per_atom + k];
    const int level = (int)(word & MD_LEVEL_MASK);
    if (word >> MD_LEVEL_BITS == id)
      return topology->lj_factors[level] == 0 && topology->coulomb_factors[level] == 0;
  }
  return false;
}

// LAMMPS goes through the atoms by id, and spares one whose partner it has deleted already, unless
// it sees that as a periodic image.
static bool meet(void *context, int64_t spot, bool across) {
  const search *work = context;
  const visitor *guest = work->guest;
  const int64_t row = work->rows[spot];
  if (is_exempt(work, row, guest->id)) return false;
  if (guest->id > work->atoms.id[row] || (work->mutual ? !guest->may_go : !guest->goes || across))
    work->doomed[row] = true;
  return false;
}

static int64_t fill_batch(search *work, int64_t *row) {
  const md_host_atoms *atoms = &work->atoms;
  int64_t count = 0;
  for (; *row < atoms->count && count < BATCH; ++*row) {
    if (!(atoms->groups[*row] & work->others)) continue;
    visitor *next = &work->batch[count++];
    *next = (visitor){.id = atoms->id[*row],
                      .may_go = (atoms->groups[*row] & work->group) != 0,
                      .goes = work->doomed[*row]};
    memcpy(next->position, atoms->position[*row], sizeof next->position);
  }
  return count;
}

static yoke_status receive_visitors(search *work, int rank) {
  yoke_comm *comm = work->simulation->comm;
  for (int64_t row = 0, count = BATCH; count == BATCH;) {
    if (rank == yoke_comm_rank(comm)) count = fill_batch(work, &row);
    YOKE_TRY(yoke_comm_broadcast(comm, rank, &count, sizeof count));
    YOKE_TRY(yoke_comm_broadcast(comm, rank, work->batch, count * sizeof(visitor)));
    for (int64_t k = 0; k < count && work->candidates.count > 0; k++) {
      work->guest = &work->batch[k];
      md_crowd_search(&work->candidates, work->guest->position, meet, work);
    }
  }
  return YOKE_OK;
}

static yoke_status judge(search *work, double distance) {
  md_simulation *simulation = work->simulation;
  const md_host_atoms *atoms = &work->atoms;
  YOKE_TRY(md_crowd_create(&work->candidates, simulation->stage, &simulation->model.box, distance,
                           atoms->count));
  for (int64_t row = 0; row < atoms->count; row++) {
    const uint32_t groups = atoms->groups[row];
    if (!(groups & work->group) || ((groups & work->others) != 0) != work->mutual) continue;
    work->rows[work->candidates.count] = row;
    md_crowd_add(&work->candidates, atoms->position[row]);
  }
  for (int rank = 0; rank < yoke_comm_size(simulation->comm); rank++)
    YOKE_TRY(receive_visitors(work, rank));
  return YOKE_OK;
}

yoke_status md_overlap_mark(md_simulation *simulation, double distance, uint32_t group,
                            uint32_t others, bool *doomed) {
  search work = {.simulation = simulation, .group = group, .others = others};
  work.doomed = doomed;
  YOKE_TRY(md_atoms_on_host(simulation->atoms, YOKE_READ, &work.atoms));
  yoke_buffer *partners = simulation->atoms->partners;
  if (partners &&
      !(work.partners = yoke_buffer_host_rows(partners, YOKE_READ, 0, work.atoms.count)))
    return YOKE_FAILED;
  work.rows = yoke_stage_allocate(simulation->stage, work.atoms.count, sizeof *work.rows);
  work.batch = yoke_stage_allocate(simulation->stage, BATCH, sizeof *work.batch);
  yoke_status status = work.rows && work.batch ? YOKE_OK : YOKE_FAILED;
  for (int pass = 0; pass < 2 && status == YOKE_OK; pass++) {
    work.mutual = pass == 0;
    status = judge(&work, distance);
    md_crowd_free(&work.candidates);
  }
  free(work.rows);
  free(work.batch);
  return status;
}
