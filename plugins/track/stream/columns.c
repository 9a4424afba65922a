#include "stream/columns.h"

const yoke_port track_ports[TRACK_COLUMN_COUNT + 1] = {
    [TRACK_CHARGE] = {"charge",
                      "+1 or -1; like the others, a chunk's for children and all for later stages"},
    [TRACK_PT] = {"pt", "the momentum across the beam"},
    [TRACK_AZIMUTH] = {"azimuth", "of the momentum where the track is nearest to the beam"},
    [TRACK_PZ] = {"pz", "the momentum along the beam; NaN where it was not measured"},
    [TRACK_TIME] = {"time", "of the collision"},
    [TRACK_CHI2] = {"chi2", "of the fit"},
    [TRACK_NDF] = {"ndf", "the fit's degrees of freedom"},
    [TRACK_HIT_COUNT] = {"hit_count", "of each track"},
    [TRACK_HIT_INDEX] = {"hit_index", "the tracks' hits, as rows of the stream from 0"},
    [TRACK_HIT_OFFSET] = {"hit_offset",
                          "for children: where each track starts in hit_index, and the end"}};

static const struct {
  yoke_type type;
  const char *unit;
} kinds[TRACK_COLUMN_COUNT] = {
    [TRACK_CHARGE] = {YOKE_INT32, "e"},    [TRACK_PT] = {YOKE_FLOAT, "GeV/c"},
    [TRACK_AZIMUTH] = {YOKE_FLOAT, "rad"}, [TRACK_PZ] = {YOKE_FLOAT, "GeV/c"},
    [TRACK_TIME] = {YOKE_DOUBLE, "ns"},    [TRACK_CHI2] = {YOKE_FLOAT, "1"},
    [TRACK_NDF] = {YOKE_INT32, "1"},       [TRACK_HIT_COUNT] = {YOKE_INT32, "1"},
    [TRACK_HIT_INDEX] = {YOKE_INT64, "1"}, [TRACK_HIT_OFFSET] = {YOKE_INT32, "1"}};

yoke_status track_columns_create(yoke_stage *stage, bool are_published, track_columns *columns) {
  for (int k = 0; k < TRACK_COLUMN_COUNT; k++)
    YOKE_TRY(yoke_buffer_create(stage,
                                YOKE_SPEC(yoke_buffer_spec,
                                          .name = are_published ? track_ports[k].name : "tracks",
                                          .type = kinds[k].type, .unit = kinds[k].unit),
                                &columns->of[k]));
  return track_columns_clear(columns);
}

yoke_status track_columns_clear(const track_columns *columns) {
  for (int k = 0; k < TRACK_COLUMN_COUNT; k++)
    YOKE_TRY(yoke_buffer_reset(columns->of[k], k == TRACK_HIT_OFFSET));
  int32_t *offset = yoke_buffer_host(columns->of[TRACK_HIT_OFFSET], YOKE_WRITE);
  if (!offset) return YOKE_FAILED;
  *offset = 0;
  return YOKE_OK;
}

yoke_status track_columns_swap(const track_columns *columns, const track_columns *others) {
  for (int k = 0; k < TRACK_COLUMN_COUNT; k++)
    YOKE_TRY(yoke_buffer_swap(columns->of[k], others->of[k]));
  return YOKE_OK;
}
