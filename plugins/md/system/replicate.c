// Each rank in turn shows its atoms to the others, and all share out the copies to be made, so that
// even a cell of one atom ends up spread evenly.
#include "system/replicate.h"

#include "instances/instances.h"
#include "molecules/terms.h"
#include "system/state.h"

#include <inttypes.h>
#include <math.h>

static void displace(const md_frame *frame, const double turns[3], double position[3]) {
  for (int axis = 0; axis < 3; axis++)
    for (int edge = axis; edge < 3; edge++)
      position[axis] += turns[edge] * frame->edges.rows[axis][edge];
}

static md_atom unwrapped(const md_frame *frame, md_atom atom) {
  double shift[3];
  md_apply(&frame->edges, (double[]){atom.image[0], atom.image[1], atom.image[2]}, shift);
  for (int axis = 0; axis < 3; axis++) {
    atom.position[axis] += shift[axis];
    atom.image[axis] = 0;
  }
  return atom;
}

static md_atom copy_of(const md_replication *work, md_atom atom, int64_t copy) {
  const int64_t *repeats = work->repeats, row = copy / repeats[0], layer = row / repeats[1];
  const double turns[3] = {(double)(copy % repeats[0]), (double)(row % repeats[1]), (double)layer};
  displace(&work->old_frame, turns, atom.position);
  md_frame_wrap(&work->new_frame, atom.position, atom.image);
  atom.id += copy * work->id_stride;
  if (atom.molecule > 0) atom.molecule += copy * work->molecule_stride;
  return atom;
}

static md_span share_of_copies(const md_replication *work, const yoke_comm *comm, int rank) {
  return md_share_of(comm, work->counts[rank] * (work->copies - 1));
}

static yoke_status make_copies(md_simulation *simulation, md_replication *work) {
  yoke_comm *comm = simulation->comm;
  const int ranks = yoke_comm_size(comm);
  const int64_t originals = simulation->atoms->count;
  work->counts = yoke_stage_allocate(simulation->stage, ranks, sizeof *work->counts);
  if (!work->counts) return YOKE_FAILED;
  YOKE_TRY(yoke_comm_gather(comm, &originals, work->counts, sizeof originals));
  int64_t own = 0, most = 0;
  for (int rank = 0; rank < ranks; rank++) {
    const md_span share = share_of_copies(work, comm, rank);
    own += share.end - share.first;
    if (work->counts[rank] > most) most = work->counts[rank];
  }
  work->showing = yoke_stage_allocate(simulation->stage, most, sizeof *work->showing);
  if (!work->showing) return YOKE_FAILED;
  md_host_atoms atoms;
  YOKE_TRY(md_population_grow(simulation, own, &atoms));

  for (int64_t rank = 0, next = originals; rank < ranks; rank++) {
    const int64_t count = work->counts[rank];
    for (int64_t row = 0; rank == yoke_comm_rank(comm) && row < count; row++) {
      if (work->by_nearest_image) memset(atoms.image[row], 0, sizeof *atoms.image);
      work->showing[row] = unwrapped(&work->old_frame, md_atom_get(&atoms, row));
      const md_atom original = copy_of(work, work->showing[row], 0);
      md_atom_put(&atoms, row, &original);
    }
    YOKE_TRY(yoke_comm_broadcast(comm, (int)rank, work->showing, count * sizeof(md_atom)));
    const md_span share = share_of_copies(work, comm, (int)rank);
    for (int64_t k = share.first; k < share.end; k++) {
      const md_atom copy = copy_of(work, work->showing[k % count], 1 + k / count);
      md_atom_put(&atoms, next++, &copy);
    }
  }
  return YOKE_OK;
}

static yoke_status take_repeats(md_simulation *simulation, md_words *words, md_replication *work) {
  enum { BBOX, PERIODIC }; // the first chooses how LAMMPS searches for its copies
  static const char *const keywords[] = {"bbox", "bond/periodic", NULL};
  double copies = 1;
  for (int axis = 0; axis < 3; axis++) {
    YOKE_TRY(md_words_integer(words, "the number of copies", 1, INT32_MAX, &work->repeats[axis]));
    copies *= (double)work->repeats[axis];
  }
  if (simulation->model.box.planar && work->repeats[2] > 1)
    return md_refuse(words, "in two dimensions there must be 1 copy along z");
  for (int keyword; md_words_left(words);) {
    YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
    work->by_nearest_image |= keyword == PERIODIC;
  }

  const int64_t atoms = simulation->model.atom_count;
  YOKE_TRY(md_population_admit(simulation, words, (copies - 1) * (double)(atoms ? atoms : 1)));
  YOKE_TRY(md_population_largest_id(simulation, &work->id_stride));
  YOKE_TRY(md_population_largest_molecule(simulation, &work->molecule_stride));
  if (copies * fmax((double)work->id_stride, (double)work->molecule_stride) > (double)MD_MAX_ID)
    return md_refuse(words, "the ids of the copies would exceed %" PRId64, MD_MAX_ID);
  work->copies = (int64_t)copies;
  return YOKE_OK;
}

static void enlarge_box(md_simulation *simulation, md_replication *work) {
  md_box *box = &simulation->model.box;
  const int64_t *repeats = work->repeats;
  work->old_frame = md_frame_of(box);
  for (int axis = 0; axis < 3; axis++) {
    if (repeats[axis] > 1 && !md_box_is_periodic(box, axis))
      md_warn(simulation, "Replicating along %c, which is not periodic", "xyz"[axis]);
    box->high[axis] = box->low[axis] + (double)repeats[axis] * (box->high[axis] - box->low[axis]);
  }
  box->xy *= (double)repeats[1];
  box->xz *= (double)repeats[2];
  box->yz *= (double)repeats[2];
  md_log_box(simulation, "  ");
  md_box_establish(box);
  work->new_frame = md_frame_of(box);
}

static yoke_status carry_out(md_simulation *simulation, const md_words *words,
                             md_replication *work) {
  const md_term_set *terms = simulation->model.topology.terms;
  YOKE_TRY(md_replicate_terms(simulation, work));
  YOKE_TRY(make_copies(simulation, work));
  md_log(simulation, "  %" PRId64 " atoms\n", simulation->model.atom_count);
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    if (terms[kind].count == 0) continue;
    YOKE_TRY(md_terms_attach(&work->terms[kind], kind, words));
    md_log(simulation, "  %" PRId64 " %ss\n", terms[kind].count * work->copies, md_term_name(kind));
  }
  return md_topology_renew(simulation, words);
}

static yoke_status refuse_constraints(const md_simulation *simulation, const md_words *words) {
  const md_instance *fix = NULL;
  for (int k = 0; (fix = md_instance_at(simulation, MD_FIX, k)); k++)
    if (fix->style->constraints)
      return md_refuse(words, "fix %s would not hold the copies; define it after this line",
                       fix->id);
  return YOKE_OK;
}

yoke_status md_command_replicate(md_simulation *simulation, md_words *words) {
  const double start = yoke_stage_seconds(simulation->stage);
  md_replication work = {0};
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(refuse_constraints(simulation, words));
  YOKE_TRY(take_repeats(simulation, words, &work));
  md_log(simulation,
         "Replication is creating a %" PRId64 "x%" PRId64 "x%" PRId64 " = %" PRId64
         " times larger system...\n",
         work.repeats[0], work.repeats[1], work.repeats[2], work.copies);
  if (work.by_nearest_image) YOKE_TRY(md_population_settle(simulation));
  enlarge_box(simulation, &work);
  if (simulation->rehearsal) return YOKE_OK;
  const yoke_status status = carry_out(simulation, words, &work);
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) md_pile_free(&work.terms[kind]);
  free(work.counts);
  free(work.showing);
  YOKE_TRY(status);
  md_log_duration(simulation, words, start);
  return YOKE_OK;
}
