// A back end that can only be surveyed and opened.
//
// MOCK_CARDS lists the visible cards as "GPU-a:shared GPU-b:exclusive". A process holds an
// exclusive card by creating UUID.held in the working folder, unless MOCK_MPS is set. Every try at
// a context is a line of contexts.log. As with CUDA, closing the device does not give the card
// back. The hip back end reads MOCK_HIP_CARDS instead.
#include "backend/backend.h"

#include <string.h>

struct yoke_device {
  int threads;
};

static yoke_status survey(yoke_error *error, yoke_card cards[YOKE_MAX_CARDS], int *count) {
  const char *list = getenv(strcmp(MOCK_NAME, "hip") ? "MOCK_CARDS" : "MOCK_HIP_CARDS");
  if (!list) return yoke_fail(error, YOKE_FAILED, "no driver");
  char mode[16];
  int length = 0;
  for (*count = 0;; ++*count, list += length) {
    yoke_card *card = &cards[*count];
    *card = (yoke_card){.ordinal = *count, .name = "Mock", .pci = "0000:3b:00.0", .major = 9};
    if (sscanf(list, " %47[^:]:%15s%n", card->uuid, mode, &length) != 2) return YOKE_OK;
    if (!strcmp(mode, "exclusive")) card->mode = YOKE_MODE_EXCLUSIVE;
    if (!strcmp(mode, "prohibited")) card->mode = YOKE_MODE_PROHIBITED;
  }
}

static bool add_line(const char *path, const char *mode, const char *line) {
  FILE *file = fopen(path, mode);
  if (!file) return false;
  fprintf(file, "%s\n", line);
  return !fclose(file);
}

static yoke_status open_device(yoke_error *error, const yoke_card *card, int threads,
                               yoke_device **device) {
  if (card) add_line("contexts.log", "a", card->uuid);
  if (card && card->mode == YOKE_MODE_EXCLUSIVE && !getenv("MOCK_MPS")) {
    char held[64];
    snprintf(held, sizeof held, "%s.held", card->uuid);
    if (!add_line(held, "wx", "")) return yoke_fail(error, YOKE_FAILED, "device is busy");
  }
  *device = yoke_allocate(error, 1, sizeof **device);
  if (!*device) return YOKE_FAILED;
  (*device)->threads = threads;
  return YOKE_OK;
}

static void close_device(yoke_device *device) { free(device); }

__attribute__((visibility("default")))
const yoke_backend yoke_backend_entry = {.abi = YOKE_BACKEND_ABI,
                                         .name = MOCK_NAME,
                                         .survey = MOCK_HAS_CARDS ? survey : NULL,
                                         .open = open_device,
                                         .close = close_device};
