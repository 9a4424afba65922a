// Each rank copies the terms of its original atoms, and sends them to the copies of those.
#include "molecules/directory.h"
#include "molecules/terms.h"
#include "system/replicate.h"

#include <math.h>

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

// `entries` are those of the term's atoms, or NULL if all are to be in one copy.
static yoke_status copy_term(md_replication *work, int kind, const int64_t *original,
                             const int64_t (*entries)[4]) {
  for (int64_t copy = 0; copy < work->copies; copy++) {
    int64_t term[MD_MAX_TERM_WORDS] = {*original};
    for (int k = 0; k < md_term_atoms(kind); k++) {
      const int64_t home =
          entries ? nearest_copy(work, copy, entries[md_term_keeper(kind)], entries[k]) : copy;
      term[1 + k] = original[1 + k] + home * work->id_stride;
    }
    YOKE_TRY(md_new_terms_add(&work->terms[kind], kind, term));
  }
  return YOKE_OK;
}

static yoke_status copy_kind(md_replication *work, int kind, const md_pile *directory,
                             md_pile *entries) {
  md_term_rows rows;
  int64_t next = 0;
  if (work->by_nearest_image) YOKE_TRY(md_terms_look_up(directory, kind, entries));
  YOKE_TRY(md_terms_on_host(directory->simulation, kind, YOKE_READ_WRITE, &rows));
  MD_EACH_TERM (slot, &rows) {
    const void *own = work->by_nearest_image ? md_pile_at(entries, next) : NULL;
    YOKE_TRY(copy_term(work, kind, md_term_at(&rows, slot), own));
    *md_term_at(&rows, slot) = 0;
    next += md_term_atoms(kind);
  }
  return YOKE_OK;
}

yoke_status md_replicate_terms(md_simulation *simulation, md_replication *work) {
  md_pile directory = md_pile_of(simulation, 4), entries = directory;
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
