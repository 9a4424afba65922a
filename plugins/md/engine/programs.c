// Builds the engine's kernels with a run's constants.
#include "engine/state.h"

#include <stdio.h>
#include <string.h>

extern const yoke_source md_kernels[];

static const char PAIR_STYLE_FILE[] = "md/pair_style.h";

static int count_sources(const yoke_source *sources) {
  int count = 0;
  while (sources[count].name) count++;
  return count;
}

// md's own files followed by `more`, for the caller to free.
static yoke_source *join_sources(yoke_stage *stage, const yoke_source *more) {
  const size_t own = count_sources(md_kernels), added = more ? count_sources(more) : 0;
  yoke_source *sources = yoke_stage_allocate(stage, own + added + 1, sizeof *sources);
  if (!sources) return NULL;
  memcpy(sources, md_kernels, own * sizeof *sources);
  if (added) memcpy(sources + own, more, added * sizeof *sources);
  return sources;
}

static yoke_status build(md_engine *engine, yoke_program_spec spec, const char *file,
                         yoke_program **program) {
  spec.struct_size = sizeof spec;
  spec.file = file;
  spec.collective = true;
  return yoke_program_build(engine->stage, &spec, program);
}

yoke_status md_build_common_programs(md_engine *engine, const md_model *model) {
  const yoke_constant constants[] = {
      YOKE_INT_CONSTANT("MD_TRICLINIC", model->box.triclinic),
      YOKE_INT_CONSTANT("MD_DOUBLE", engine->options.double_precision),
  };
  const yoke_program_spec plain = {.sources = md_kernels};
  const yoke_program_spec boxed = {
      .sources = md_kernels, .constants = constants, .constant_count = 1};
  const yoke_program_spec sited = {
      .sources = md_kernels, .constants = constants, .constant_count = 2};
  md_programs *programs = &engine->programs;
  YOKE_TRY(build(engine, plain, "md/rows.c", &programs->rows));
  YOKE_TRY(build(engine, boxed, "md/migrate.c", &programs->migrate));
  YOKE_TRY(build(engine, boxed, "md/sort.c", &programs->sort));
  YOKE_TRY(build(engine, boxed, "md/atom_totals.c", &programs->atom_totals));
  YOKE_TRY(build(engine, sited, "md/halo.c", &programs->halo));
  return build(engine, sited, "md/lists.c", &programs->lists);
}

yoke_status md_build_pair_programs(md_engine *engine, const md_model *model) {
  yoke_source *sources = join_sources(engine->stage, NULL);
  if (!sources) return YOKE_FAILED;
  char include_style[256];
  for (yoke_source *source = sources; model->pair.kernel && source->name; source++) {
    if (strcmp(source->name, PAIR_STYLE_FILE) != 0) continue;
    snprintf(include_style, sizeof include_style, "#include \"%s\"\n", model->pair.kernel);
    source->text = include_style;
  }
  const yoke_constant constants[] = {
      YOKE_INT_CONSTANT("MD_TRICLINIC", model->box.triclinic),
      YOKE_INT_CONSTANT("MD_DOUBLE", engine->options.double_precision),
      YOKE_INT_CONSTANT("MD_TYPES", model->types),
      YOKE_INT_CONSTANT("MD_PAIR_WIDTH", md_pair_width(&model->pair)),
      YOKE_INT_CONSTANT("MD_ALL_MOVE", (model->moving_groups & MD_GROUP_ALL) != 0),
  };
  const yoke_program_spec spec = {
      .sources = sources, .constants = constants, .constant_count = YOKE_COUNT(constants)};
  yoke_status status = build(engine, spec, "md/step.c", &engine->programs.step);
  if (status == YOKE_OK)
    status = build(engine, spec, "md/pair_totals.c", &engine->programs.pair_totals);
  free(sources);
  return status;
}

yoke_status md_build_guest_program(const md_engine *engine, yoke_stage *stage,
                                   const yoke_program_spec *spec, yoke_program **program) {
  yoke_program_spec joined = {0};
  memcpy(&joined, spec, spec->struct_size < sizeof joined ? spec->struct_size : sizeof joined);
  yoke_source *sources = join_sources(stage, spec->sources);
  yoke_constant *constants =
      yoke_stage_allocate(stage, spec->constant_count + 1, sizeof *constants);
  yoke_status status = YOKE_FAILED;
  if (sources && constants) {
    for (int k = 0; k < spec->constant_count; k++) constants[k] = spec->constants[k];
    constants[joined.constant_count++] =
        YOKE_INT_CONSTANT("MD_DOUBLE", engine->options.double_precision);
    joined.sources = sources;
    joined.constants = constants;
    status = yoke_program_build(stage, &joined, program);
  }
  free(sources);
  free(constants);
  return status;
}
