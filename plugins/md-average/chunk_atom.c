// compute chunk/atom: each atom's chunk, from 1 or 0 for none. Its scalar is the number of chunks.
#include "chunk_atom.h"

#include <math.h>

enum { MOST_CHUNKS = 1 << 24 };

typedef enum renewal { BY_DEFAULT = -1, ONCE, EVERY, NFREQ } renewal;

typedef struct chunk_atom {
  bins bins;
  md_value *source; // in place of bins
  bool of_types, of_molecules;
  md_zone *zone;
  int strays;      // a `discard`
  int layout, ids; // each a `renewal`
  int64_t limit;
  int is_exact; // the limit

  int64_t count; // 0 before the first layout
  bool has_ids;
  char holder[MD_STORE_PATH_BYTES];
  int64_t held_from, held_to;

  yoke_program *program;
  yoke_buffer *chunks;
  md_total *greatest;
} chunk_atom;

static yoke_status take_molecules(md_instance *self, const md_words *words) {
  chunk_atom *compute = self->state;
  char name[] = "mol";
  md_words attribute = *words;
  attribute.words = (char *[]){words->words[0], name};
  attribute.count = 2;
  attribute.next = 1;
  compute->of_molecules = true;
  return md_take_value(self, &attribute, "the style", MD_ATTRIBUTE, &compute->source);
}

static yoke_status take_style(md_instance *self, md_words *words) {
  chunk_atom *compute = self->state;
  if (md_words_accept(words, "molecule")) return take_molecules(self, words);
  const char *word = md_words_peek(words);
  compute->of_types = word && !strcmp(word, "type");
  if (compute->of_types || (word && word[0] && word[1] == '_'))
    return md_take_value(self, words, "the style", MD_PER_ATOM | MD_ATTRIBUTE, &compute->source);
  int shape = 0;
  YOKE_TRY(md_words_choice(words, "style", MD_CHOICES(BIN_SHAPES, "type", "molecule"), &shape));
  return bins_take(self, words, shape, &compute->bins);
}

static yoke_status take_limit(chunk_atom *compute, md_words *words) {
  YOKE_TRY(md_words_integer(words, "the limit", 0, MOST_CHUNKS, &compute->limit));
  if (!compute->limit) return YOKE_OK;
  return md_words_choice(words, "kind of limit", MD_CHOICES("max", "exact"), &compute->is_exact);
}

static yoke_status take_keyword(md_instance *self, md_words *words) {
  enum { REGION, NCHUNK, LIMIT, IDS, COMPRESS, DISCARD, BOUND, UNITS, PBC };
  const char *const *keywords = MD_CHOICES("region", "nchunk", "limit", "ids", "compress",
                                           "discard", "bound", "units", "pbc");
  chunk_atom *compute = self->state;
  int keyword = 0;
  bool flag = false;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  const char *name = keywords[keyword];
  switch (keyword) {
  case REGION: return md_take_zone(self, words, &compute->zone);
  case NCHUNK: return md_words_choice(words, name, MD_CHOICES("once", "every"), &compute->layout);
  case LIMIT: return take_limit(compute, words);
  case IDS:
    return md_words_choice(words, name, MD_CHOICES("once", "every", "nfreq"), &compute->ids);
  case COMPRESS: return md_words_choice(words, name, MD_CHOICES("no"), &keyword);
  case DISCARD:
    return md_words_choice(words, name, MD_CHOICES("mixed", "yes", "no"), &compute->strays);
  case BOUND: return bins_take_bound(words, &compute->bins);
  case UNITS: return bins_take_units(words, &compute->bins);
  default: YOKE_TRY(md_words_flag(words, name, &flag));
  }
  compute->bins.plan.nearest_image = flag;
  return YOKE_OK;
}

static yoke_status create(md_instance *self, md_words *words) {
  chunk_atom *compute = self->state;
  *compute = (chunk_atom){.layout = BY_DEFAULT, .ids = EVERY, .held_to = -1};
  YOKE_TRY(take_style(self, words));
  while (md_words_left(words)) YOKE_TRY(take_keyword(self, words));
  if (!compute->source) YOKE_TRY(bins_settle(self, &compute->bins, compute->strays));
  const bool is_steady = compute->of_types || (compute->of_molecules && !compute->zone) ||
                         compute->bins.plan.reduced || compute->ids == ONCE;
  if (compute->layout == BY_DEFAULT) compute->layout = is_steady ? ONCE : EVERY;
  if (compute->ids == ONCE && compute->layout != ONCE)
    return md_refuse(words, "'ids once' needs 'nchunk once'");

  self->results = (md_results){.has_scalar = true, .has_per_atom = true};
  YOKE_TRY(md_make_total(self, YOKE_MAXIMUM, 1, &compute->greatest));
  return (compute->ids == EVERY ? md_make_buffer : md_make_atom_array)(self, "chunks", YOKE_DOUBLE,
                                                                       0, &compute->chunks);
}

static bool has_fix(md_instance *self, const char *id) {
  const md_instance *fix = NULL;
  for (int k = 0; (fix = md_fix_at(self, k)); k++)
    if (!strcmp(fix->id, id)) return true;
  return false;
}

static yoke_status check_bins(md_instance *self) {
  bins trial = *chunks_bins(self);
  if (md_state_of(self)->box->triclinic && !trial.plan.reduced)
    return md_refuse(self->origin, "bins in a triclinic box need 'units reduced'");
  return self->rehearsal ? bins_lay_out(self, &trial, &(int64_t){0}) : YOKE_OK;
}

static yoke_status prepare(md_instance *self) {
  chunk_atom *compute = self->state;
  if (!has_fix(self, compute->holder)) compute->held_to = -1;
  if (!compute->source) YOKE_TRY(check_bins(self));
  if (compute->source) YOKE_TRY(md_value_describe(compute->source, NULL));
  YOKE_TRY(md_prepare_zone(self, compute->zone));
  return md_build(self, "md-average/chunks.c", NULL, &compute->program);
}

static bool is_held(const chunk_atom *compute, int64_t step) {
  return compute->held_to == INT64_MAX || (step >= compute->held_from && step <= compute->held_to);
}

// The values come first, since they may use a region of their own.
static yoke_status read_source(md_instance *self, yoke_buffer **values, yoke_buffer **groups) {
  const chunk_atom *compute = self->state;
  if (compute->source) YOKE_TRY(md_value_per_atom(compute->source, values));
  return md_groups_in(self, compute->zone, groups);
}

static yoke_status lay_out(md_instance *self) {
  chunk_atom *compute = self->state;
  if (compute->count && (compute->layout == ONCE || is_held(compute, md_state_of(self)->step)))
    return YOKE_OK;
  if (!compute->source) return bins_lay_out(self, &compute->bins, &compute->count);
  compute->bins.volume = md_box_volume(md_state_of(self)->box);
  double count = md_state_of(self)->types;
  if (!compute->of_types) {
    yoke_buffer *values = NULL, *groups = NULL;
    YOKE_TRY(read_source(self, &values, &groups));
    YOKE_TRY(MD_LAUNCH_TOTAL(compute->greatest, compute->program, "greatest_value",
                             GROUP_OF(self, groups), YOKE_IN(values)));
    YOKE_TRY(md_total_read(compute->greatest, &count));
  }
  const double limit = (double)compute->limit;
  if (compute->limit) count = compute->is_exact ? limit : fmin(count, limit);
  if (count > MOST_CHUNKS)
    return md_refuse(self->origin, "%g chunks are more than %d; set a limit", count, MOST_CHUNKS);
  compute->count = (int64_t)fmax(count, 1);
  return YOKE_OK;
}

static yoke_status assign(md_instance *self) {
  chunk_atom *compute = self->state;
  const md_atom_buffers *atoms = NULL;
  yoke_buffer *values = NULL, *groups = NULL;
  YOKE_TRY(read_source(self, &values, &groups));
  YOKE_TRY(md_read_atoms(self, &atoms));
  if (compute->ids == EVERY) YOKE_TRY(yoke_buffer_reset(compute->chunks, atoms->count));
  compute->has_ids = true;
  if (!compute->source)
    return YOKE_LAUNCH(compute->program, "bin_atoms", YOKE_GRID(atoms->count),
                       GROUP_OF(self, groups), YOKE_IN(atoms->position),
                       YOKE_VALUE(bin_plan, bins_plan(&compute->bins, md_state_of(self)->box)),
                       YOKE_OUT(compute->chunks));
  const double last = (double)compute->count;
  return YOKE_LAUNCH(compute->program, "number_atoms", YOKE_GRID(atoms->count),
                     GROUP_OF(self, groups), YOKE_IN(values), YOKE_VALUE(double, last),
                     YOKE_VALUE(double, compute->strays == DISCARD_NO ? last : 0),
                     YOKE_OUT(compute->chunks));
}

static yoke_status per_atom(md_instance *self, yoke_buffer **values) {
  const chunk_atom *compute = self->state;
  const int64_t step = md_state_of(self)->step;
  const bool in_window = is_held(compute, step) && step != compute->held_from;
  *values = compute->chunks;
  if (compute->has_ids && (compute->ids == ONCE || (compute->ids == NFREQ && in_window)))
    return YOKE_OK;
  YOKE_TRY(lay_out(self));
  return assign(self);
}

static yoke_status scalar(md_instance *self, double *value) {
  YOKE_TRY(lay_out(self));
  *value = (double)chunks_count(self);
  return YOKE_OK;
}

// What is done once is done at the start of the first run, whenever it is asked for.
static yoke_status start(md_instance *self) {
  const chunk_atom *compute = self->state;
  if (md_state_of(self)->resuming) return YOKE_OK;
  if (compute->ids == ONCE) return per_atom(self, &(yoke_buffer *){NULL});
  return compute->layout == ONCE ? lay_out(self) : YOKE_OK;
}

static yoke_status keep(md_instance *self, yoke_checkpoint *checkpoint) {
  chunk_atom *compute = self->state;
  YOKE_TRY(YOKE_KEEP(checkpoint, "count", YOKE_INT64, compute->count));
  YOKE_TRY(YOKE_KEEP(checkpoint, "has_ids", YOKE_BYTE, compute->has_ids));
  YOKE_TRY(YOKE_KEEP(checkpoint, "holder", YOKE_BYTE, compute->holder));
  YOKE_TRY(YOKE_KEEP(checkpoint, "held_from", YOKE_INT64, compute->held_from));
  YOKE_TRY(YOKE_KEEP(checkpoint, "held_to", YOKE_INT64, compute->held_to));
  return bins_keep(&compute->bins, checkpoint);
}

yoke_status chunks_find(md_instance *self, const char *id, md_instance **compute) {
  YOKE_TRY(md_find(self, MD_COMPUTE, id, compute));
  if ((*compute)->style->create == create) return YOKE_OK;
  return md_refuse(self->origin, "the compute '%s' must have the style chunk/atom", id);
}

const bins *chunks_bins(const md_instance *compute) {
  return &((const chunk_atom *)compute->state)->bins;
}

int64_t chunks_count(const md_instance *compute) {
  return ((const chunk_atom *)compute->state)->count;
}

double chunks_volume(md_instance *compute, int64_t chunk) {
  const bins *grid = chunks_bins(compute);
  return grid->plan.axis_count ? bins_volume(grid, md_state_of(compute)->box, chunk) : grid->volume;
}

yoke_status chunks_hold(md_instance *compute, const md_instance *holder, int64_t last) {
  chunk_atom *held = compute->state;
  const int64_t step = md_state_of(compute)->step;
  if (!strcmp(held->holder, holder->id) || !is_held(held, step)) {
    held->held_to = -1;
    held->held_from = step;
  }
  YOKE_TRY(lay_out(compute));
  if (last <= held->held_to) return YOKE_OK;
  held->held_to = last;
  snprintf(held->holder, sizeof held->holder, "%s", holder->id);
  return YOKE_OK;
}

const md_style compute_chunk_atom = {STYLE(MD_COMPUTE, "chunk/atom", chunk_atom),
                                     .create = create,
                                     .prepare = prepare,
                                     .start = start,
                                     .scalar = scalar,
                                     .per_atom = per_atom,
                                     .keep = keep};
