// Which transport a job gets, and what it is told, where one rank's surroundings differ.
#include "backend/check/device.h"
#include "comm/cluster.h"

#include <string.h>

enum { ODD_RANK = 2 };

static const cluster aware = {.mpi_claims = true, .mpi_reaches = true};

static bool is_odd(const yoke_stage *stage) { return yoke_comm_rank(stage->comm) == ODD_RANK; }

static void expect(const yoke_stage *stage, cluster setting, const char *wish, const char *name,
                   const char *reason) {
  yoke_transport_choice choice;
  ASSERT_OK(stage, cluster_reopen(stage, setting, wish, &choice));
  assert_string_equal(choice.name, name);
  if (!strstr(choice.reason, reason)) fail_msg("the reason is \"%s\"", choice.reason);
}

static void expect_refusal(const yoke_stage *stage, cluster setting, const char *wish,
                           const char *reason) {
  ASSERT_FAILS(stage, cluster_reopen(stage, setting, wish, &(yoke_transport_choice){0}), reason);
}

static void test_the_best_that_works(void **state) {
  cluster two_nodes = aware, three_nodes = aware;
  two_nodes.ranks_per_node = 2;
  three_nodes.ranks_per_node = 1;
  expect(*state, aware, NULL, "ipc", "ipc: passed");
  expect(*state, two_nodes, NULL, "ipc+mpi", "mpi: passed");
  expect(*state, two_nodes, "ipc+staging", "ipc+staging", "--transport: ipc+staging");
  expect(*state, (cluster){.ranks_per_node = 2}, "ipc", "ipc+staging", "cannot reach check");
  expect(*state, three_nodes, NULL, "mpi", "no two ranks share a node");
}

static void test_slices_go_through_the_host(void **state) {
  cluster setting = aware;
  setting.on_slice = is_odd(*state);
  expect(*state, setting, NULL, "staging", "MIG");
  expect_refusal(*state, setting, "ipc", "MIG");
}

static void test_mpi_needs_a_yes_from_every_rank(void **state) {
  const cluster setting = {.ranks_per_node = 1, .mpi_claims = !is_odd(*state)};
  expect(*state, setting, NULL, "staging", "rank 2 on");
  expect_refusal(*state, setting, "mpi", "says that it cannot reach");
}

static void test_mpi_must_deliver_what_it_claims(void **state) {
  cluster setting = aware;
  setting.mpi_garbles = is_odd(*state);
  expect_refusal(*state, setting, "mpi", "from rank 2 arrived changed");
}

// Tries the default, and `forced`, on a back end that differs so from the session's.
static void expect_staging_on(const yoke_stage *stage, const yoke_backend *changed, cluster setting,
                              const char *forced, const char *reason) {
  const yoke_backend *real = stage->session->backend;
  stage->session->backend = changed;
  expect(stage, setting, NULL, "staging", reason);
  expect_refusal(stage, setting, forced, reason);
  stage->session->backend = real;
}

static void test_no_answer_means_no(void **state) {
  const yoke_stage *stage = *state;
  yoke_backend changed = *stage->session->backend;
  changed.name = "unheard";
  expect_staging_on(stage, &changed, (cluster){.ranks_per_node = 1, .mpi_claims = true}, "mpi",
                    "does not say that it can reach unheard");
}

static yoke_status refuse_to_open(yoke_device *device, const yoke_share *share, void **memory) {
  (void)share, (void)memory;
  return yoke_fail(device->error, YOKE_FAILED, "the peer's card is hidden");
}

static void test_one_rank_cannot_open_its_peers_memory(void **state) {
  const yoke_stage *stage = *state;
  yoke_backend changed = *stage->session->backend;
  if (is_odd(stage)) changed.share_open = refuse_to_open;
  expect_staging_on(stage, &changed, (cluster){0}, "ipc", "rank 2 on");
}

// NOLINTNEXTLINE(readability-non-const-parameter): the table decides the signature.
static yoke_status refuse_to_create(yoke_device *device, size_t *bytes, void **memory,
                                    yoke_share *share) {
  (void)bytes, (void)share, (void)memory;
  return yoke_fail(device->error, YOKE_FAILED, "cannot offer memory");
}

static void test_one_rank_cannot_offer_its_memory(void **state) {
  const yoke_stage *stage = *state;
  yoke_backend changed = *stage->session->backend;
  if (is_odd(stage)) changed.share_create = refuse_to_create;
  expect_staging_on(stage, &changed, (cluster){0}, "ipc", "cannot offer");
}

// The other tests rely on `check` to notice this.
static void test_memory_must_outlive_its_views(void **state) {
  const yoke_stage *stage = *state;
  const yoke_backend *backend = stage->session->backend;
  yoke_device *device = stage->session->device;
  void *own = NULL, *view = NULL;
  yoke_share share;
  ASSERT_OK(stage, backend->share_create(device, &(size_t){1}, &own, &share));
  ASSERT_OK(stage, backend->share_open(device, &share, &view));
  ASSERT_FAILS(stage, backend->share_destroy(device, own), "has it open");
  backend->share_close(device, view);
  ASSERT_FAILS(stage, backend->share_open(device, &share, &view), "cannot open");
}

int main(void) {
  const struct CMUnitTest tests[] = {STAGE_TEST(test_the_best_that_works),
                                     STAGE_TEST(test_slices_go_through_the_host),
                                     STAGE_TEST(test_mpi_needs_a_yes_from_every_rank),
                                     STAGE_TEST(test_mpi_must_deliver_what_it_claims),
                                     STAGE_TEST(test_no_answer_means_no),
                                     STAGE_TEST(test_one_rank_cannot_open_its_peers_memory),
                                     STAGE_TEST(test_one_rank_cannot_offer_its_memory),
                                     STAGE_TEST(test_memory_must_outlive_its_views)};
  return RUN_STAGE_TESTS(tests);
}
