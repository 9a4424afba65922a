// Plans for described nodes: two sockets of eight cores with two threads each, and 4 or 8 slots.
#include "placement/plan.h"

#include <limits.h>
#include <setjmp.h>
#include <string.h>
#include <unistd.h>

#include <cmocka.h>

enum { MOST_RANKS = 16 };

typedef struct scene {
  yoke_node node;
  int slots_per_socket;
  yoke_view views[MOST_RANKS];
  yoke_choice choices[MOST_RANKS];
  yoke_error error;
} scene;

// Core c has the threads c and c + 16, as Linux numbers them.
static const unsigned long socket_cpus[2] = {0x00ff00ff, 0xff00ff00}, all_cpus = 0xffffffff;

static void write_object(FILE *xml, const char *type, int index, unsigned long cpus, int nodes) {
  fprintf(xml,
          "<object type=\"%s\" os_index=\"%d\" cpuset=\"0x%08lx\" complete_cpuset=\"0x%08lx\" "
          "nodeset=\"0x%x\" complete_nodeset=\"0x%x\">\n",
          type, index, cpus, cpus, nodes, nodes);
}

// The sockets are PCI domains, so bus and device numbers repeat within the node.
static void write_socket(FILE *xml, int socket, int slots) {
  write_object(xml, "Package", socket, socket_cpus[socket], 1 << socket);
  write_object(xml, "NUMANode", socket, socket_cpus[socket], 1 << socket);
  fputs("</object>\n", xml);
  for (int core = 8 * socket; core < 8 * socket + 8; core++) {
    write_object(xml, "Core", core, 0x10001UL << core, 1 << socket);
    for (int thread = core; thread < 32; thread += 16) {
      write_object(xml, "PU", thread, 1UL << thread, 1 << socket);
      fputs("</object>\n", xml);
    }
    fputs("</object>\n", xml);
  }
  fprintf(xml, "<object type=\"Bridge\" bridge_type=\"0-1\" bridge_pci=\"%04x:[00-ff]\">\n",
          socket);
  for (int bus = 1; bus <= slots; bus++)
    fprintf(xml,
            "<object type=\"PCIDev\" pci_busid=\"%04x:%02x:00.0\" "
            "pci_type=\"0302 [10de:2330] [10de:16c1] a1\"/>\n",
            socket, bus);
  fputs("</object>\n</object>\n", xml);
}

static void load_topology(scene *s, int slots) {
  char path[] = P_tmpdir "/yoke-node-XXXXXX";
  FILE *xml = fdopen(mkstemp(path), "w");
  assert_non_null(xml);
  fputs("<?xml version=\"1.0\"?>\n<!DOCTYPE topology SYSTEM \"hwloc2.dtd\">\n"
        "<topology version=\"2.0\">\n",
        xml);
  write_object(xml, "Machine", 0, all_cpus, 3);
  s->slots_per_socket = slots / 2;
  for (int socket = 0; socket < 2; socket++) write_socket(xml, socket, s->slots_per_socket);
  fputs("</object>\n</topology>\n", xml);
  fclose(xml);
  setenv("HWLOC_XMLFILE", path, 1);
  assert_int_equal(yoke_topology_load(&s->error, true, &s->node.topology), YOKE_OK);
  unlink(path);
  assert_int_equal(hwloc_get_nbobjs_by_type(s->node.topology, HWLOC_OBJ_PCI_DEVICE), slots);
}

static int open_scene(void **state) {
  *state = calloc(1, sizeof(scene));
  return !*state;
}

static int close_scene(void **state) {
  scene *s = *state;
  if (s->node.topology) hwloc_topology_destroy(s->node.topology);
  free(s);
  return 0;
}

// Slot 0 holds "GPU-a", slot 1 "GPU-b" and so on; the first half is on socket 0.
static yoke_card card_in(const scene *s, int slot) {
  const int per_socket = s->slots_per_socket;
  yoke_card card = {.major = 8, .multiprocessors = 108, .memory_bytes = UINT64_C(40) << 30};
  snprintf(card.uuid, sizeof card.uuid, "GPU-%c", 'a' + slot);
  snprintf(card.pci, sizeof card.pci, "%04x:%02x:00.0", slot / per_socket, 1 + slot % per_socket);
  return card;
}

// Shows a rank the cards with these letters, under the ordinals 0, 1, ...
static void show(scene *s, int rank, const char *letters) {
  yoke_view *view = &s->views[rank];
  view->card_count = (int)strlen(letters);
  for (int i = 0; i < view->card_count; i++) {
    view->cards[i] = card_in(s, letters[i] - 'a');
    view->cards[i].ordinal = i;
    view->seats[i] = INT_MAX;
  }
}

// Unbound ranks that all see the same cards. A scene keeps its first number of slots.
static scene *describe(void **state, int slots, int ranks, const char *letters) {
  scene *s = *state;
  if (!s->node.topology) load_topology(s, slots);
  s->node = (yoke_node){s->node.topology, ranks, s->views, *letters != '\0', NULL};
  for (int rank = 0; rank < ranks; rank++) {
    s->views[rank] = (yoke_view){.cpus = {{all_cpus}}};
    show(s, rank, letters);
  }
  return s;
}

static void bind(scene *s, int rank, unsigned long cpus) {
  s->views[rank].cpus.words[0] = cpus;
  s->views[rank].bound = true;
}

static void plan(scene *s) {
  if (yoke_node_plan(&s->node, &s->error, s->choices) != YOKE_OK) fail_msg("%s", s->error.message);
}

// The last letter of each rank's card.
static void assert_cards(scene *s, const char *expected) {
  plan(s);
  char letters[MOST_RANKS + 1] = "";
  for (int rank = 0; rank < s->node.rank_count; rank++)
    letters[rank] = s->choices[rank].card->uuid[strlen(s->choices[rank].card->uuid) - 1];
  assert_string_equal(letters, expected);
}

static void assert_cores(const scene *s, int rank, const char *expected, int threads) {
  char text[64];
  yoke_cpus_format(&s->choices[rank].cpus, text, sizeof text);
  assert_string_equal(text, expected);
  assert_int_equal(s->choices[rank].threads, threads);
}

static void test_four_cards(void **state) {
  scene *s = describe(state, 4, 4, "abcd");
  assert_cards(s, "abcd");
  assert_cores(s, 0, "0-3,16-19", 4);
  assert_cores(s, 1, "4-7,20-23", 4);
  assert_cores(s, 3, "12-15,28-31", 4);
  assert_cards(describe(state, 4, 1, "dc"), "c");
  assert_cores(s, 0, "8-15,24-31", 8);
}

static void test_eight_cards(void **state) {
  scene *s = describe(state, 8, 8, "hgfedcba");
  assert_cards(s, "abcdefgh");
  assert_cores(s, 4, "8-9,24-25", 2);
  assert_int_equal(s->choices[0].card->ordinal, 7);
  assert_cards(describe(state, 8, 16, "abcdefgh"), "aabbccddeeffgghh");
  assert_cores(s, 15, "15,31", 1);
}

// Open MPI's default for more than two ranks.
static void test_ranks_bound_to_alternate_sockets(void **state) {
  scene *s = describe(state, 8, 8, "abcdefgh");
  for (int rank = 0; rank < 8; rank++) bind(s, rank, socket_cpus[rank % 2]);
  assert_cards(s, "aebfcgdh");
  assert_cores(s, 1, "8-15,24-31", 2);
}

static void test_a_far_card_is_better_than_a_shared_one(void **state) {
  scene *s = describe(state, 4, 4, "abcd");
  for (int rank = 0; rank < 4; rank++) bind(s, rank, 1UL << rank);
  assert_cards(s, "abcd");
  assert_cores(s, 3, "3", 1);
}

static void test_a_cgroup_far_from_the_card_is_kept(void **state) {
  scene *s = describe(state, 4, 1, "d");
  s->views[0].cpus.words[0] = 0xf;
  assert_cards(s, "d");
  assert_cores(s, 0, "0-3", 4);
}

static void test_mixed_cards(void **state) {
  const char *const expected[] = {"d", "dc", "dcb", "dcba", "ddcba"};
  for (int ranks = 1; ranks <= 5; ranks++) {
    scene *s = describe(state, 4, ranks, "abcd");
    for (int rank = 0; rank < ranks; rank++) {
      yoke_card *cards = s->views[rank].cards;
      cards[1].memory_bytes *= 2;
      cards[2].multiprocessors++;
      cards[3].minor = 6;
      cards[3].multiprocessors = 28;
    }
    if (ranks == 1) bind(s, 0, socket_cpus[0]); // capability outweighs locality
    assert_cards(s, expected[ranks - 1]);
  }
}

static void test_every_rank_sees_another_card_zero(void **state) {
  scene *s = describe(state, 4, 4, "a");
  const char *const own[] = {"c", "a", "d", "b"};
  for (int rank = 0; rank < 4; rank++) show(s, rank, own[rank]);
  assert_cards(s, "cadb");
  for (int rank = 0; rank < 4; rank++)
    assert_ptr_equal(s->choices[rank].card, s->views[rank].cards);
}

static void test_earlier_ranks_make_way(void **state) {
  scene *s = describe(state, 4, 3, "a");
  show(s, 0, "ab");
  show(s, 1, "bc");
  assert_cards(s, "bca");
}

static void test_compute_modes(void **state) {
  scene *s = describe(state, 4, 4, "abc");
  for (int rank = 0; rank < 4; rank++) {
    s->views[rank].cards[0].mode = YOKE_MODE_PROHIBITED;
    s->views[rank].cards[1].mode = YOKE_MODE_EXCLUSIVE;
  }
  assert_cards(s, "bbcc");
  for (int rank = 0; rank < 4; rank++) s->views[rank].seats[1] = 1;
  assert_cards(s, "bccc");
  for (int rank = 0; rank < 4; rank++) s->views[rank].seats[2] = 2;
  assert_int_equal(yoke_node_plan(&s->node, &s->error, s->choices), YOKE_FAILED);
}

static void test_slices_of_one_card(void **state) {
  scene *s = describe(state, 4, 3, "ddd");
  for (int rank = 0; rank < 3; rank++)
    for (int i = 0; i < 3; i++) snprintf(s->views[rank].cards[i].uuid, 8, "MIG-%d", i);
  assert_cards(s, "012");
  assert_cores(s, 0, "8-9,24-25", 2);
  assert_cores(s, 2, "13-15,29-31", 3);
}

static void test_gpus_overrides(void **state) {
  scene *s = describe(state, 4, 3, "dcba");
  const char *const lists[][2] = {{"3,0,1", "adc"}, {"2", "bbb"}, {"GPU-b, gpu-D ", "bdb"}};
  for (int i = 0; i < YOKE_COUNT(lists); i++) {
    s->node.gpus = lists[i][0];
    assert_cards(s, lists[i][1]);
  }
  assert_cores(s, 1, "8-15,24-31", 8);
}

static void test_a_whole_uuid_does_not_name_the_cards_partitions(void **state) {
  scene *s = describe(state, 4, 1, "ab");
  yoke_card *cards = s->views[0].cards;
  snprintf(cards[0].uuid, sizeof cards[0].uuid, "GPU-5f1c-1");
  snprintf(cards[1].uuid, sizeof cards[1].uuid, "GPU-5f1c");
  s->node.gpus = "GPU-5f1c";
  plan(s);
  assert_ptr_equal(s->choices[0].card, &cards[1]);
}

static void test_bad_gpus(void **state) {
  scene *s = describe(state, 4, 2, "abc");
  show(s, 1, "ab");
  s->views[0].cards[1].mode = YOKE_MODE_PROHIBITED;
  const char *const lists[][2] = {{"0,0,7", "'7' is no visible"},
                                  {"", "'' is no visible"},
                                  {"0,", "'' is no visible"},
                                  {"-1", "'-1' is no visible"},
                                  {"0 1", "'0 1' is no visible"},
                                  {"4294967296", "is no visible"},
                                  {"GPU-", "several"},
                                  {"0,2", "hidden"},
                                  {"1,0", "prohibited"}};
  for (int i = 0; i < YOKE_COUNT(lists); i++) {
    s->node.gpus = lists[i][0];
    assert_int_equal(yoke_node_plan(&s->node, &s->error, s->choices), YOKE_BAD_INPUT);
    assert_non_null(strstr(s->error.message, lists[i][1]));
  }
}

static void test_cores_without_cards(void **state) {
  scene *s = describe(state, 4, 1, "");
  plan(s);
  assert_cores(s, 0, "0-31", 16);
  plan(describe(state, 4, 2, ""));
  assert_cores(s, 1, "8-15,24-31", 8);
  describe(state, 4, 3, "");
  for (int rank = 0; rank < 3; rank++) s->views[rank].cpus.words[0] = 3;
  plan(s);
  assert_cores(s, 2, "0-1", 1);
}

// Less is better: uneven loads count most, then weak cards, then far ones. Slots 0 and 1 are near
// socket 0.
static int score(const scene *s, const yoke_card *const *cards) {
  int load[4] = {0}, total = 0;
  for (int rank = 0; rank < s->node.rank_count; rank++) {
    const int slot = cards[rank]->uuid[4] - 'a';
    const bool far = !(s->views[rank].cpus.words[0] & socket_cpus[slot / 2]);
    total += 10000 * load[slot]++ + 100 * (9 - cards[rank]->minor) + far;
  }
  return total;
}

static int best_score(const scene *s, const yoke_card **cards, int rank) {
  if (rank == s->node.rank_count) return score(s, cards);
  int best = INT_MAX;
  for (int i = 0; i < s->views[rank].card_count; i++) {
    cards[rank] = &s->views[rank].cards[i];
    const int found = best_score(s, cards, rank + 1);
    if (found < best) best = found;
  }
  return best;
}

static void randomize_view(scene *s, int rank, const int minors[4], unsigned *seed) {
  char letters[5] = "";
  const int visible = 1 + rand_r(seed) % 15, start = rand_r(seed);
  for (int i = 0, count = 0; i < 4; i++)
    if (visible >> i & 1) letters[count++] = (char)('a' + (start % 4 + i) % 4);
  show(s, rank, letters);
  for (int i = 0; letters[i]; i++) s->views[rank].cards[i].minor = minors[letters[i] - 'a'];
  if (rand_r(seed) % 3) bind(s, rank, socket_cpus[rand_r(seed) % 2]);
}

static void test_random_nodes_against_exhaustive_search(void **state) {
  unsigned seed = 2;
  for (int trial = 0; trial < 1000; trial++) {
    const int ranks = 1 + rand_r(&seed) % 7;
    int minors[4];
    for (int slot = 0; slot < 4; slot++) minors[slot] = rand_r(&seed) % 3;
    scene *s = describe(state, 4, ranks, "a");
    for (int rank = 0; rank < ranks; rank++) randomize_view(s, rank, minors, &seed);
    plan(s);

    const yoke_card *cards[MOST_RANKS];
    for (int rank = 0; rank < ranks; rank++) {
      const yoke_view *view = &s->views[rank];
      const yoke_choice *choice = &s->choices[rank];
      cards[rank] = choice->card;
      assert_in_range(choice->card - view->cards, 0, view->card_count - 1);
      assert_int_equal(choice->cpus.words[0] & ~view->cpus.words[0], 0);
      assert_in_range(choice->threads, 1, __builtin_popcountl(choice->cpus.words[0]) / 2);
      if (view->bound) assert_true(yoke_cpus_equal(&choice->cpus, &view->cpus));
    }
    const int planned = score(s, cards);
    assert_int_equal(planned, best_score(s, cards, 0));
  }
}

#define SCENE_TEST(test) cmocka_unit_test_setup_teardown(test, open_scene, close_scene)

int main(void) {
  const struct CMUnitTest tests[] = {
      SCENE_TEST(test_four_cards),
      SCENE_TEST(test_eight_cards),
      SCENE_TEST(test_ranks_bound_to_alternate_sockets),
      SCENE_TEST(test_a_far_card_is_better_than_a_shared_one),
      SCENE_TEST(test_a_cgroup_far_from_the_card_is_kept),
      SCENE_TEST(test_mixed_cards),
      SCENE_TEST(test_every_rank_sees_another_card_zero),
      SCENE_TEST(test_earlier_ranks_make_way),
      SCENE_TEST(test_compute_modes),
      SCENE_TEST(test_slices_of_one_card),
      SCENE_TEST(test_gpus_overrides),
      SCENE_TEST(test_a_whole_uuid_does_not_name_the_cards_partitions),
      SCENE_TEST(test_bad_gpus),
      SCENE_TEST(test_cores_without_cards),
      SCENE_TEST(test_random_nodes_against_exhaustive_search)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
