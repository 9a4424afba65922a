#include "engine/sources.h"

#include <stdlib.h>
#include <string.h>

yoke_status md_sources_add(yoke_stage *stage, md_sources *sources, const yoke_source *files) {
  size_t added = 0;
  while (files && files[added].name) added++;
  yoke_source *all = realloc(sources->files, (sources->count + added + 1) * sizeof *all);
  if (!all) return yoke_stage_fail(stage, YOKE_FAILED, "out of host memory");
  sources->files = all;
  for (size_t k = 0; k < added; k++) {
    size_t place = 0;
    while (place < sources->count && strcmp(all[place].name, files[k].name) != 0) place++;
    all[place] = files[k];
    if (place == sources->count) sources->count++;
  }
  all[sources->count] = (yoke_source){0};
  return YOKE_OK;
}

yoke_status md_sources_write(yoke_stage *stage, md_sources *sources, const char *name,
                             md_source_writer *write, const void *context) {
  size_t bytes = 0;
  FILE *file = open_memstream(&sources->written, &bytes);
  if (file) write(file, context);
  if (!file || fclose(file) != 0) return yoke_stage_fail(stage, YOKE_FAILED, "out of host memory");
  return md_sources_add(stage, sources, (const yoke_source[]){{name, sources->written}, {0}});
}

void md_sources_clear(md_sources *sources) {
  free(sources->files);
  free(sources->written);
  *sources = (md_sources){0};
}
