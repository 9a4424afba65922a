// Reads what the kernels have to report, and turns trouble into messages.
#include "engine/state.h"

#include <inttypes.h>

yoke_status md_clear_alarms(md_engine *engine) {
  const md_alarms quiet = {
      .stale_at = -1, .bad_force_step = MD_NONE, .bad_force_atom = MD_NONE, .lost_atom = MD_NONE};
  return md_fill_buffer(engine->alarms, &quiet, sizeof quiet);
}

yoke_status md_read_alarms(md_engine *engine, md_alarms *alarms) {
  const md_alarms *read = yoke_buffer_host(engine->alarms, YOKE_READ);
  if (!read) return YOKE_FAILED;
  *alarms = *read;
  return YOKE_OK;
}

static yoke_status reduce(md_engine *engine, yoke_operation operation, int64_t *values, int count) {
  return yoke_comm_reduce(engine->comm, operation, YOKE_INT64, values, count);
}

static yoke_status report_bad_force(md_engine *engine, const md_alarms *own) {
  int64_t step = own->bad_force_step;
  YOKE_TRY(reduce(engine, YOKE_MINIMUM, &step, 1));
  int64_t atom = own->bad_force_step == step ? own->bad_force_atom : MD_NONE;
  YOKE_TRY(reduce(engine, YOKE_MINIMUM, &atom, 1));
  return yoke_stage_fail(engine->stage, YOKE_FAILED,
                         "the force on atom %" PRId64 " is not finite at step %" PRId64
                         "; look for atoms that overlap or are closer than a pair table begins, or "
                         "shorten the timestep",
                         atom, step);
}

// Without a fixed face only a blow-up loses atoms, and carrying on without them would hide it.
static const char *explain_loss(const md_box *box) {
  for (int axis = 0; axis < 3; axis++)
    if (box->faces[axis][0] == MD_FIXED || box->faces[axis][1] == MD_FIXED)
      return "it crossed a fixed face, or more than the whole box; check the boundary, the "
             "timestep and overlaps, or use 'thermo_modify lost warn'";
  return "it crossed more than the whole box; look for overlapping atoms, or shorten the timestep";
}

static yoke_status report_loss(md_engine *engine, const md_alarms *own, int64_t count) {
  int64_t atom = own->lost_atom;
  YOKE_TRY(reduce(engine, YOKE_MINIMUM, &atom, 1));
  return yoke_stage_fail(engine->stage, YOKE_FAILED,
                         "lost atom %" PRId64 " at step %" PRId64 " (%" PRId64 " in all): %s", atom,
                         engine->model->step, count, explain_loss(&engine->model->box));
}

yoke_status md_heed_alarms(md_engine *engine, int64_t *lost_here, int64_t *lost_anywhere) {
  md_alarms own;
  YOKE_TRY(md_read_alarms(engine, &own));
  if (engine->model->heed) YOKE_TRY(engine->model->heed(engine->model->heed_context));
  int64_t counts[2] = {own.bad_force_step != MD_NONE, own.lost_count};
  YOKE_TRY(reduce(engine, YOKE_SUM, counts, 2));
  if (counts[0]) return report_bad_force(engine, &own);
  if (counts[1] && !engine->model->may_lose_atoms) return report_loss(engine, &own, counts[1]);
  *lost_here = own.lost_count;
  *lost_anywhere = counts[1];
  return own.lost_count ? md_clear_alarms(engine) : YOKE_OK;
}

yoke_status md_fail_on_alarms(md_engine *engine) {
  int64_t lost_here = 0, lost_anywhere = 0;
  return md_heed_alarms(engine, &lost_here, &lost_anywhere);
}
