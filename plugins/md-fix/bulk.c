#include "bulk.h"

yoke_status make_bulk(md_instance *self, bulk *made) {
  YOKE_TRY(md_make_total(self, YOKE_SUM, BULK_SUMS, &made->total));
  return md_make_buffer(self, "bulk", YOKE_DOUBLE, BULK_SUMS, &made->sums);
}

yoke_status measure_bulk(md_instance *self, yoke_program *program, uint32_t group, const bulk *of) {
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_read_atoms(self, &atoms));
  YOKE_TRY(MD_LAUNCH_TOTAL(of->total, program, "sum_bulk", MEMBERS(group, atoms->groups),
                           MASSES(atoms), PLACES(atoms), YOKE_IN(atoms->velocity)));
  return md_total_to_buffer(of->total, of->sums);
}
