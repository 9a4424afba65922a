// What all styles of this plugin share.
#ifndef MD_AVERAGE_H
#define MD_AVERAGE_H

#include <yoke/md_style.h>

#include <inttypes.h>
#include <string.h>

extern const yoke_source md_average_kernels[];

extern const md_style compute_chunk_atom, compute_com_chunk, compute_gyration_chunk,
    compute_msd_chunk, compute_vcm_chunk, fix_ave_atom, fix_ave_chunk, fix_ave_correlate,
    fix_ave_histo, fix_ave_time, fix_print, fix_vector;

#define STYLE(style_kind, style_name, state)                                                       \
  MD_STYLE_HEAD, .kind = (style_kind), .name = (style_name), .sources = md_average_kernels,        \
                 .state_size = sizeof(state)

// A fix that looks at the end of each step, and at the state from which a run starts. It must not
// look while md is resuming, since it has seen that step.
#define WATCHES_WITH(hook) .start = (hook), .at = {[MD_END_STEP] = (hook)}

// For the parameters (uint32_t, group) and (const uint32_t *, groups).
#define GROUP_OF(self, groups) YOKE_VALUE(uint32_t, (self)->group), YOKE_IN(groups)

#define LAST_STEP (INT64_C(1) << 53)
// Of the numbers in a table that every rank holds.
#define MOST_ENTRIES (INT64_C(1) << 27)

// Replaces `*numbers` by `count` zeros.
static inline yoke_status renew_numbers(md_instance *self, double **numbers, int64_t count) {
  free(*numbers);
  *numbers = yoke_stage_allocate(self->stage, count, sizeof **numbers);
  return *numbers ? YOKE_OK : YOKE_FAILED;
}

// Collective. Saves `count` numbers, or none if they are NULL; restores as many as were saved.
static inline yoke_status keep_numbers(md_instance *self, yoke_checkpoint *checkpoint,
                                       const char *name, double **numbers, int64_t count) {
  if (!*numbers) count = 0;
  YOKE_TRY(yoke_checkpoint_count(checkpoint, name, &count));
  if (yoke_checkpoint_restores(checkpoint) && count > 0)
    YOKE_TRY(renew_numbers(self, numbers, count));
  return yoke_checkpoint_values(checkpoint, name, YOKE_DOUBLE, *numbers, count);
}

static inline yoke_status take_id(md_words *words, const char *what, char id[MD_STORE_PATH_BYTES]) {
  const char *word = NULL;
  YOKE_TRY(md_words_text(words, what, &word));
  if (snprintf(id, MD_STORE_PATH_BYTES, "%s", word) < MD_STORE_PATH_BYTES) return YOKE_OK;
  return md_refuse(words, "%s is too long", what);
}

#endif
