// Builds kernels together with md's files and a run's constants.
#include "engine/sources.h"
#include "engine/state.h"

#include <string.h>

extern const yoke_source md_kernels[];

// With md's own files too, unless the spec has others of their names.
static yoke_status build_joined(yoke_stage *stage, yoke_program_spec spec,
                                const yoke_constant *added, int added_count,
                                yoke_program **program) {
  yoke_constant *constants =
      yoke_stage_allocate(stage, spec.constant_count + added_count, sizeof *constants);
  if (!constants) return YOKE_FAILED;
  for (int k = 0; k < spec.constant_count; k++) constants[k] = spec.constants[k];
  for (int k = 0; k < added_count; k++) constants[spec.constant_count++] = added[k];
  md_sources sources = {0};
  yoke_status status = md_sources_add(stage, &sources, md_kernels);
  if (status == YOKE_OK) status = md_sources_add(stage, &sources, spec.sources);
  spec.constants = constants;
  spec.sources = sources.files;
  if (status == YOKE_OK) status = yoke_program_build(stage, &spec, program);
  md_sources_clear(&sources);
  free(constants);
  return status;
}

// A kernel that gets only the first few of the run's constants serves more runs from the cache.
typedef enum depends { ON_NOTHING, ON_BOX, ON_PRECISION_TOO } depends;

static yoke_status build(yoke_stage *stage, const md_model *model, depends on,
                         yoke_program_spec spec, yoke_program **program) {
  const yoke_constant of_run[] = {YOKE_INT_CONSTANT("MD_REPRODUCIBLE", 1),
                                  YOKE_INT_CONSTANT("MD_TRICLINIC", model->box.triclinic),
                                  YOKE_INT_CONSTANT("MD_DOUBLE", model->double_precision)};
  spec.struct_size = sizeof spec;
  spec.collective = true;
  const bool reproducible = yoke_stage_reproducible(stage);
  return build_joined(stage, spec, of_run + !reproducible, (int)on + reproducible, program);
}

yoke_status md_build_program(yoke_stage *stage, const md_model *model, const char *file,
                             const yoke_source *sources, const yoke_constant *constants,
                             yoke_program **program) {
  yoke_program_spec spec = {.file = file, .sources = sources, .constants = constants};
  while (constants && constants[spec.constant_count].name) spec.constant_count++;
  return build(stage, model, ON_PRECISION_TOO, spec, program);
}

yoke_status md_build_common_programs(md_engine *engine, const md_model *model) {
  md_programs *programs = &engine->programs;
  const struct {
    const char *file;
    depends on;
    yoke_program **program;
  } plans[] = {
      {"md/rows.c", ON_NOTHING, &programs->rows},
      {"md/migrate.c", ON_BOX, &programs->migrate},
      {"md/sort.c", ON_BOX, &programs->sort},
      {"md/atom_totals.c", ON_BOX, &programs->atom_totals},
      {"md/halo.c", ON_PRECISION_TOO, &programs->halo},
      {md_has_specials(&model->topology) ? "md/topology_lists.c" : "md/lists.c", ON_PRECISION_TOO,
       &programs->lists},
      {"md/move.c", ON_PRECISION_TOO, &programs->move},
  };
  for (int k = 0; k < YOKE_COUNT(plans); k++)
    YOKE_TRY(build(engine->stage, model, plans[k].on, (yoke_program_spec){.file = plans[k].file},
                   plans[k].program));
  return YOKE_OK;
}

yoke_status md_build_guest_program(const md_engine *engine, yoke_stage *stage,
                                   const yoke_program_spec *spec, yoke_program **program) {
  yoke_program_spec known = {0};
  memcpy(&known, spec, spec->struct_size < sizeof known ? spec->struct_size : sizeof known);
  return build_joined(
      stage, known, &YOKE_INT_CONSTANT("MD_DOUBLE", engine->options.double_precision), 1, program);
}
