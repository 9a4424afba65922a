#include "post.h"

yoke_status post(yoke_stage *stage, mailbag *bag, letter item) {
  if (bag->count == bag->room) {
    const int64_t room = 2 * bag->room + 64;
    letter *letters = realloc(bag->letters, room * sizeof *letters);
    if (!letters) return yoke_stage_fail(stage, YOKE_FAILED, "no memory to find clusters in");
    bag->letters = letters;
    bag->room = room;
  }
  bag->letters[bag->count++] = item;
  return YOKE_OK;
}

static int compare(int64_t a, int64_t b) { return (a > b) - (a < b); }

static int by_rank(const void *a, const void *b) {
  return compare(((const letter *)a)->rank, ((const letter *)b)->rank);
}

static int by_id(const void *a, const void *b) {
  return compare(((const letter *)a)->id, ((const letter *)b)->id);
}

static int by_id_and_contents(const void *a, const void *b) {
  int order = by_id(a, b);
  for (int k = 0; k < MEMBERS && !order; k++)
    order = compare(((const letter *)a)->ids[k], ((const letter *)b)->ids[k]);
  return order;
}

static yoke_status exchange(yoke_stage *stage, const mailbag *bag, int64_t *sent, int64_t *received,
                            mailbag *arrived) {
  yoke_comm *comm = yoke_stage_comm(stage);
  if (bag->count) qsort(bag->letters, bag->count, sizeof(letter), by_rank);
  for (int64_t k = 0; k < bag->count; k++) {
    sent[bag->letters[k].rank]++;
    bag->letters[k].rank = yoke_comm_rank(comm);
  }
  YOKE_TRY(yoke_comm_exchange_counts(comm, sent, received));
  for (int rank = 0; rank < yoke_comm_size(comm); rank++) arrived->count += received[rank];
  arrived->room = arrived->count + 1;
  arrived->letters = yoke_stage_allocate(stage, arrived->room, sizeof(letter));
  if (!arrived->letters) return YOKE_FAILED;
  YOKE_TRY(yoke_comm_exchange_host(comm, sizeof(letter), bag->letters, sent, arrived->letters,
                                   received));
  qsort(arrived->letters, arrived->count, sizeof(letter), by_id_and_contents);
  return YOKE_OK;
}

yoke_status deliver(yoke_stage *stage, mailbag *bag) {
  const size_t ranks = yoke_comm_size(yoke_stage_comm(stage));
  int64_t *counts = yoke_stage_allocate(stage, 2 * ranks, sizeof *counts);
  if (!counts) return YOKE_FAILED;
  mailbag arrived = {0};
  const yoke_status status = exchange(stage, bag, counts, counts + ranks, &arrived);
  free(counts);
  free(bag->letters);
  *bag = arrived;
  return status;
}

letter *letter_for(const mailbag *bag, int64_t id) {
  return bsearch(&(letter){.id = id}, bag->letters, bag->count, sizeof(letter), by_id);
}
