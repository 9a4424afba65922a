#include "job/ownership.h"

#include "comm/world.h"
#include "formula/formula.h"
#include "jit/jit.h"
#include "memory/memory.h"
#include "table/table.h"

void yoke_stage_release(yoke_stage *stage) {
  yoke_memory_release_stage(stage);
  yoke_jit_release_stage(stage);
  yoke_table_release_stage(stage);
  yoke_formula_release_stage(stage);
  yoke_arena_clear(&stage->arena);
}

static yoke_arena *arena_of(yoke_stage *stage) {
  stage->arena.error = &stage->session->error;
  return &stage->arena;
}

void *yoke_stage_reserve(yoke_stage *stage, size_t count, size_t size) {
  return yoke_arena_allocate(arena_of(stage), count, size);
}

const char *yoke_stage_vformat(yoke_stage *stage, const char *format, va_list values) {
  return yoke_arena_vprint(arena_of(stage), format, values);
}

yoke_status yoke_stage_open_solo(yoke_stage *stage, const char *name, yoke_stage **solo) {
  const size_t size = strlen(name) + 1;
  yoke_stage *made = yoke_stage_allocate(stage, 1, sizeof *made + size);
  if (!made) return YOKE_FAILED;
  *made = (yoke_stage){.services = stage->services,
                       .session = stage->session,
                       .name = memcpy(made + 1, name, size),
                       .is_solo = true,
                       .team_size = stage->team_size,
                       .node = stage->node};
  const yoke_status status = yoke_comm_create_solo(stage->session, &made->comm);
  if (status == YOKE_OK)
    *solo = made;
  else
    yoke_stage_close_solo(made);
  return status;
}

void yoke_stage_close_solo(yoke_stage *solo) {
  yoke_stage_release(solo);
  yoke_comm_destroy(solo->comm);
  free(solo);
}
