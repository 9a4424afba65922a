#include "output/snapshot.h"

// A sample sort: the ranks agree on where to cut the order, and each sorts what it is sent.
enum { SAMPLES_PER_RANK = 64 };

typedef struct place {
  double key;
  int64_t id;
  int64_t index; // of the atom; in a sample, how many atoms it stands for
} place;

typedef struct keyed_atom {
  double key;
  md_atom_record atom;
} keyed_atom;

typedef struct sorter {
  yoke_stage *stage;
  yoke_comm *comm;
  place *order, *samples;
  int64_t *sent, *received;
  keyed_atom *outbox, *inbox;
  double *extras;
} sorter;

yoke_status md_snapshot_copy(md_simulation *simulation, md_snapshot *snapshot) {
  *snapshot = (md_snapshot){0};
  md_host_atoms host;
  YOKE_TRY(md_atoms_on_host(simulation->atoms, YOKE_READ, &host));
  const double *force = yoke_buffer_host_rows(simulation->atoms->force, YOKE_READ, 0, host.count);
  if (!force) return YOKE_FAILED;
  snapshot->atoms = yoke_stage_allocate(simulation->stage, host.count, sizeof *snapshot->atoms);
  if (!snapshot->atoms) return YOKE_FAILED;
  snapshot->count = host.count;
  const int rank = yoke_comm_rank(simulation->comm);
  for (int64_t k = 0; k < host.count; k++) {
    md_atom_record *atom = &snapshot->atoms[k];
    *atom = (md_atom_record){
        .id = host.id[k], .row = k, .type = host.type[k], .groups = host.groups[k], .rank = rank};
    if (host.charge) atom->charge = host.charge[k];
    if (host.molecule) atom->molecule = host.molecule[k];
    memcpy(atom->position, host.position[k], sizeof atom->position);
    memcpy(atom->velocity, host.velocity[k], sizeof atom->velocity);
    memcpy(atom->force, &force[3 * k], sizeof atom->force);
    memcpy(atom->image, host.image[k], sizeof atom->image);
  }
  return YOKE_OK;
}

static int compare_places(const void *first, const void *second) {
  const place *a = first, *b = second;
  if (a->key != b->key) return a->key < b->key ? -1 : 1;
  return (a->id > b->id) - (a->id < b->id);
}

// Mostly the order is by id and the ids have no gaps, so that each says where it belongs.
static void sort_places(place *places, int64_t count) {
  int64_t least = INT64_MAX, most = 0;
  bool only_ids = count > 1;
  for (int64_t k = 0; k < count; k++) {
    only_ids &= places[k].key == 0;
    if (places[k].id < least) least = places[k].id;
    if (places[k].id > most) most = places[k].id;
  }
  place *sorted = only_ids && most - least == count - 1 ? calloc(count, sizeof *sorted) : NULL;
  int64_t placed = 0;
  for (; sorted && placed < count && !sorted[places[placed].id - least].id; placed++)
    sorted[places[placed].id - least] = places[placed];
  if (sorted && placed == count)
    memcpy(places, sorted, count * sizeof *places);
  else
    qsort(places, count, sizeof *places, compare_places);
  free(sorted);
}

// Replaces the atoms by those of `inbox`, or by themselves, in sorted order.
static yoke_status rearrange(sorter *work, md_snapshot *snapshot, int64_t count) {
  md_atom_record *atoms = yoke_stage_allocate(work->stage, count, sizeof *atoms);
  if (!atoms) return YOKE_FAILED;
  for (int64_t k = 0; k < count; k++) {
    const int64_t from = work->order[k].index;
    atoms[k] = work->inbox ? work->inbox[from].atom : snapshot->atoms[from];
  }
  free(snapshot->atoms);
  snapshot->atoms = atoms;
  snapshot->count = count;
  return YOKE_OK;
}

// Fills `sent` so that every rank gets about the same number of atoms.
static yoke_status cut_order(sorter *work, const md_snapshot *snapshot) {
  const int ranks = yoke_comm_size(work->comm);
  const int64_t count = snapshot->count;
  place own[SAMPLES_PER_RANK] = {0};
  for (int s = 0; s < SAMPLES_PER_RANK; s++) {
    const int64_t first = count * s / SAMPLES_PER_RANK, end = count * (s + 1) / SAMPLES_PER_RANK;
    if (end > first) own[s] = work->order[end - 1];
    own[s].index = end - first;
  }
  YOKE_TRY(yoke_comm_gather(work->comm, own, work->samples, sizeof own));
  qsort(work->samples, (size_t)ranks * SAMPLES_PER_RANK, sizeof(place), compare_places);
  int64_t before = 0, next = 0;
  for (int s = 0; s < ranks * SAMPLES_PER_RANK && before < snapshot->total; s++) {
    int64_t *sent = &work->sent[before * ranks / snapshot->total];
    for (; next < count && compare_places(&work->order[next], &work->samples[s]) <= 0; next++)
      ++*sent;
    before += work->samples[s].index;
  }
  work->sent[ranks - 1] += count - next; // only keys that are not numbers are left
  return YOKE_OK;
}

static yoke_status exchange(sorter *work, md_snapshot *snapshot, int64_t *arrivals) {
  const int ranks = yoke_comm_size(work->comm);
  work->samples = yoke_stage_allocate(work->stage, ranks, sizeof(place[SAMPLES_PER_RANK]));
  work->sent = yoke_stage_allocate(work->stage, ranks, sizeof *work->sent);
  work->received = yoke_stage_allocate(work->stage, ranks, sizeof *work->received);
  work->outbox = yoke_stage_allocate(work->stage, snapshot->count, sizeof *work->outbox);
  if (!work->samples || !work->sent || !work->received || !work->outbox) return YOKE_FAILED;
  YOKE_TRY(cut_order(work, snapshot));
  for (int64_t k = 0; k < snapshot->count; k++)
    work->outbox[k] = (keyed_atom){work->order[k].key, snapshot->atoms[work->order[k].index]};
  free(snapshot->atoms); // so that no more than two copies are ever held
  snapshot->atoms = NULL;
  YOKE_TRY(yoke_comm_exchange_counts(work->comm, work->sent, work->received));
  for (int rank = 0; rank < ranks; rank++) *arrivals += work->received[rank];
  work->inbox = yoke_stage_allocate(work->stage, *arrivals, sizeof *work->inbox);
  if (!work->inbox) return YOKE_FAILED;
  return yoke_comm_exchange_host(work->comm, sizeof(keyed_atom), work->outbox, work->sent,
                                 work->inbox, work->received);
}

static yoke_status exchange_extras(sorter *work, md_snapshot *snapshot, int64_t arrivals) {
  const size_t bytes = snapshot->width * sizeof(double);
  work->extras = yoke_stage_allocate(work->stage, snapshot->count, bytes);
  if (!work->extras) return YOKE_FAILED;
  for (int64_t k = 0; k < snapshot->count; k++)
    memcpy(&work->extras[k * snapshot->width],
           &snapshot->extras[work->outbox[k].atom.row * snapshot->width], bytes);
  free(snapshot->extras);
  snapshot->extras = yoke_stage_allocate(work->stage, arrivals, bytes);
  if (!snapshot->extras) return YOKE_FAILED;
  for (int64_t k = 0; k < arrivals; k++) work->inbox[k].atom.row = k;
  return yoke_comm_exchange_host(work->comm, bytes, work->extras, work->sent, snapshot->extras,
                                 work->received);
}

static yoke_status sort(sorter *work, md_snapshot *snapshot, const double *keys) {
  work->order = yoke_stage_allocate(work->stage, snapshot->count, sizeof(place));
  if (!work->order) return YOKE_FAILED;
  for (int64_t k = 0; k < snapshot->count; k++)
    work->order[k] = (place){keys ? keys[k] : 0, snapshot->atoms[k].id, k};
  sort_places(work->order, snapshot->count);
  if (yoke_comm_size(work->comm) == 1) return rearrange(work, snapshot, snapshot->count);

  int64_t arrivals = 0;
  YOKE_TRY(exchange(work, snapshot, &arrivals));
  if (snapshot->width) YOKE_TRY(exchange_extras(work, snapshot, arrivals));
  free(work->outbox);
  work->outbox = NULL;
  free(work->order);
  work->order = yoke_stage_allocate(work->stage, arrivals, sizeof(place));
  if (!work->order) return YOKE_FAILED;
  for (int64_t k = 0; k < arrivals; k++)
    work->order[k] = (place){work->inbox[k].key, work->inbox[k].atom.id, k};
  sort_places(work->order, arrivals);
  return rearrange(work, snapshot, arrivals);
}

yoke_status md_snapshot_sort(md_simulation *simulation, md_snapshot *snapshot, const double *keys) {
  snapshot->total = snapshot->count;
  YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_SUM, YOKE_INT64, &snapshot->total, 1));
  sorter work = {.stage = simulation->stage, .comm = simulation->comm};
  const yoke_status status = sort(&work, snapshot, keys);
  void *const held[] = {work.order,  work.samples, work.sent,  work.received,
                        work.outbox, work.inbox,   work.extras};
  for (int k = 0; k < YOKE_COUNT(held); k++) free(held[k]);
  return status;
}

yoke_status md_snapshot_take(md_simulation *simulation, md_snapshot *snapshot) {
  YOKE_TRY(md_snapshot_copy(simulation, snapshot));
  return md_snapshot_sort(simulation, snapshot, NULL);
}

void md_snapshot_free(md_snapshot *snapshot) {
  free(snapshot->atoms);
  free(snapshot->extras);
  *snapshot = (md_snapshot){0};
}
