// fit's kernel files, together with one that is written at run time.
#ifndef FIT_SOURCES_H
#define FIT_SOURCES_H

#include <string.h>
#include <yoke/yoke.h>

extern const yoke_source fit_kernels[];

// Collective. `written` takes the place of an embedded file of its name.
static inline yoke_status fit_build_with(yoke_stage *stage, const char *file, yoke_source written,
                                         yoke_program **program) {
  int count = 0;
  while (fit_kernels[count].name) count++;
  yoke_source *sources = yoke_stage_reserve(stage, count + 2, sizeof *sources), *place = sources;
  if (!sources) return YOKE_FAILED;
  memcpy(sources, fit_kernels, count * sizeof *sources);
  while (place->name && strcmp(place->name, written.name) != 0) place++;
  *place = written;
  return yoke_program_build(
      stage, YOKE_SPEC(yoke_program_spec, .file = file, .sources = sources, .collective = true),
      program);
}

#endif
