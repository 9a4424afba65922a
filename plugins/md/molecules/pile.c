#include "molecules/pile.h"

enum { FIRST_CAPACITY = 256 };

void md_pile_free(md_pile *pile) {
  free(pile->words);
  *pile = md_pile_of(pile->simulation, pile->width);
}

static size_t record_bytes(const md_pile *pile) { return pile->width * sizeof *pile->words; }

yoke_status md_pile_add(md_pile *pile, const int64_t *record) {
  if (pile->count == pile->capacity) {
    const int64_t capacity = pile->capacity ? 2 * pile->capacity : FIRST_CAPACITY;
    int64_t *words = realloc(pile->words, capacity * record_bytes(pile));
    if (!words) return yoke_stage_fail(pile->simulation->stage, YOKE_FAILED, "out of host memory");
    pile->words = words;
    pile->capacity = capacity;
  }
  memcpy(md_pile_at(pile, pile->count++), record, record_bytes(pile));
  return YOKE_OK;
}

static int compare_records(const void *first, const void *second) {
  const int64_t *a = first, *b = second;
  const int word = a[0] == b[0];
  return (a[word] > b[word]) - (a[word] < b[word]);
}

void md_pile_sort(md_pile *pile) {
  if (pile->count == 0) return;
  qsort(pile->words, pile->count, record_bytes(pile), compare_records);
  int64_t kept = 1;
  for (int64_t k = 1; k < pile->count; k++)
    if (compare_records(md_pile_at(pile, kept - 1), md_pile_at(pile, k)) != 0)
      memmove(md_pile_at(pile, kept++), md_pile_at(pile, k), record_bytes(pile));
  pile->count = kept;
}

int64_t md_pile_seek(const md_pile *pile, int64_t key) {
  int64_t low = 0, high = pile->count;
  while (low < high) {
    const int64_t middle = low + (high - low) / 2;
    if (*md_pile_at(pile, middle) < key)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

int md_home_rank(const yoke_comm *comm, int64_t key) {
  const uint64_t hash = (uint64_t)key * UINT64_C(0xbf58476d1ce4e5b9) >> 32;
  return (int)(hash * yoke_comm_size(comm) >> 32);
}

// `counts` has three entries for each rank.
static yoke_status exchange(md_pile *pile, md_route *route, int64_t *counts, int64_t *outbox) {
  yoke_comm *comm = pile->simulation->comm;
  const int ranks = yoke_comm_size(comm);
  int64_t *sent = counts, *received = sent + ranks, *cursors = received + ranks, arrivals = 0;
  for (int64_t k = 0; k < pile->count; k++) {
    const int rank = route(comm, *md_pile_at(pile, k));
    if (rank >= 0) sent[rank]++;
  }
  for (int rank = 1; rank < ranks; rank++) cursors[rank] = cursors[rank - 1] + sent[rank - 1];
  for (int64_t k = 0; k < pile->count; k++) {
    const int64_t *record = md_pile_at(pile, k);
    const int rank = route(comm, *record);
    if (rank >= 0) memcpy(outbox + cursors[rank]++ * pile->width, record, record_bytes(pile));
  }
  md_pile_free(pile);
  YOKE_TRY(yoke_comm_exchange_counts(comm, sent, received));
  for (int rank = 0; rank < ranks; rank++) arrivals += received[rank];
  pile->words = yoke_stage_allocate(pile->simulation->stage, arrivals, record_bytes(pile));
  if (!pile->words) return YOKE_FAILED;
  pile->count = pile->capacity = arrivals;
  return yoke_comm_exchange_host(comm, record_bytes(pile), outbox, sent, pile->words, received);
}

yoke_status md_pile_send(md_pile *pile, md_route *route) {
  yoke_stage *stage = pile->simulation->stage;
  int64_t *counts =
      yoke_stage_allocate(stage, yoke_comm_size(pile->simulation->comm), sizeof(int64_t[3]));
  int64_t *outbox = yoke_stage_allocate(stage, pile->count, record_bytes(pile));
  const yoke_status status = counts && outbox ? exchange(pile, route, counts, outbox) : YOKE_FAILED;
  free(counts);
  free(outbox);
  return status;
}
