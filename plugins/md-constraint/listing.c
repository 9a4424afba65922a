// The clusters on the device. Nothing here waits for it at a rebuild.
#include "constraint.h"

yoke_status create_listing(md_instance *self) {
  constraints *fix = self->state;
  YOKE_TRY(md_make_atom_array(self, "member ids", YOKE_INT64, MEMBERS, &fix->member_ids));
  YOKE_TRY(md_make_atom_array(self, "term types", YOKE_INT32, TERM_TYPES, &fix->term_types));
  YOKE_TRY(md_make_buffer(self, "members", YOKE_INT32, MEMBERS, &fix->members));
  YOKE_TRY(md_make_buffer(self, "leaders", YOKE_INT32, 0, &fix->leads));
  YOKE_TRY(md_make_buffer(self, "cluster starts", YOKE_INT32, 0, &fix->starts));
  YOKE_TRY(md_make_buffer(self, "clusters", YOKE_BYTE, sizeof(listed_cluster), &fix->clusters));
  YOKE_TRY(md_make_total(self, YOKE_SUM, 1, &fix->count));
  return md_build(self, "md-constraint/listing.c", NULL, &fix->listing);
}

static yoke_status hold_terms(md_instance *self, int64_t atoms) {
  const constraints *fix = self->state;
  const md_resolved_terms *bonds = NULL, *angles = NULL;
  YOKE_TRY(md_change_terms(self, MD_BOND, &bonds));
  YOKE_TRY(YOKE_LAUNCH(fix->listing, "hold_bonds", YOKE_GRID(atoms), YOKE_IN(fix->members),
                       YOKE_IN(bonds->starts), YOKE_INOUT(bonds->rows)));
  YOKE_TRY(md_change_terms(self, MD_ANGLE, &angles));
  return YOKE_LAUNCH(fix->listing, "hold_angles", YOKE_GRID(atoms), YOKE_IN(fix->members),
                     YOKE_IN(fix->term_types), YOKE_IN(angles->starts), YOKE_INOUT(angles->rows));
}

yoke_status list_clusters(md_instance *self) {
  const constraints *fix = self->state;
  const int64_t atoms = yoke_buffer_rows(fix->member_ids);
  YOKE_TRY(md_resolve_ids(self, fix->member_ids, fix->members));
  YOKE_TRY(yoke_buffer_reset(fix->leads, atoms + 1));
  YOKE_TRY(YOKE_LAUNCH(fix->listing, "find_leaders", YOKE_GRID(atoms + 1),
                       YOKE_VALUE(int64_t, md_state_of(self)->step), YOKE_IN(fix->member_ids),
                       YOKE_IN(fix->members), YOKE_OUT(fix->leads), YOKE_INOUT(fix->notes)));
  YOKE_TRY(yoke_buffer_scan(fix->leads, fix->starts));
  YOKE_TRY(yoke_buffer_reset(fix->clusters, atoms));
  YOKE_TRY(YOKE_LAUNCH(fix->listing, "list_clusters", YOKE_GRID(atoms), YOKE_IN(fix->members),
                       YOKE_IN(fix->term_types), YOKE_IN(fix->starts), YOKE_OUT(fix->clusters)));
  return hold_terms(self, atoms);
}

// As in LAMMPS, a cluster counts for the groups of its centre.
yoke_status count_constraints(md_instance *self, uint32_t group, int64_t *count) {
  const constraints *fix = self->state;
  const md_atom_buffers *atoms = NULL;
  double sum = 0;
  YOKE_TRY(md_read_atoms(self, &atoms));
  YOKE_TRY(MD_LAUNCH_TOTAL(fix->count, fix->listing, "count_constraints",
                           YOKE_VALUE(uint32_t, group), YOKE_IN(atoms->groups), YOKE_IN(atoms->id),
                           YOKE_IN(fix->member_ids), YOKE_IN(fix->term_types)));
  YOKE_TRY(md_total_read(fix->count, &sum));
  *count = (int64_t)sum;
  return YOKE_OK;
}
