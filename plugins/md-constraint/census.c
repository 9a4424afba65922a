// Which clusters and types there are, and the shapes of those types at rest.
#include "constraint.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

enum { PAIRS, TRIPLES, QUADRUPLES, TRIANGLES, SHAPES };

// `counts` has the shapes, then the bond types from 0, then the angle types from 0.
static yoke_status count_all(md_instance *self, int64_t *counts, int64_t size) {
  const constraints *fix = self->state;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_read_atoms(self, &atoms));
  const int64_t *ids = yoke_buffer_host_rows(atoms->id, YOKE_READ, 0, atoms->count);
  const int64_t *member_ids = yoke_buffer_host(fix->member_ids, YOKE_READ);
  const int32_t *types = yoke_buffer_host(fix->term_types, YOKE_READ);
  if (!ids || !member_ids || !types) return YOKE_FAILED;
  int64_t *bonds = counts + SHAPES, *angles = bonds + 1 + term_types(self, MD_BOND);
  for (int64_t i = 0; i < atoms->count; i++, types += TERM_TYPES) {
    if (ids[i] != member_ids[MEMBERS * i]) continue;
    counts[types[ANGLE_TYPE] ? TRIANGLES : types[2] ? QUADRUPLES : types[1] ? TRIPLES : PAIRS]++;
    for (int k = 0; k < LINKS; k++) bonds[types[k]]++;
    angles[types[ANGLE_TYPE]]++;
  }
  YOKE_TRY(yoke_comm_reduce(yoke_stage_comm(self->stage), YOKE_SUM, YOKE_INT64, counts, size));
  for (int type = 1; type <= term_types(self, MD_BOND); type++) fix->held.bonds[type] = bonds[type];
  for (int type = 1; type <= term_types(self, MD_ANGLE); type++)
    fix->held.angles[type] = angles[type];
  return YOKE_OK;
}

yoke_status take_census(md_instance *self) {
  static const char *const names[SHAPES] = {"size 2 clusters", "size 3 clusters", "size 4 clusters",
                                            "frozen angles"};
  const int64_t size = SHAPES + 2 + term_types(self, MD_BOND) + term_types(self, MD_ANGLE);
  int64_t *counts = yoke_stage_allocate(self->stage, size, sizeof *counts);
  const yoke_status status = counts ? count_all(self, counts, size) : YOKE_FAILED;
  for (int shape = 0; shape < SHAPES && status == YOKE_OK; shape++) {
    char line[64];
    snprintf(line, sizeof line, "%8" PRId64 " = # of %s", counts[shape], names[shape]);
    md_print(self, line);
  }
  free(counts);
  return status;
}

static yoke_status load_kind(md_instance *self, int kind, const bool *held, yoke_buffer *table) {
  const int types = term_types(self, kind);
  YOKE_TRY(yoke_buffer_reset(table, 1 + types));
  double *values = yoke_buffer_host(table, YOKE_WRITE);
  if (!values) return YOKE_FAILED;
  for (int type = 0; type <= types; type++) {
    double rest = 0;
    if (held[type]) YOKE_TRY(md_rest_shape(self, kind, type, &rest));
    values[type] = kind == MD_BOND ? rest : cos(rest);
    if (held[type] && !(kind == MD_BOND ? rest > 0 : fabs(values[type]) < 1))
      return md_refuse(self->origin, "%s type %d cannot be held: at rest it %s", md_term_name(kind),
                       type,
                       kind == MD_BOND ? "has no length" : "is straight; hold only its bonds");
  }
  return YOKE_OK;
}

yoke_status load_rest_shapes(md_instance *self) {
  const constraints *fix = self->state;
  YOKE_TRY(load_kind(self, MD_BOND, fix->held.bonds, fix->lengths));
  return load_kind(self, MD_ANGLE, fix->held.angles, fix->cosines);
}
