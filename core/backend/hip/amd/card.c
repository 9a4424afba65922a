// What AMD's cards have of their own.
#include "backend/gpu/gpu.h"

#include <dlfcn.h>
#include <string.h>

// The partitions of a card, such as an MI300X has, differ in the function of their PCI address.
static yoke_status read_partition(yoke_error *error, int ordinal, char *partition) {
  char address[32] = "";
  YOKE_TRY(yoke_gpu_check(error, hipDeviceGetPCIBusId(address, sizeof address, ordinal),
                          "read a card's PCI address"));
  const char *dot = strrchr(address, '.');
  *partition = (char)(dot ? dot[1] : '0');
  return YOKE_OK;
}

// HIP gives the 16 digits as text, which rocminfo prints and ROCR_VISIBLE_DEVICES takes after
// "GPU-". Some cards have none; on one node, the PCI address tells those apart.
// Partitions may all have their card's UUID.
yoke_status yoke_vendor_name_card(yoke_error *error, const yoke_vendor_facts *facts,
                                  yoke_card *card) {
  (void)facts;
  hipUUID uuid = {{0}};
  YOKE_TRY(yoke_gpu_check(error, hipDeviceGetUuid(&uuid, card->ordinal), "read a card's UUID"));
  char digits[sizeof uuid.bytes + 1] = "";
  memcpy(digits, uuid.bytes, sizeof uuid.bytes);
  if (strspn(digits, "0123456789abcdef") == sizeof uuid.bytes)
    snprintf(card->uuid, sizeof card->uuid, "GPU-%s", digits);
  else
    snprintf(card->uuid, sizeof card->uuid, "PCI-%s", card->pci);
  char partition;
  YOKE_TRY(read_partition(error, card->ordinal, &partition));
  const size_t length = strlen(card->uuid);
  if (partition != '0') snprintf(card->uuid + length, sizeof card->uuid - length, "-%c", partition);
  return YOKE_OK;
}

yoke_status yoke_vendor_fail_to_count(yoke_error *error, hipError_t result) {
  return yoke_gpu_check(error, result, "find AMD cards");
}

static void find_ranges(yoke_device *device) {
  void *library = dlopen("libroctx64.so.4", RTLD_NOW | RTLD_LOCAL);
  if (!library) return;
  device->push_range = dlsym(library, "roctxRangePushA");
  device->pop_range = dlsym(library, "roctxRangePop");
}

// The card's own name is like "gfx90a:sramecc+:xnack-". Code for plain "gfx90a" runs with any such
// settings, and is what a login node has put in the cache.
yoke_status yoke_vendor_open(yoke_device *device) {
  hipDeviceProp_t facts;
  YOKE_TRY(yoke_gpu_check(device->error, hipGetDeviceProperties(&facts, device->card.ordinal),
                          "describe the card"));
  snprintf(device->target, sizeof device->target, "%.*s", (int)strcspn(facts.gcnArchName, ":"),
           facts.gcnArchName);
  device->lanes = yoke_amd_lanes(device->target);
  find_ranges(device);
  return YOKE_OK;
}
