// What happens to a term whose atoms a rank does not all have: first a wider halo, then a message.
#include "engine/state.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static const double HALO_GROWTH = 1.5;
enum { MOST_GROWTHS = 4 };

double md_halo_reach(const md_engine *engine) {
  return fmax(engine->radius, engine->resolution.halo);
}

bool md_widen_halo(md_engine *engine) {
  md_resolution *r = &engine->resolution;
  const md_model *model = engine->model;
  const double *edges = engine->layout.walls.edges;
  double diagonal2 = 0;
  for (int k = 0; k < 6; k++) diagonal2 += edges[k] * edges[k];
  const double reach = md_halo_reach(engine);
  if (!r->incomplete || r->growths == MOST_GROWTHS || reach * reach > diagonal2) return false;
  if (model->may_lose_terms && engine->reach > 0) return false; // it would stay wide in vain
  // Without a pair style the lists' radius says nothing of the system's scale.
  const double spacing = pow(md_box_volume(&model->box) / (double)model->atom_count,
                             1.0 / md_box_dimension(&model->box));
  r->halo = HALO_GROWTH * (engine->reach > 0 ? reach : fmax(reach, spacing));
  r->growths++;
  engine->pending.layout_outdated = true;
  return true;
}

// The type and the ids of a resolved term.
static yoke_status read_term(md_engine *engine, int kind, int64_t row, int64_t *words) {
  const int32_t *starts = yoke_buffer_host(engine->resolution.terms[kind].starts, YOKE_READ);
  if (!starts) return YOKE_FAILED;
  int64_t keeper = 0;
  while (starts[keeper + 1] <= row) keeper++;
  const int64_t *kept = yoke_buffer_host_rows(engine->atoms->terms[kind], YOKE_READ, keeper, 1);
  if (!kept) return YOKE_FAILED;
  for (int k = 0; k < md_term_words(kind); k++)
    words[k] = kept[(row - starts[keeper]) * md_term_words(kind) + k];
  return YOKE_OK;
}

yoke_status md_engine_name_term(md_engine *engine, int kind, int64_t row, int *type,
                                char text[MD_TERM_TEXT_BYTES]) {
  int64_t first = row < 0 ? engine->ranks : engine->rank, words[5] = {0};
  YOKE_TRY(yoke_comm_reduce(engine->comm, YOKE_MINIMUM, YOKE_INT64, &first, 1));
  if (first == engine->rank) YOKE_TRY(read_term(engine, kind, row, words));
  YOKE_TRY(yoke_comm_reduce(engine->comm, YOKE_MAXIMUM, YOKE_INT64, words, YOKE_COUNT(words)));
  *type = (int)words[0];
  text += sprintf(text, "the %s of atoms", md_term_name(kind));
  for (int k = 1, last = md_term_atoms(kind); k <= last; k++)
    text += sprintf(text, "%s %" PRId64, k == 1 ? "" : k == last ? " and" : ",", words[k]);
  return YOKE_OK;
}

static yoke_status report_kind(md_engine *engine, int kind) {
  const md_resolved_terms *terms = &engine->resolution.terms[kind];
  const int32_t *rows = yoke_buffer_host(terms->rows, YOKE_READ);
  if (!rows) return YOKE_FAILED;
  int64_t row = terms->count - 1;
  while (row >= 0 && rows[row * md_term_words(kind)]) row--;
  int type = 0;
  char term[MD_TERM_TEXT_BYTES];
  YOKE_TRY(md_engine_name_term(engine, kind, row, &type, term));
  if (!type) return YOKE_OK;
  return yoke_stage_fail(
      engine->stage, YOKE_FAILED,
      "%s misses an atom at step %" PRId64 ": that atom is lost, deleted, or over %g away; look "
      "for overlaps or shorten the timestep, or use 'comm_modify cutoff' for terms that long",
      term, engine->model->step, md_halo_reach(engine));
}

yoke_status md_report_incomplete_terms(md_engine *engine) {
  if (!engine->resolution.incomplete || engine->model->may_lose_terms) return YOKE_OK;
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) YOKE_TRY(report_kind(engine, kind));
  return YOKE_OK;
}

int64_t md_engine_incomplete_terms(const md_engine *engine) {
  return engine->resolution.incomplete;
}
