// Resolves ids at a rebuild, through a hash table of the rank's own atoms and ghosts.
#include "engine/state.h"

#include <math.h>

_Static_assert((int)MD_INCOMPLETE_TERMS == (int)MD_TERM_KINDS, "a tally for each kind");

// Of a turn of the sites, which leaves a term room to stretch until the next rebuild.
static const double FARTHEST_TURNS = 0.4;

static bool has_terms(const md_topology *topology) {
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    if (topology->terms[kind].types) return true;
  return false;
}

static yoke_status create(md_engine *engine, const char *name, yoke_type type, int64_t width,
                          yoke_buffer **buffer) {
  return yoke_buffer_create(
      engine->stage, YOKE_SPEC(yoke_buffer_spec, .name = name, .type = type, .row_shape = {width}),
      buffer);
}

yoke_status md_create_resolution(md_engine *engine) {
  md_resolution *r = &engine->resolution;
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    md_resolved_terms *terms = &r->terms[kind];
    YOKE_TRY(create(engine, "resolved terms", YOKE_INT32, md_term_words(kind), &terms->rows));
    YOKE_TRY(create(engine, "term starts", YOKE_INT32, 0, &terms->starts));
  }
  YOKE_TRY(create(engine, "directory slots", YOKE_INT32, 0, &r->slots));
  YOKE_TRY(create(engine, "directory addresses", YOKE_BYTE, sizeof(md_address), &r->addresses));
  YOKE_TRY(create(engine, "term counts", YOKE_INT32, 0, &r->counts));
  YOKE_TRY(create(engine, "term tallies", YOKE_INT64, 0, &r->tallies));
  return create(engine, "special lists", YOKE_INT32, 0, &r->specials);
}

yoke_status md_build_topology_program(md_engine *engine, const md_model *model) {
  if (!has_terms(&model->topology)) return YOKE_OK;
  return md_build_program(engine->stage, model, "md/topology.c", NULL, NULL,
                          &engine->resolution.program);
}

void md_begin_resolution(md_engine *engine) {
  const md_model *model = engine->model;
  md_resolution *r = &engine->resolution;
  r->halo = has_terms(&model->topology) ? model->least_halo : 0;
  r->growths = 0;
  r->incomplete = 0;
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    r->terms[kind].count = 0;
    r->active[kind] = r->changed[kind] = false;
  }
}

static md_directory plan_directory(const md_engine *engine, int64_t rows) {
  const md_layout *layout = &engine->layout;
  const double halo = md_halo_reach(engine);
  md_directory directory = {.bits = 1, .halo2 = (float)(halo * halo)};
  while (1LL << directory.bits < 2 * rows) directory.bits++;
  for (int k = 0; k < 6; k++) directory.edges[k] = (float)layout->walls.edges[k];
  for (int axis = 0; axis < 3; axis++) {
    const double turns = layout->frame.turns_per_edge[axis];
    const bool wraps = layout->grid.wraps[axis];
    double farthest = wraps && turns == 1 ? 0.5 : FARTHEST_TURNS / turns;
    if (md_box_is_periodic(&engine->model->box, axis)) farthest = fmin(farthest, 0.5);
    directory.wraps[axis] = wraps;
    directory.farthest[axis] = (float)farthest;
  }
  return directory;
}

yoke_status md_enter_atoms(md_engine *engine) {
  if (!has_terms(&engine->model->topology)) return YOKE_OK;
  md_resolution *r = &engine->resolution;
  const md_atoms *atoms = engine->atoms;
  const int64_t rows = atoms->count + engine->statistics.ghosts;
  r->directory = plan_directory(engine, rows);
  YOKE_TRY(yoke_buffer_reset(r->addresses, rows));
  YOKE_TRY(yoke_buffer_reset(r->slots, 1LL << r->directory.bits));
  YOKE_TRY(yoke_buffer_zero(r->slots));
  return YOKE_LAUNCH(r->program, "enter_atoms", YOKE_GRID(rows),
                     YOKE_VALUE(md_directory, r->directory),
                     YOKE_VALUE(md_map, engine->layout.walls.to_fractions), YOKE_IN(atoms->id),
                     YOKE_IN(atoms->position), YOKE_OUT(r->addresses), YOKE_INOUT(r->slots));
}

#define DIRECTORY(r)                                                                               \
  YOKE_VALUE(md_directory, (r)->directory), YOKE_IN((r)->slots), YOKE_IN((r)->addresses)

// The rows get room for full atoms, so that nobody waits for the count.
static yoke_status resolve_terms(md_engine *engine, int32_t kind) {
  md_resolution *r = &engine->resolution;
  const md_resolved_terms *terms = &r->terms[kind];
  const int64_t count = engine->atoms->count;
  const int32_t per_atom = engine->model->topology.terms[kind].per_atom;
  const int32_t words = md_term_words(kind);
  yoke_buffer *kept = engine->atoms->terms[kind];
  YOKE_TRY(yoke_buffer_reset(terms->rows, count * per_atom));
  if (!kept) {
    YOKE_TRY(yoke_buffer_reset(terms->starts, count + 1));
    return yoke_buffer_zero(terms->starts);
  }
  YOKE_TRY(md_atoms_check_count(engine->atoms, count * per_atom));
  YOKE_TRY(yoke_buffer_reset(r->counts, count + 1));
  YOKE_TRY(YOKE_LAUNCH(r->program, "count_terms", YOKE_GRID(count + 1),
                       YOKE_VALUE(int32_t, per_atom), YOKE_VALUE(int32_t, words), YOKE_IN(kept),
                       YOKE_OUT(r->counts)));
  YOKE_TRY(yoke_buffer_scan(r->counts, terms->starts));
  return YOKE_LAUNCH(r->program, "resolve_terms", YOKE_GRID(count), DIRECTORY(r),
                     YOKE_VALUE(int32_t, kind), YOKE_VALUE(int32_t, per_atom),
                     YOKE_VALUE(int32_t, words), YOKE_IN(kept), YOKE_IN(terms->starts),
                     YOKE_OUT(terms->rows), YOKE_INOUT(r->tallies));
}

static yoke_status resolve_specials(md_engine *engine) {
  const md_topology *topology = &engine->model->topology;
  const md_atoms *atoms = engine->atoms;
  md_resolution *r = &engine->resolution;
  md_site_frame *frame = &engine->lists.frame;
  if (!md_has_specials(topology)) return YOKE_OK;
  frame->special_stride = 1 + topology->partners_per_atom;
  YOKE_TRY(yoke_buffer_reset(r->specials, atoms->count * frame->special_stride));
  if (!atoms->partners) return yoke_buffer_zero(r->specials);
  return YOKE_LAUNCH(r->program, "resolve_specials", YOKE_GRID(atoms->count), DIRECTORY(r),
                     YOKE_VALUE(md_site_frame, *frame), YOKE_VALUE(double, engine->radius),
                     YOKE_VALUE(int32_t, md_special_levels(topology)), YOKE_IN(atoms->partners),
                     YOKE_IN(engine->lists.sites), YOKE_OUT(r->specials));
}

static yoke_status clear_tallies(md_resolution *r) {
  YOKE_TRY(yoke_buffer_reset(r->tallies, MD_TERM_TALLIES));
  return yoke_buffer_zero(r->tallies);
}

yoke_status md_resolve_topology(md_engine *engine) {
  const md_topology *topology = &engine->model->topology;
  md_resolution *r = &engine->resolution;
  if (!has_terms(topology)) return YOKE_OK;
  YOKE_TRY(clear_tallies(r));
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) YOKE_TRY(resolve_terms(engine, kind));
  YOKE_TRY(resolve_specials(engine));
  const int64_t *tallies = yoke_buffer_host(r->tallies, YOKE_READ);
  if (!tallies) return YOKE_FAILED;
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    r->terms[kind].count = tallies[kind];
    r->active[kind] = topology->terms[kind].per_atom;
    r->changed[kind] = false;
    YOKE_TRY(yoke_buffer_resize(r->terms[kind].rows, tallies[kind]));
  }
  r->incomplete = tallies[MD_INCOMPLETE_TERMS];
  return yoke_comm_reduce(engine->comm, YOKE_SUM, YOKE_INT64, &r->incomplete, 1);
}

const md_resolved_terms *md_engine_show_terms(md_engine *engine, int kind, bool changes) {
  md_resolution *r = &engine->resolution;
  r->changed[kind] |= changes && r->active[kind];
  return &r->terms[kind];
}

yoke_status md_engine_resolve_ids(md_engine *engine, yoke_buffer *ids, yoke_buffer *indices) {
  const md_resolution *r = &engine->resolution;
  const int64_t count = engine->atoms->count;
  if (!has_terms(&engine->model->topology))
    return yoke_stage_fail(engine->stage, YOKE_FAILED, "only a system with bonds resolves ids");
  YOKE_TRY(yoke_buffer_reset(indices, count));
  return YOKE_LAUNCH(r->program, "resolve_ids", YOKE_GRID(count), DIRECTORY(r),
                     YOKE_VALUE(int32_t, (int32_t)(yoke_buffer_row_bytes(ids) / sizeof(int64_t))),
                     YOKE_IN(ids), YOKE_OUT(indices));
}

static yoke_status review_changes(md_engine *engine) {
  md_resolution *r = &engine->resolution;
  YOKE_TRY(clear_tallies(r));
  for (int32_t kind = 0; kind < MD_TERM_KINDS; kind++)
    if (r->changed[kind])
      YOKE_TRY(YOKE_LAUNCH(r->program, "find_active_term", YOKE_GRID(r->terms[kind].count),
                           YOKE_VALUE(int32_t, kind), YOKE_VALUE(int32_t, md_term_words(kind)),
                           YOKE_IN(r->terms[kind].rows), YOKE_INOUT(r->tallies)));
  int64_t *found = yoke_buffer_host(r->tallies, YOKE_READ_WRITE);
  if (!found) return YOKE_FAILED;
  YOKE_TRY(yoke_comm_reduce(engine->comm, YOKE_MAXIMUM, YOKE_INT64, found, MD_TERM_KINDS));
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    if (r->changed[kind]) r->active[kind] = found[kind];
    r->changed[kind] = false;
  }
  return YOKE_OK;
}

yoke_status md_engine_active_terms(md_engine *engine, int *kinds) {
  const md_resolution *r = &engine->resolution;
  *kinds = 0;
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    if (r->changed[kind]) YOKE_TRY(review_changes(engine));
    *kinds |= r->active[kind] << kind;
  }
  return YOKE_OK;
}
