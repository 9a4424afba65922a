// The ranks take turns at the copies of each term, so that even a lone molecule is spread evenly,
// and send them to the copies of its atoms.
#include "molecules/directory.h"
#include "molecules/terms.h"
#include "system/replicate.h"

#include <math.h>
#include <string.h>

// A directory of the atoms' positions, as fractions of the box in fixed point.
static const double UNITS_PER_BOX = 0x1p30;

static yoke_status publish_fractions(md_pile *directory, const md_frame *frame) {
  md_host_atoms atoms;
  YOKE_TRY(md_atoms_on_host(directory->simulation->atoms, YOKE_READ, &atoms));
  for (int64_t row = 0; row < atoms.count; row++) {
    double fractions[3];
    int64_t entry[4] = {atoms.id[row]};
    md_frame_fractions(frame, atoms.position[row], fractions);
    for (int axis = 0; axis < 3; axis++)
      if (md_box_is_periodic(&frame->box, axis))
        entry[1 + axis] = llround(fractions[axis] * UNITS_PER_BOX);
    YOKE_TRY(md_pile_add(directory, entry));
  }
  return md_directory_publish(directory);
}

// The copy that has the image of `other` nearest to `keeper` in `copy`. Both are entries.
static int64_t nearest_copy(const md_replication *work, int64_t copy, const int64_t *keeper,
                            const int64_t *other) {
  int64_t nearest = 0;
  for (int64_t axis = 0, stride = 1; axis < 3; stride *= work->repeats[axis++]) {
    const int64_t repeats = work->repeats[axis];
    const int64_t turns = llround((double)(keeper[1 + axis] - other[1 + axis]) / UNITS_PER_BOX);
    nearest += stride * (((copy / stride + turns) % repeats + repeats) % repeats);
  }
  return nearest;
}

// An order to make every ranks-th copy of a term. The entries of its atoms are there only if they
// are to choose the nearest images.
enum { MAKER, FIRST_COPY, TERM };
enum { ENTRY_WORDS = 4, MOST_ORDER_WORDS = TERM + (1 + ENTRY_WORDS) * MD_MAX_TERM_WORDS };

static yoke_status fill_order(md_replication *work, int kind, const int64_t *order, int ranks) {
  const int64_t *original = order + TERM, *entries = original + md_term_words(kind);
  const int64_t *keeper = entries + ENTRY_WORDS * md_term_keeper(kind);
  for (int64_t copy = order[FIRST_COPY]; copy < work->copies; copy += ranks) {
    int64_t term[MD_MAX_TERM_WORDS] = {*original};
    for (int k = 0; k < md_term_atoms(kind); k++) {
      const int64_t home = work->by_nearest_image
                               ? nearest_copy(work, copy, keeper, entries + ENTRY_WORDS * k)
                               : copy;
      term[1 + k] = original[1 + k] + home * work->id_stride;
    }
    YOKE_TRY(md_new_terms_add(&work->terms[kind], kind, term));
  }
  return YOKE_OK;
}

static int to_maker(const yoke_comm *comm, int64_t maker) {
  return (int)(maker % yoke_comm_size(comm));
}

static yoke_status write_orders(const md_replication *work, int kind, const md_pile *entries,
                                md_pile *orders) {
  const yoke_comm *comm = orders->simulation->comm;
  const int entry_words = orders->width - TERM - md_term_words(kind);
  md_term_rows rows;
  int64_t next = 0, order[MOST_ORDER_WORDS];
  YOKE_TRY(md_terms_on_host(orders->simulation, kind, YOKE_READ_WRITE, &rows));
  MD_EACH_TERM (slot, &rows) {
    memcpy(order + TERM, md_term_at(&rows, slot), rows.width * sizeof *order);
    if (entry_words)
      memcpy(order + TERM + rows.width, md_pile_at(entries, next), entry_words * sizeof *order);
    for (int64_t copy = 0; copy < work->copies && copy < yoke_comm_size(comm); copy++) {
      order[MAKER] = yoke_comm_rank(comm) + copy;
      order[FIRST_COPY] = copy;
      YOKE_TRY(md_pile_add(orders, order));
    }
    *md_term_at(&rows, slot) = 0;
    next += md_term_atoms(kind);
  }
  return md_pile_send(orders, to_maker);
}

static yoke_status copy_kind(md_replication *work, int kind, const md_pile *directory,
                             md_pile *entries) {
  md_simulation *simulation = directory->simulation;
  if (work->by_nearest_image) YOKE_TRY(md_terms_look_up(directory, kind, entries));
  const int entry_words = work->by_nearest_image ? ENTRY_WORDS * md_term_atoms(kind) : 0;
  md_pile orders = md_pile_of(simulation, TERM + md_term_words(kind) + entry_words);
  yoke_status status = write_orders(work, kind, entries, &orders);
  for (int64_t k = 0; k < orders.count && status == YOKE_OK; k++)
    status = fill_order(work, kind, md_pile_at(&orders, k), yoke_comm_size(simulation->comm));
  md_pile_free(&orders);
  return status;
}

yoke_status md_replicate_terms(md_simulation *simulation, md_replication *work) {
  md_pile directory = md_pile_of(simulation, ENTRY_WORDS), entries = directory;
  yoke_status status =
      work->by_nearest_image ? publish_fractions(&directory, &work->old_frame) : YOKE_OK;
  for (int kind = 0; kind < MD_TERM_KINDS && status == YOKE_OK; kind++) {
    work->terms[kind] = md_new_terms(simulation, kind);
    status = copy_kind(work, kind, &directory, &entries);
    md_pile_free(&entries);
  }
  md_pile_free(&directory);
  return status;
}
