// Recursive bisection by histograms. All pieces of a level are cut together, and no atom moves:
// each rank fills bins from the atoms that it happens to hold, and only the bins are summed.
#include "balance/balancer.h"

#include <math.h>

// Each pass narrows the search to one bin of the last.
enum { PASSES = 3 };
// An axis must be this much longer to beat a later one. So the cuts of a cube stay as they are from
// one balance to the next, and rows along x stay whole.
static const double CLEARLY_LONGER = 1.1;

typedef struct piece {
  int parts; // 0 where no piece begins with this part
  int32_t low[3], high[3];
  double lower_share; // of its load, for the parts below the cut
  double missing;     // the load that those still lack at the search's low end
  int64_t at_issue;   // the load within the search's range
  // No atom lies between these and that range.
  int32_t gap_low, gap_high;
} piece;

typedef struct bisection {
  md_balancer *balancer;
  int axis, parts, slots;
  const double *speeds;
  piece *pieces;
  md_cut_search *searches;
} bisection;

static double sum_of(const double *values, int count) {
  double sum = 0;
  while (count-- > 0) sum += *values++;
  return sum;
}

static int longest_axis(const md_box *box, const int32_t low[3], const int32_t high[3]) {
  double widths[3], longest = 0;
  md_box_widths(box, widths);
  int chosen = md_box_dimension(box) - 1;
  for (int axis = chosen; axis >= 0; axis--) {
    const double length = widths[axis] * (high[axis] - low[axis]);
    if (length > CLEARLY_LONGER * longest) longest = length, chosen = axis;
  }
  return chosen;
}

static void set_range(md_cut_search *search, int32_t low, int32_t end) {
  search->low = low;
  search->end = end;
  search->bin_width = (end - low + MD_BALANCE_BINS - 1) / MD_BALANCE_BINS;
}

static void begin_search(bisection *work, int first, const int32_t extent[6]) {
  piece *own = &work->pieces[first];
  md_cut_search *search = &work->searches[first];
  *search = (md_cut_search){.slot = MD_NOWHERE, .upper_piece = first + own->parts / 2};
  if (own->parts < 2) return;
  const bool is_empty = extent[0] == INT32_MIN;
  int32_t low[3], high[3];
  for (int axis = 0; axis < 3; axis++) {
    low[axis] = is_empty ? own->low[axis] : -extent[axis];
    high[axis] = is_empty ? own->high[axis] : extent[3 + axis] + 1;
  }
  const md_box *box = &work->balancer->simulation->model.box;
  const int axis = work->axis == MD_ANY_AXIS ? longest_axis(box, low, high) : work->axis;
  search->slot = work->slots++;
  search->axis = axis;
  set_range(search, low[axis], high[axis]);
  const double *speeds = work->speeds + first;
  own->lower_share = sum_of(speeds, own->parts / 2) / sum_of(speeds, own->parts);
  own->gap_low = own->low[axis];
  own->gap_high = own->high[axis];
}

static yoke_status begin_searches(bisection *work) {
  md_balancer *balancer = work->balancer;
  const int64_t count = 6 * (int64_t)work->parts;
  YOKE_TRY(yoke_buffer_reset(balancer->extents, count));
  int32_t *extents = yoke_buffer_host(balancer->extents, YOKE_WRITE);
  if (!extents) return YOKE_FAILED;
  for (int64_t k = 0; k < count; k++) extents[k] = INT32_MIN;
  YOKE_TRY(YOKE_LAUNCH(balancer->program, "find_extents", MD_CENSUS_GRID(balancer),
                       YOKE_VALUE(md_census, balancer->census), YOKE_IN(balancer->atoms->position),
                       YOKE_IN(balancer->pieces), YOKE_INOUT(balancer->extents)));
  if (!(extents = yoke_buffer_host(balancer->extents, YOKE_READ_WRITE))) return YOKE_FAILED;
  YOKE_TRY(yoke_comm_reduce(balancer->simulation->comm, YOKE_MAXIMUM, YOKE_INT32, extents, count));
  work->slots = 0;
  for (int first = 0; first < work->parts; first++) begin_search(work, first, extents + 6 * first);
  return YOKE_OK;
}

// To the bin in which the lower parts get their due.
static void narrow(piece *own, md_cut_search *search, const int64_t *bins, bool is_first) {
  int64_t total = 0;
  int last = 0, bin = 0;
  for (int k = 0; k < MD_BALANCE_BINS; k++)
    if (bins[k]) total += bins[k], last = k;
  if (is_first) own->missing = own->lower_share * (double)total;
  own->at_issue = total;
  if (!total) return;
  const int32_t low = search->low, width = search->bin_width;
  for (; bin < last && (double)bins[bin] <= own->missing; bin++) {
    own->missing -= (double)bins[bin];
    if (bins[bin]) own->gap_low = low + (bin + 1) * width;
  }
  for (int k = last; k > bin; k--)
    if (bins[k]) own->gap_high = low + k * width;
  own->at_issue = bins[bin];
  const int32_t end = low + (bin + 1) * width;
  set_range(search, end - width, end < search->end ? end : search->end);
}

static yoke_status upload_searches(const bisection *work) {
  return md_fill_buffer(work->balancer->searches, work->searches,
                        work->parts * sizeof *work->searches);
}

static yoke_status make_pass(bisection *work, bool is_first) {
  md_balancer *balancer = work->balancer;
  const int64_t count = (int64_t)work->slots * MD_BALANCE_BINS;
  YOKE_TRY(upload_searches(work));
  YOKE_TRY(yoke_buffer_reset(balancer->loads, count));
  YOKE_TRY(yoke_buffer_zero(balancer->loads));
  YOKE_TRY(YOKE_LAUNCH(balancer->program, "fill_bins", MD_CENSUS_GRID(balancer),
                       YOKE_VALUE(md_census, balancer->census), YOKE_IN(balancer->searches),
                       YOKE_IN(balancer->atoms->position), YOKE_IN(balancer->weights),
                       YOKE_IN(balancer->pieces), YOKE_INOUT(balancer->loads)));
  int64_t *bins = yoke_buffer_host(balancer->loads, YOKE_READ_WRITE);
  if (!bins) return YOKE_FAILED;
  YOKE_TRY(yoke_comm_reduce(balancer->simulation->comm, YOKE_SUM, YOKE_INT64, bins, count));
  for (int first = 0; first < work->parts; first++) {
    md_cut_search *search = &work->searches[first];
    if (search->slot == MD_NOWHERE) continue;
    narrow(&work->pieces[first], search, bins + (int64_t)search->slot * MD_BALANCE_BINS, is_first);
  }
  balancer->outcome.passes++;
  return YOKE_OK;
}

// Halfway between atoms, so that a plane of a crystal does not wander from one side to the other.
// Every part keeps a width of at least one mark.
static int32_t place_cut(const piece *own, const md_cut_search *search) {
  const double low = own->low[search->axis], high = own->high[search->axis];
  double cut = low + own->lower_share * (high - low);
  if (own->at_issue)
    cut = 2 * own->missing < (double)own->at_issue ? ((double)own->gap_low + search->low) / 2
                                                   : ((double)search->end + own->gap_high) / 2;
  const int lower = own->parts / 2;
  return (int32_t)fmax(low + lower, fmin(cut, high - (own->parts - lower)));
}

static yoke_status cut_pieces(bisection *work) {
  for (int first = 0; first < work->parts; first++) {
    md_cut_search *search = &work->searches[first];
    if (search->slot == MD_NOWHERE) continue;
    piece *lower = &work->pieces[first], *upper = &work->pieces[search->upper_piece];
    search->cut = place_cut(lower, search);
    *upper = *lower;
    lower->parts /= 2;
    upper->parts -= lower->parts;
    lower->high[search->axis] = upper->low[search->axis] = search->cut;
  }
  md_balancer *balancer = work->balancer;
  YOKE_TRY(upload_searches(work));
  return YOKE_LAUNCH(balancer->program, "take_sides", YOKE_GRID(balancer->census.atoms),
                     YOKE_VALUE(md_census, balancer->census), YOKE_IN(balancer->searches),
                     YOKE_IN(balancer->atoms->position), YOKE_INOUT(balancer->pieces));
}

static yoke_status bisect(bisection *work, md_bounds *boxes) {
  md_balancer *balancer = work->balancer;
  *work->pieces = (piece){.parts = work->parts,
                          .high = {MD_MARKS_PER_EDGE, MD_MARKS_PER_EDGE, MD_MARKS_PER_EDGE}};
  YOKE_TRY(yoke_buffer_reset(balancer->pieces, balancer->census.atoms));
  YOKE_TRY(yoke_buffer_zero(balancer->pieces));
  for (int64_t pieces = 1; pieces < work->parts; pieces *= 2) {
    YOKE_TRY(begin_searches(work));
    for (int pass = 0; pass < PASSES; pass++) YOKE_TRY(make_pass(work, pass == 0));
    YOKE_TRY(cut_pieces(work));
  }
  for (int part = 0; part < work->parts; part++)
    for (int axis = 0; axis < 3; axis++) {
      boxes[part].low[axis] = (double)work->pieces[part].low[axis] / MD_MARKS_PER_EDGE;
      boxes[part].high[axis] = (double)work->pieces[part].high[axis] / MD_MARKS_PER_EDGE;
    }
  return YOKE_OK;
}

yoke_status md_balancer_bisect(md_balancer *balancer, int axis, const double *speeds, int parts,
                               md_bounds *boxes) {
  yoke_stage *stage = balancer->self->stage;
  bisection work = {.balancer = balancer,
                    .axis = axis,
                    .parts = parts,
                    .speeds = speeds,
                    .pieces = yoke_stage_allocate(stage, parts, sizeof(piece)),
                    .searches = yoke_stage_allocate(stage, parts, sizeof(md_cut_search))};
  const yoke_status status = work.pieces && work.searches ? bisect(&work, boxes) : YOKE_FAILED;
  free(work.pieces);
  free(work.searches);
  return status;
}
