#include "system/order.h"

#include "system/population.h"

int md_compare_integers(const void *a, const void *b) {
  const int64_t first = *(const int64_t *)a, second = *(const int64_t *)b;
  return (first > second) - (first < second);
}

yoke_status md_queue_create(md_queue *queue, yoke_stage *stage, int64_t capacity) {
  *queue = (md_queue){.turns = yoke_stage_allocate(stage, capacity, sizeof *queue->turns)};
  return queue->turns ? YOKE_OK : YOKE_FAILED;
}

// Each rank is sent the turns of one range of ids, and returns them with their places.
typedef struct census {
  int64_t *sent, *received;
  md_turn *inbox, *sorted;
} census;

static yoke_status take_census(census *work, md_queue *queue, md_simulation *simulation,
                               int64_t largest_id) {
  yoke_comm *comm = simulation->comm;
  const int ranks = yoke_comm_size(comm);
  work->sent = yoke_stage_allocate(simulation->stage, ranks, sizeof *work->sent);
  work->received = yoke_stage_allocate(simulation->stage, ranks, sizeof *work->received);
  if (!work->sent || !work->received) return YOKE_FAILED;
  for (int64_t k = 0; k < queue->count; k++)
    work->sent[queue->turns[k].place / (largest_id / ranks + 1)]++;
  YOKE_TRY(yoke_comm_exchange_counts(comm, work->sent, work->received));

  int64_t count = 0, before, total;
  for (int rank = 0; rank < ranks; rank++) count += work->received[rank];
  work->inbox = yoke_stage_allocate(simulation->stage, count, sizeof(md_turn));
  work->sorted = yoke_stage_allocate(simulation->stage, count, sizeof(md_turn));
  if (!work->inbox || !work->sorted) return YOKE_FAILED;
  YOKE_TRY(yoke_comm_exchange_host(comm, sizeof(md_turn), queue->turns, work->sent, work->inbox,
                                   work->received));
  YOKE_TRY(md_count_across(simulation, count, &before, &total));
  for (int64_t k = 0; k < count; k++) work->sorted[k] = (md_turn){work->inbox[k].place, k};
  qsort(work->sorted, count, sizeof(md_turn), md_compare_integers);
  for (int64_t k = 0; k < count; k++) work->inbox[work->sorted[k].row].place = before + k;
  return yoke_comm_exchange_host(comm, sizeof(md_turn), work->inbox, work->received, queue->turns,
                                 work->sent);
}

yoke_status md_queue_order(md_queue *queue, md_simulation *simulation, const int64_t *ids) {
  // Until the census, `place` is the id less one.
  md_turn *turns = queue->turns;
  bool sorted = true;
  for (int64_t k = 0; k < queue->count; k++) {
    turns[k].place = ids[turns[k].row] - 1;
    sorted = sorted && (k == 0 || turns[k - 1].place < turns[k].place);
  }
  if (!sorted) qsort(turns, queue->count, sizeof *turns, md_compare_integers);

  int64_t largest_id = queue->count ? turns[queue->count - 1].place + 1 : 0;
  queue->total = queue->count;
  YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_MAXIMUM, YOKE_INT64, &largest_id, 1));
  YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_SUM, YOKE_INT64, &queue->total, 1));
  if (largest_id == queue->total) return YOKE_OK;

  census work = {0};
  const yoke_status status = take_census(&work, queue, simulation, largest_id);
  free(work.sent);
  free(work.received);
  free(work.inbox);
  free(work.sorted);
  return status;
}
