// The plan of a node, and the cards that --gpus names.
#include "placement/plan.h"

#include <string.h>

bool yoke_card_same(const yoke_card *a, const yoke_card *b) { return !strcmp(a->uuid, b->uuid); }

const char *yoke_card_mode_name(const yoke_card *card) {
  if (card->mode == YOKE_MODE_SHARED) return "shared";
  return card->mode == YOKE_MODE_EXCLUSIVE ? "exclusive" : "prohibited";
}

// One item of --gpus.
typedef struct entry {
  const char *text;
  int length;
} entry;

static int count_entries(const char *list) {
  int count = 1;
  for (; *list; list++) count += *list == ',';
  return count;
}

static entry entry_at(const char *list, int index) {
  while (index--) list += strcspn(list, ",") + 1;
  list += strspn(list, " ");
  int length = (int)strcspn(list, ",");
  while (length && list[length - 1] == ' ') length--;
  return (entry){list, length};
}

static bool names_card(entry name, const yoke_card *card) {
  if (!name.length) return false;
  if ((int)strspn(name.text, "0123456789") == name.length)
    return strtol(name.text, NULL, 10) == card->ordinal;
  return !strncasecmp(name.text, card->uuid, name.length);
}

// The number of the view's cards that go by this name; `card` is the last of them.
static int find_named(const yoke_view *view, entry name, const yoke_card **card) {
  int found = 0;
  for (int i = 0; i < view->card_count; i++) {
    if (!names_card(name, &view->cards[i])) continue;
    *card = &view->cards[i];
    if ((int)strlen((*card)->uuid) == name.length) return 1; // its partitions' UUIDs begin alike
    found++;
  }
  return found;
}

static yoke_status refuse_entry(yoke_error *error, entry name, const char *problem) {
  return yoke_fail(
      error, YOKE_BAD_INPUT,
      "--gpus: '%.*s' %s; give numbers or UUIDs that `yoke devices` lists, with commas "
      "between them",
      name.length, name.text, problem);
}

// Also entries that no rank gets, so that a typing error shows on any number of ranks.
static yoke_status check_entries(const yoke_node *node, yoke_error *error) {
  for (int index = 0; index < count_entries(node->gpus); index++) {
    const entry name = entry_at(node->gpus, index);
    const yoke_card *card = NULL;
    for (int rank = 0; rank < node->rank_count && !card; rank++)
      find_named(&node->views[rank], name, &card);
    if (!card) return refuse_entry(error, name, "is no visible GPU");
  }
  return YOKE_OK;
}

static yoke_status take_named_cards(const yoke_node *node, yoke_error *error,
                                    yoke_choice *choices) {
  YOKE_TRY(check_entries(node, error));
  for (int rank = 0; rank < node->rank_count; rank++) {
    const entry name = entry_at(node->gpus, rank % count_entries(node->gpus));
    const int found = find_named(&node->views[rank], name, &choices[rank].card);
    if (!found) return refuse_entry(error, name, "is hidden from the rank that it falls to");
    if (found > 1) return refuse_entry(error, name, "starts several UUIDs");
    if (choices[rank].card->mode == YOKE_MODE_PROHIBITED)
      return refuse_entry(error, name, "is in compute mode prohibited");
  }
  return YOKE_OK;
}

yoke_status yoke_node_plan(const yoke_node *node, yoke_error *error, yoke_choice *choices) {
  memset(choices, 0, node->rank_count * sizeof *choices);
  if (node->uses_cards)
    YOKE_TRY(node->gpus ? take_named_cards(node, error, choices)
                        : yoke_node_match_cards(node, error, choices));
  return yoke_node_share_cores(node, error, choices);
}
