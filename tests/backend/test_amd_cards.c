// The hip back end on cards that this program makes up, by taking the place of HIP's functions.
#include "backend/backend.h"
#include "support/fixture.h"

#include <dlfcn.h>
#include <hip/hip_runtime_api.h>
#include <string.h>

#define MOCK __attribute__((visibility("default"))) hipError_t

static const struct {
  const char *architecture, *uuid;
  int bus, partition;
} mocks[] = {{"gfx90a:sramecc+:xnack-", "5f1c0a07e93b26d4", 0xc1, 0},
             {"gfx1030", "XX", 0xc2, 0},
             {"gfx1030", "", 0xc3, 0},
             {"gfx942", "80b7d3e6a1c4592f", 0xc4, 0},
             {"gfx942", "80b7d3e6a1c4592f", 0xc4, 1}};

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name)
MOCK hipGetDeviceCount(int *count) { return *count = YOKE_COUNT(mocks), hipSuccess; }
MOCK hipSetDevice(int ordinal) { return (void)ordinal, hipSuccess; }

MOCK hipGetDeviceProperties(hipDeviceProp_t *facts, int ordinal) {
  *facts = (hipDeviceProp_t){.name = "Mock", .pciBusID = mocks[ordinal].bus};
  snprintf(facts->gcnArchName, sizeof facts->gcnArchName, "%s", mocks[ordinal].architecture);
  return hipSuccess;
}

MOCK hipDeviceGetAttribute(int *value, hipDeviceAttribute_t attribute, int ordinal) {
  (void)ordinal;
  *value = attribute == hipDeviceAttributeComputeMode ? hipComputeModeDefault : 64 << 10;
  return hipSuccess;
}

MOCK hipDeviceGetPCIBusId(char *address, int size, int ordinal) {
  snprintf(address, size, "0000:%02x:00.%d", mocks[ordinal].bus, mocks[ordinal].partition);
  return hipSuccess;
}

MOCK hipDeviceGetUuid(hipUUID *uuid, hipDevice_t ordinal) {
  *uuid = (hipUUID){{0}};
  memcpy(uuid->bytes, mocks[ordinal].uuid, strlen(mocks[ordinal].uuid));
  return hipSuccess;
}
// NOLINTEND(readability-inconsistent-declaration-parameter-name)

typedef struct bench {
  yoke_error error;
  const yoke_backend *hip;
  yoke_card cards[YOKE_MAX_CARDS];
  int count;
  yoke_device *device; // on the first card
} bench;

static int start(void **state) {
  bench *self = *state = calloc(1, sizeof *self);
  return !self || yoke_backend_load(&self->error, BACKEND_DIR, "hip", &self->hip) ||
         self->hip->survey(&self->error, self->cards, &self->count) ||
         self->hip->open(&self->error, self->cards, 1, &self->device);
}

static int end(void **state) {
  bench *self = *state;
  if (self->device) self->hip->close(self->device);
  free(self);
  return 0;
}

static void test_cards_have_distinct_names(void **state) {
  const bench *self = *state;
  assert_int_equal(self->count, 5);
  assert_int_equal(self->cards[0].mode, YOKE_MODE_SHARED);
  assert_string_equal(self->cards[0].uuid, "GPU-5f1c0a07e93b26d4");
  assert_string_equal(self->cards[1].uuid, "PCI-0000:c2:00.0");
  assert_string_equal(self->cards[2].uuid, "PCI-0000:c3:00.0");
  assert_string_equal(self->cards[3].uuid, "GPU-80b7d3e6a1c4592f");
  assert_string_equal(self->cards[4].uuid, "GPU-80b7d3e6a1c4592f-1");
  assert_string_equal(self->cards[4].pci, self->cards[3].pci); // the one that hwloc knows
}

static void test_the_target_is_the_one_that_a_login_node_names(void **state) {
  const bench *self = *state;
  assert_string_equal(self->hip->target(self->device), "gfx90a");
}

static void test_absent_libraries_are_named(void **state) {
  bench *self = *state;
  if (dlopen("libhipblas.so", RTLD_LAZY) || dlopen("libhipfft.so", RTLD_LAZY)) skip();
  self->hip->range_begin(self->device, "works with or without ROCTX");
  self->hip->range_end(self->device);
  assert_int_equal(self->hip->gemm(self->device, NULL, &(yoke_gemm){.m = 1}), YOKE_FAILED);
  assert_non_null(strstr(self->error.message, "need hipBLAS; install it"));
  yoke_plan *plan;
  size_t bytes;
  assert_int_equal(self->hip->plan_create(self->device, &(yoke_transform){0}, &plan, &bytes),
                   YOKE_FAILED);
  assert_non_null(strstr(self->error.message, "need hipFFT; install it"));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_cards_have_distinct_names),
      cmocka_unit_test(test_the_target_is_the_one_that_a_login_node_names),
      cmocka_unit_test(test_absent_libraries_are_named),
  };
  return cmocka_run_group_tests(tests, start, end);
}
