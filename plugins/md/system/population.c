#include "system/population.h"

#include "system/frame.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

static const double MAX_ATOMS = 1e11;

md_atom md_atom_get(const md_host_atoms *atoms, int64_t row) {
  md_atom atom = {.id = atoms->id[row], .type = atoms->type[row], .groups = atoms->groups[row]};
  memcpy(atom.position, atoms->position[row], sizeof atom.position);
  memcpy(atom.velocity, atoms->velocity[row], sizeof atom.velocity);
  memcpy(atom.image, atoms->image[row], sizeof atom.image);
  if (atoms->charge) atom.charge = atoms->charge[row];
  if (atoms->molecule) atom.molecule = atoms->molecule[row];
  return atom;
}

void md_atom_put(const md_host_atoms *atoms, int64_t row, const md_atom *atom) {
  memcpy(atoms->position[row], atom->position, sizeof atom->position);
  memcpy(atoms->velocity[row], atom->velocity, sizeof atom->velocity);
  memcpy(atoms->image[row], atom->image, sizeof atom->image);
  atoms->id[row] = atom->id;
  atoms->type[row] = atom->type;
  atoms->groups[row] = atom->groups;
  if (atoms->charge) atoms->charge[row] = atom->charge;
  if (atoms->molecule) atoms->molecule[row] = atom->molecule;
}

md_span md_share_of(const yoke_comm *comm, int64_t count) {
  const int64_t rank = yoke_comm_rank(comm), ranks = yoke_comm_size(comm);
  const int64_t each = count / ranks, rest = count % ranks;
  const int64_t first = rank * each + (rank < rest ? rank : rest);
  return (md_span){first, first + each + (rank < rest)};
}

yoke_status md_count_across(md_simulation *simulation, int64_t own, int64_t *before,
                            int64_t *total) {
  const int ranks = yoke_comm_size(simulation->comm);
  int64_t *counts = yoke_stage_allocate(simulation->stage, ranks, sizeof *counts);
  if (!counts) return YOKE_FAILED;
  const yoke_status status = yoke_comm_gather(simulation->comm, &own, counts, sizeof own);
  *before = *total = 0;
  for (int rank = 0; rank < ranks; rank++) {
    if (rank < yoke_comm_rank(simulation->comm)) *before += counts[rank];
    *total += counts[rank];
  }
  free(counts);
  return status;
}

yoke_status md_population_admit(md_simulation *simulation, const md_words *words, double added) {
  const double wanted = (double)simulation->model.atom_count + added;
  if (!(wanted <= MAX_ATOMS))
    return md_refuse(words, "that makes about %.3g atoms, and the limit is %.0e", wanted,
                     MAX_ATOMS);
  // `yoke check` may run on a smaller machine than the job will.
  if (yoke_stage_only_checks(simulation->stage)) return YOKE_OK;
  double memory = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
  YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_MINIMUM, YOKE_DOUBLE, &memory, 1));
  // Reading and writing files takes a second copy.
  const double needed = wanted / yoke_comm_size(simulation->comm) * 2 * sizeof(md_atom);
  if (needed > memory)
    return md_refuse(words,
                     "that makes about %.3g atoms, which need %.0f GB of host memory for each "
                     "rank, and a node has %.0f GB; use more nodes",
                     wanted, ceil(needed / 1e9), floor(memory / 1e9));
  return YOKE_OK;
}

static yoke_status find_largest(md_simulation *simulation, bool molecules, int64_t *largest) {
  *largest = 0;
  if (simulation->rehearsal || simulation->model.atom_count == 0) return YOKE_OK;
  const md_atoms *atoms = simulation->atoms;
  yoke_buffer *column = molecules ? atoms->molecule : atoms->id;
  if (!column) return YOKE_OK;
  const int64_t *ids = yoke_buffer_host_rows(column, YOKE_READ, 0, atoms->count);
  if (!ids) return YOKE_FAILED;
  for (int64_t row = 0; row < atoms->count; row++)
    if (ids[row] > *largest) *largest = ids[row];
  return yoke_comm_reduce(simulation->comm, YOKE_MAXIMUM, YOKE_INT64, largest, 1);
}

yoke_status md_population_largest_id(md_simulation *simulation, int64_t *largest) {
  return find_largest(simulation, false, largest);
}

yoke_status md_population_largest_molecule(md_simulation *simulation, int64_t *largest) {
  return find_largest(simulation, true, largest);
}

yoke_status md_population_grow(md_simulation *simulation, int64_t own, md_host_atoms *atoms) {
  yoke_status status = md_atoms_resize(simulation->atoms, simulation->atoms->count + own);
  if (status == YOKE_OK) status = md_atoms_on_host(simulation->atoms, YOKE_READ_WRITE, atoms);
  YOKE_TRY(yoke_comm_agree(simulation->comm, status));
  YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_SUM, YOKE_INT64, &own, 1));
  simulation->model.atom_count += own;
  return YOKE_OK;
}

yoke_status md_population_create(md_simulation *simulation, int64_t own, md_host_atoms *atoms) {
  int64_t id, before, total;
  YOKE_TRY(md_population_largest_id(simulation, &id));
  YOKE_TRY(md_count_across(simulation, own, &before, &total));
  YOKE_TRY(md_population_grow(simulation, own, atoms));
  id += before;
  for (int64_t row = atoms->count - own; row < atoms->count; row++) {
    atoms->id[row] = ++id;
    atoms->groups[row] = MD_GROUP_ALL;
  }
  return YOKE_OK;
}

// Other plugins' arrays go along.
static yoke_status keep_rows(md_atoms *atoms, const bool *doomed) {
  int64_t kept = 0;
  for (int k = 0; k < atoms->array_count; k++) {
    const size_t bytes = yoke_buffer_row_bytes(atoms->arrays[k]);
    char *rows = yoke_buffer_host_rows(atoms->arrays[k], YOKE_READ_WRITE, 0, atoms->count);
    if (!rows) return YOKE_FAILED;
    kept = 0;
    for (int64_t row = 0; row < atoms->count; row++)
      if (!doomed[row]) memmove(rows + kept++ * bytes, rows + row * bytes, bytes);
  }
  return md_atoms_resize(atoms, kept);
}

yoke_status md_population_remove(md_simulation *simulation, const bool *doomed) {
  YOKE_TRY(yoke_comm_agree(simulation->comm, keep_rows(simulation->atoms, doomed)));
  simulation->model.atom_count = simulation->atoms->count;
  return yoke_comm_reduce(simulation->comm, YOKE_SUM, YOKE_INT64, &simulation->model.atom_count, 1);
}

// Gives the atoms' extent in fractions of the edges.
static md_extent wrap(const md_box *box, const md_host_atoms *atoms) {
  const md_frame frame = md_frame_of(box);
  md_extent span = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
  for (int64_t row = 0; row < atoms->count; row++) {
    double at[3];
    md_frame_wrap(&frame, atoms->position[row], atoms->image[row]);
    md_frame_fractions(&frame, atoms->position[row], at);
    span = md_extent_join(&span, &(md_extent){{at[0], at[1], at[2]}, {at[0], at[1], at[2]}});
  }
  return span;
}

yoke_status md_population_settle(md_simulation *simulation) {
  if (simulation->rehearsal || simulation->model.atom_count == 0) return YOKE_OK;
  md_box *box = &simulation->model.box;
  md_host_atoms atoms;
  YOKE_TRY(md_atoms_on_host(simulation->atoms, YOKE_READ_WRITE, &atoms));
  md_extent span = wrap(box, &atoms);
  if (!md_box_shrinks(box)) return YOKE_OK;
  YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_MINIMUM, YOKE_DOUBLE, span.low, 3));
  YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_MAXIMUM, YOKE_DOUBLE, span.high, 3));
  md_box_shrink(box, span.low, span.high);
  if (box->triclinic) wrap(box, &atoms); // its periodic faces now lean differently
  return YOKE_OK;
}
