// The memory and the programs that this folder keeps.
#include "values/device.h"

typedef struct md_holding {
  struct md_holding *next;
  const md_instance *owner;
  void *extra;
  max_align_t bytes[];
} md_holding;

void *md_values_hold(md_instance *owner, size_t bytes, void ***extra) {
  md_values *values = md_values_of(md_simulation_of(owner));
  md_holding *holding = yoke_stage_allocate(owner->stage, 1, sizeof *holding + bytes);
  if (!holding) return NULL;
  holding->next = values->holdings;
  holding->owner = owner;
  values->holdings = holding;
  if (extra) *extra = &holding->extra;
  return holding->bytes;
}

void md_values_release(md_simulation *simulation, const md_instance *owner) {
  for (md_holding **link = &md_values_of(simulation)->holdings; *link;) {
    md_holding *holding = *link;
    if (holding->owner != owner) {
      link = &holding->next;
      continue;
    }
    *link = holding->next;
    free(holding->extra);
    free(holding);
  }
}

void md_values_free(md_simulation *simulation) {
  md_values *values = md_values_of(simulation);
  md_instance_destroy(values->helper);
  free(values->substituted);
  free(values->vector_text);
  md_masks_free(values->masks);
  md_atom_formulas_free(values->atom_formulas);
  *values = (md_values){.holdings = values->holdings};
}

yoke_status md_numbers_resize(yoke_stage *stage, md_numbers *numbers, int64_t count) {
  if (count >= numbers->room) {
    const int64_t room = count + count / 2 + 1;
    double *grown = realloc(numbers->at, (size_t)room * sizeof *grown);
    if (!grown) return yoke_stage_fail(stage, YOKE_FAILED, "out of host memory");
    *numbers = (md_numbers){grown, count, room};
  }
  numbers->count = count;
  return YOKE_OK;
}

yoke_status md_values_build(md_simulation *simulation, const char *file, const char *generated,
                            yoke_program **program) {
  if (simulation->rehearsal && !yoke_stage_only_checks(simulation->stage)) return YOKE_OK;
  const yoke_source sources[] = {{file, generated}, {0}};
  return md_build_program(simulation->stage, &simulation->model, file, generated ? sources : NULL,
                          NULL, program);
}

static yoke_status create_helper(md_simulation *simulation, const md_words *words) {
  md_values *values = md_values_of(simulation);
  md_words place = *words;
  YOKE_TRY(md_instance_create(simulation, NULL, "values", "all", &place, &values->helper));
  YOKE_TRY(md_make_total(values->helper, YOKE_SUM, MD_BULK_COLUMNS, &values->bulk));
  YOKE_TRY(md_make_total(values->helper, YOKE_SUM, MD_SPIN_COLUMNS, &values->spin));
  YOKE_TRY(md_make_total(values->helper, YOKE_MAXIMUM, 6, &values->bounds));
  YOKE_TRY(md_make_total(values->helper, YOKE_SUM, 2, &values->pick));
  return md_make_buffer(values->helper, "attribute", YOKE_DOUBLE, 0, &values->attribute);
}

yoke_status md_values_prepare(md_simulation *simulation, const md_words *words) {
  md_values *values = md_values_of(simulation);
  YOKE_TRY(md_system_require_box(simulation, words));
  if (!values->helper) YOKE_TRY(create_helper(simulation, words));
  if (values->program) return YOKE_OK;
  return md_values_build(simulation, "md/values.c", NULL, &values->program);
}

yoke_status md_values_atoms(md_simulation *simulation, const md_words *words,
                            const md_atom_buffers **atoms) {
  YOKE_TRY(md_values_prepare(simulation, words));
  return md_read_atoms(md_values_of(simulation)->helper, atoms);
}
