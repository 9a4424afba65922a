// The services of <yoke/md/bonded.h> that show the resolved topology.
#include "engine/topology.h"
#include "instances/state.h"

static yoke_status show(md_instance *self, int kind, bool changes,
                        const md_resolved_terms **terms) {
  YOKE_TRY(md_read_lists(self, &(const md_list_arguments *){NULL}));
  *terms = md_engine_show_terms(md_simulation_of(self)->engine, kind, changes);
  return YOKE_OK;
}

yoke_status md_read_terms(md_instance *self, int kind, const md_resolved_terms **terms) {
  return show(self, kind, false, terms);
}

yoke_status md_change_terms(md_instance *self, int kind, const md_resolved_terms **terms) {
  return show(self, kind, true, terms);
}

yoke_status md_resolve_ids(md_instance *self, yoke_buffer *ids, yoke_buffer *indices) {
  YOKE_TRY(md_read_lists(self, &(const md_list_arguments *){NULL}));
  return md_engine_resolve_ids(md_simulation_of(self)->engine, ids, indices);
}
