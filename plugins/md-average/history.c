#include "history.h"

yoke_status history_take(md_words *words, history *memory) {
  int kind = 0;
  YOKE_TRY(md_words_choice(words, "ave", MD_CHOICES("one", "running", "window"), &kind));
  memory->kind = kind;
  if (kind != AVE_WINDOW) return YOKE_OK;
  return md_words_integer(words, "the window", 1, MOST_ENTRIES, &memory->window);
}

static yoke_status make_room(md_instance *self, history *memory, int64_t size) {
  if (memory->outputs && memory->kind != AVE_ONE)
    return md_give_up(self, "the number of rows has changed, which needs 'ave one'");
  memory->size = size;
  YOKE_TRY(renew_numbers(self, &memory->sums, size));
  if (memory->kind != AVE_WINDOW) return YOKE_OK;
  return renew_numbers(self, &memory->past, size * memory->window);
}

yoke_status history_add(md_instance *self, history *memory, const double *output, int64_t size) {
  if (!memory->sums || size != memory->size) YOKE_TRY(make_room(self, memory, size));
  const bool forgets = memory->kind == AVE_ONE, slides = memory->kind == AVE_WINDOW;
  for (int64_t k = 0; k < size; k++) memory->sums[k] = output[k] + (forgets ? 0 : memory->sums[k]);
  if (slides) {
    double *oldest = memory->past + memory->outputs % memory->window * size;
    for (int64_t k = 0; k < size; k++) memory->sums[k] -= oldest[k];
    memcpy(oldest, output, size * sizeof *output);
  }
  memory->outputs++;
  if (memory->kind == AVE_RUNNING || memory->weight < (slides ? memory->window : 1))
    memory->weight++;
  return YOKE_OK;
}

yoke_status history_keep(md_instance *self, history *memory, yoke_checkpoint *checkpoint) {
  YOKE_TRY(YOKE_KEEP(checkpoint, "history/size", YOKE_INT64, memory->size));
  YOKE_TRY(YOKE_KEEP(checkpoint, "history/outputs", YOKE_INT64, memory->outputs));
  YOKE_TRY(YOKE_KEEP(checkpoint, "history/weight", YOKE_INT64, memory->weight));
  YOKE_TRY(keep_numbers(self, checkpoint, "history/sums", &memory->sums, memory->size));
  return keep_numbers(self, checkpoint, "history/past", &memory->past,
                      memory->size * memory->window);
}

void history_free(history *memory) {
  free(memory->sums);
  free(memory->past);
}
