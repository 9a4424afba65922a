// What a script asks of fix ave/chunk.
#include "ave_chunk.h"

static const char *const KINDS[] = {"density/number", "density/mass", "temp"};

static const char *name_of(const quantity *named) {
  return named->kind == PER_ATOM ? md_value_name(named->value) : KINDS[named->kind];
}

static yoke_status add_quantity(md_instance *self, quantity added) {
  ave_chunk *fix = self->state;
  quantity *grown = realloc(fix->quantities, (fix->count + 1) * sizeof *grown);
  if (!grown) return yoke_stage_fail(self->stage, YOKE_FAILED, "out of host memory");
  fix->quantities = grown;
  grown[fix->count++] = added;
  return YOKE_OK;
}

static yoke_status take_values(md_instance *self, md_words *words) {
  md_value *const *values = NULL;
  int count = 0;
  words->next--;
  YOKE_TRY(md_take_values(self, words, MD_PER_ATOM | MD_ATTRIBUTE, &values, &count));
  for (int k = 0; k < count; k++) YOKE_TRY(add_quantity(self, (quantity){PER_ATOM, values[k]}));
  return YOKE_OK;
}

static yoke_status take_word(md_instance *self, md_words *words) {
  enum { NORM = PER_ATOM, BIAS, ADOF, CDOF, FIRST_ATTRIBUTE, OWN = FIRST_ATTRIBUTE + 7 };
  const char *const *choices =
      MD_CHOICES(KINDS[0], KINDS[1], KINDS[2], "norm", "bias", "adof", "cdof", "vx", "vy", "vz",
                 "fx", "fy", "fz", "mass", "ave", "format", REPORT_KEYWORDS);
  ave_chunk *fix = self->state;
  const char *word = md_words_peek(words);
  int index = FIRST_ATTRIBUTE;
  if (word[0] && word[1] == '_')
    words->next++;
  else
    YOKE_TRY(averager_take_keyword(self, words, choices, OWN, &index));
  switch (index) {
  case NORM: return md_words_choice(words, "norm", MD_CHOICES("all", "sample", "none"), &fix->norm);
  case BIAS: return take_id(words, "the bias", fix->bias_id);
  case ADOF: return md_words_real(words, "adof", &fix->atom_freedom);
  case CDOF: return md_words_real(words, "cdof", &fix->chunk_freedom);
  default: break;
  }
  if (index < NORM) return add_quantity(self, (quantity){.kind = index});
  return index < OWN ? take_values(self, words) : YOKE_OK;
}

static yoke_status write_titles(md_instance *self) {
  ave_chunk *fix = self->state;
  report *file = &fix->base.report;
  YOKE_TRY(report_open(self, file));
  if (report_needs_title(file, 0))
    fprintf(file->stream, "# Chunk-averaged data for fix %s and group %s\n", self->id,
            self->group_name);
  if (report_needs_title(file, 1)) fputs("# Timestep Number-of-chunks Total-count\n", file->stream);
  if (report_needs_title(file, 2)) {
    fputs("# Chunk", file->stream);
    for (int k = 0; k < fix->axes; k++) fprintf(file->stream, " Coord%d", k + 1);
    fputs(" Ncount", file->stream);
    for (int k = 0; k < fix->count; k++) fprintf(file->stream, " %s", name_of(&fix->quantities[k]));
    fputc('\n', file->stream);
  }
  return report_end_titles(self, file);
}

yoke_status ave_chunk_create(md_instance *self, md_words *words) {
  ave_chunk *fix = self->state;
  averager *base = &fix->base;
  fix->atom_freedom = md_box_dimension(md_state_of(self)->box);
  YOKE_TRY(schedule_take(words, 0, &base->schedule));
  YOKE_TRY(take_id(words, "the chunks' ID", fix->chunks_id));
  while (md_words_left(words)) YOKE_TRY(take_word(self, words));
  if (!fix->count) return md_refuse(words, "a value is missing");
  YOKE_TRY(chunks_find(self, fix->chunks_id, &fix->chunks));
  fix->axes = chunks_bins(fix->chunks)->plan.axis_count;

  const int width = fix->axes + 1 + fix->count;
  self->results =
      (md_results){.has_table = true, .columns = width, .every = base->schedule.frequency};
  self->rows_vary = true;
  YOKE_TRY(archive_create(self, &base->archive, width, 0));
  base->archive.has_axis = fix->axes == 1;
  base->archive.signal = fix->axes + 1;
  YOKE_TRY(chunk_sums_create(self, &fix->sums));
  return write_titles(self);
}

static yoke_status describe(md_instance *self, int index) {
  ave_chunk *fix = self->state;
  const quantity *described = &fix->quantities[index];
  const md_state *state = md_state_of(self);
  char per_volume[32];
  snprintf(per_volume, sizeof per_volume, "%s-%d", state->units->length,
           md_box_dimension(state->box));
  const char *units[] = {per_volume, state->box->planar ? NULL : state->units->density,
                         state->units->temperature, NULL};
  if (described->kind == PER_ATOM) {
    const md_value_facts *facts = NULL;
    YOKE_TRY(describe_input(self, described->value, fix->base.schedule.every, &facts));
    units[PER_ATOM] = facts->unit;
  }
  archive_label(&fix->base.archive, fix->axes + 1 + index, name_of(described),
                units[described->kind]);
  return YOKE_OK;
}

static yoke_status find_bias(md_instance *self) {
  ave_chunk *fix = self->state;
  YOKE_TRY(md_find(self, MD_COMPUTE, fix->bias_id, &fix->bias));
  const md_thermometer *thermometer = fix->bias->style->thermometer;
  if (thermometer && thermometer->remove_bias) return YOKE_OK;
  return md_refuse(self->origin, "the compute '%s' is no temperature with a bias", fix->bias_id);
}

yoke_status ave_chunk_prepare(md_instance *self) {
  ave_chunk *fix = self->state;
  YOKE_TRY(chunks_find(self, fix->chunks_id, &fix->chunks));
  const bin_plan *plan = &chunks_bins(fix->chunks)->plan;
  if (plan->axis_count != fix->axes)
    return md_refuse(self->origin,
                     "the compute '%s' has changed its kind of chunks; define the "
                     "fix anew",
                     fix->chunks_id);
  if (*fix->bias_id) YOKE_TRY(find_bias(self));
  const char *length = plan->reduced ? NULL : md_state_of(self)->units->length;
  for (int k = 0; k < fix->axes; k++) {
    char name[32];
    snprintf(name, sizeof name, "Coord%d", k + 1);
    archive_label(&fix->base.archive, k, name, length);
  }
  archive_label(&fix->base.archive, fix->axes, "Ncount", NULL);
  for (int k = 0; k < fix->count; k++) YOKE_TRY(describe(self, k));
  return chunk_sums_prepare(self, &fix->sums);
}
