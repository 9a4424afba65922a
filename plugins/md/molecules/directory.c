#include "molecules/directory.h"

// A place is a rank and a row there, in one word.
enum { ROW_BITS = 40, NOWHERE = -1 };

static int64_t place_of(const md_simulation *simulation, int64_t row) {
  return (int64_t)yoke_comm_rank(simulation->comm) << ROW_BITS | row;
}

static int64_t row_of(int64_t place) { return place & ((INT64_C(1) << ROW_BITS) - 1); }

static int rank_of(const yoke_comm *comm, int64_t place) {
  (void)comm;
  return place == NOWHERE ? -1 : (int)(place >> ROW_BITS);
}

yoke_status md_directory_publish(md_pile *entries) {
  YOKE_TRY(md_pile_send(entries, md_home_rank));
  md_pile_sort(entries);
  return YOKE_OK;
}

static const int64_t *find_entry(const md_pile *directory, int64_t key) {
  const int64_t index = md_pile_seek(directory, key);
  if (index == directory->count || *md_pile_at(directory, index) != key) return NULL;
  return md_pile_at(directory, index);
}

static yoke_status ask(const md_pile *directory, md_pile *questions, md_pile *letters,
                       md_pile *replies) {
  const size_t value_bytes = (directory->width - 1) * sizeof(int64_t);
  for (int64_t k = 0; k < questions->count; k++) {
    int64_t *question = md_pile_at(questions, k);
    memset(question + 1, 0, value_bytes);
    YOKE_TRY(MD_PILE_ADD(letters, *question, place_of(questions->simulation, k)));
  }
  YOKE_TRY(md_pile_send(letters, md_home_rank));
  for (int64_t k = 0; k < letters->count; k++) {
    const int64_t *letter = md_pile_at(letters, k), *entry = find_entry(directory, *letter);
    if (!entry) continue;
    YOKE_TRY(md_pile_add(replies, entry));
    *md_pile_at(replies, replies->count - 1) = letter[1];
  }
  YOKE_TRY(md_pile_send(replies, rank_of));
  for (int64_t k = 0; k < replies->count; k++) {
    const int64_t *reply = md_pile_at(replies, k);
    memcpy(md_pile_at(questions, row_of(*reply)) + 1, reply + 1, value_bytes);
  }
  return YOKE_OK;
}

yoke_status md_directory_answer(const md_pile *directory, md_pile *questions) {
  md_pile letters = md_pile_of(directory->simulation, 2);
  md_pile replies = md_pile_of(directory->simulation, directory->width);
  const yoke_status status = ask(directory, questions, &letters, &replies);
  md_pile_free(&letters);
  md_pile_free(&replies);
  return status;
}

static yoke_status forward(md_pile *pile, md_pile *places) {
  const md_atoms *atoms = pile->simulation->atoms;
  const int64_t *ids = yoke_buffer_host_rows(atoms->id, YOKE_READ, 0, atoms->count);
  if (!ids) return YOKE_FAILED;
  for (int64_t row = 0; row < atoms->count; row++)
    YOKE_TRY(MD_PILE_ADD(places, ids[row], place_of(pile->simulation, row)));
  YOKE_TRY(md_directory_publish(places));
  YOKE_TRY(md_pile_send(pile, md_home_rank));
  for (int64_t k = 0; k < pile->count; k++) {
    int64_t *key = md_pile_at(pile, k);
    const int64_t *entry = find_entry(places, *key);
    *key = entry ? entry[1] : NOWHERE;
  }
  YOKE_TRY(md_pile_send(pile, rank_of));
  for (int64_t k = 0; k < pile->count; k++) *md_pile_at(pile, k) = row_of(*md_pile_at(pile, k));
  return YOKE_OK;
}

yoke_status md_send_to_atoms(md_pile *pile) {
  md_pile places = md_pile_of(pile->simulation, 2);
  const yoke_status status = forward(pile, &places);
  md_pile_free(&places);
  return status;
}
