// Moves the ghosts while the pair forces of the interior are found.
//
// After a step, the ghosts' sites are only noted as outdated. If a pair kernel is the first to need
// them, it runs in two parts: on the blocks of atoms that have no ghost in their lists, while the
// sites travel, and then on the rim. An atom's arithmetic is the same in either part, or in one.
#include "engine/state.h"

// Of the halo's width: far more than the rounding of the sites that the lists were built from.
static const double MARGIN = 1e-3;

static int64_t blocks_of(int64_t atoms, int64_t block) { return (atoms + block - 1) / block; }

// `ghost_images` is for measuring a rank among many on its own. Special partners may be ghosts
// however far they are.
static bool overlaps(const md_engine *engine) {
  const bool travels = engine->ranks > 1 || engine->options.ghost_images;
  return engine->options.overlap && travels && engine->model->pair.style_count &&
         !md_has_specials(&engine->model->topology);
}

yoke_status md_mark_rim(md_engine *engine) {
  if (!overlaps(engine)) return YOKE_OK;
  md_overlap *overlap = &engine->overlap;
  const int64_t count = engine->atoms->count;
  md_bounds interior = engine->layout.interior;
  for (int axis = 0; axis < 3; axis++) {
    interior.low[axis] += MARGIN * engine->layout.halo[axis];
    interior.high[axis] -= MARGIN * engine->layout.halo[axis];
  }
  overlap->block = 0;
  YOKE_TRY(yoke_buffer_reset(overlap->rim_waves, blocks_of(count, MD_WAVE)));
  YOKE_TRY(yoke_buffer_zero(overlap->rim_waves));
  return YOKE_LAUNCH(
      engine->programs.halo, "mark_rim", YOKE_GRID(count),
      YOKE_VALUE(md_map, engine->layout.walls.to_fractions), YOKE_VALUE(md_bounds, interior),
      YOKE_ROWS(engine->atoms->position, YOKE_READ, 0, count), YOKE_INOUT(overlap->rim_waves));
}

static yoke_status order_blocks(md_engine *engine, int64_t block) {
  md_overlap *overlap = &engine->overlap;
  yoke_program *program = engine->programs.halo;
  const int64_t blocks = blocks_of(engine->atoms->count, block);
  YOKE_TRY(yoke_buffer_reset(overlap->rim_blocks, blocks + 1));
  YOKE_TRY(yoke_buffer_reset(overlap->order, blocks));
  YOKE_TRY(YOKE_LAUNCH(program, "mark_rim_blocks", YOKE_GRID(blocks + 1),
                       YOKE_VALUE(int64_t, blocks), YOKE_VALUE(int64_t, block / MD_WAVE),
                       YOKE_IN(overlap->rim_waves), YOKE_OUT(overlap->rim_blocks)));
  YOKE_TRY(yoke_buffer_scan(overlap->rim_blocks, overlap->rim_before));
  YOKE_TRY(YOKE_LAUNCH(program, "order_blocks", YOKE_GRID(blocks), YOKE_VALUE(int64_t, blocks),
                       YOKE_IN(overlap->rim_before), YOKE_OUT(overlap->order)));
  const int32_t *rim = yoke_buffer_host_rows(overlap->rim_before, YOKE_READ, blocks, 1);
  if (!rim) return YOKE_FAILED;
  overlap->block = block;
  overlap->inner_blocks = blocks - *rim;
  return YOKE_OK;
}

yoke_status md_outdate_ghosts(md_engine *engine) {
  engine->pending.ghosts_outdated = true;
  return overlaps(engine) ? YOKE_OK : md_engine_update_ghosts(engine);
}

yoke_status md_engine_update_ghosts(md_engine *engine) {
  YOKE_TRY(md_confirm_steps(engine));
  if (engine->pending.ghosts_outdated) YOKE_TIMED(engine->stage, "halo", md_send_sites(engine));
  return YOKE_OK;
}

static yoke_status begin(md_engine *engine, int64_t block) {
  if (engine->overlap.block != block) YOKE_TRY(order_blocks(engine, block));
  return md_begin_sending_sites(engine);
}

yoke_status md_launch_pairs(md_engine *engine, int64_t block, md_part_launcher *launch,
                            const void *context) {
  const md_overlap *overlap = &engine->overlap;
  yoke_buffer *sites = engine->lists.sites;
  const int64_t count = engine->atoms->count, blocks = blocks_of(count, block);
  if (!engine->pending.ghosts_outdated) {
    const md_part whole = {blocks, count, YOKE_ROWS(overlap->order, YOKE_READ, 0, 0),
                           YOKE_IN(sites), YOKE_WRITE};
    return launch(engine, &whole, context);
  }
  YOKE_TIMED(engine->stage, "pack", begin(engine, block));
  const int64_t inner = overlap->inner_blocks;
  const md_part interior = {inner, inner * block, YOKE_ROWS(overlap->order, YOKE_READ, 0, inner),
                            YOKE_ROWS(sites, YOKE_READ, 0, count), YOKE_WRITE};
  const md_part rim = {blocks - inner, count - interior.atoms,
                       YOKE_ROWS(overlap->order, YOKE_READ, inner, blocks - inner), YOKE_IN(sites),
                       YOKE_READ_WRITE};
  YOKE_TIMED(engine->stage, "interior", launch(engine, &interior, context));
  YOKE_TIMED(engine->stage, "halo", yoke_comm_exchange_end(engine->comm));
  YOKE_TIMED(engine->stage, "rim", launch(engine, &rim, context));
  return YOKE_OK;
}
