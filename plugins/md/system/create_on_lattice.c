// Atoms on lattice sites. LAMMPS numbers them by cell, with the first cell index running fastest.
// A row is the cells that differ in that index alone, and each rank takes a span of the rows.
#include "system/create_atoms.h"
#include "system/population.h"
#include "system/random.h"
#include "system/state.h"

#include <math.h>
#include <string.h>

static const double MAX_CELL_INDEX = 1e9, MAX_ROWS = 1e9, MAX_SITES_PER_RANK = 1e10;

typedef struct site_search {
  md_simulation *simulation;
  const md_words *words;
  const md_lattice *lattice;
  md_creation *creation;
  md_frame frame;
  md_matrix steps;   // column k leads to the next cell along index k
  md_extent reach;   // holds the origin of every cell that may have a site in the region
  md_extent cells;   // the least and greatest indices of those
  int64_t next_site; // counts the sites found, across ranks
  bool places;       // otherwise sites are only counted
  md_host_atoms atoms;
  int64_t next_atom;

  // With the keyword `var`, every rank first puts every site to the test.
  uint8_t *allowed; // a bit for each site in the region
  int64_t next_tested, first_tested;
} site_search;

typedef yoke_status site_visitor(site_search *search, const double position[3], int site);

static bool is_wanted(const site_search *search, const double position[3]) {
  const md_region *region = search->creation->region;
  return md_frame_exit_axis(&search->frame, position) < 0 &&
         (!region || md_region_contains(region, position));
}

static void find_steps_and_reach(site_search *search) {
  const md_lattice *lattice = search->lattice;
  search->reach = search->creation->extent;
  for (int axis = 0; axis < 3; axis++) {
    double slack = 1e-5 * (search->reach.high[axis] - search->reach.low[axis]);
    for (int k = 0; k < 3; k++) {
      const double(*cell)[3] = lattice->cell.rows, edge[3] = {cell[0][k], cell[1][k], cell[2][k]};
      search->steps.rows[axis][k] = lattice->scale * md_dot(lattice->rotation.rows[axis], edge);
      slack += 1.01 * fabs(search->steps.rows[axis][k]);
    }
    search->reach.low[axis] -= slack;
    search->reach.high[axis] += slack;
  }
}

static void find_cells(site_search *search) {
  const md_matrix inverse = md_invert(&search->steps);
  for (int k = 0; k < 3; k++) {
    double low = 0, high = 0;
    for (int axis = 0; axis < 3; axis++) {
      const double offset = search->lattice->offset[axis], slope = inverse.rows[k][axis];
      const double a = slope * (search->reach.low[axis] - offset);
      const double b = slope * (search->reach.high[axis] - offset);
      low += fmin(a, b);
      high += fmax(a, b);
    }
    search->cells.low[k] = ceil(low);
    search->cells.high[k] = floor(high);
  }
}

static double cells_along(const site_search *search, int k) {
  return search->cells.high[k] - search->cells.low[k] + 1;
}

// The share of the extent that gets atoms, roughly.
static double sample_filling(const site_search *search) {
  enum { SAMPLES = 1024 };
  const md_extent *extent = &search->creation->extent;
  md_park random = md_park_seeded(1, 0);
  int hits = 0;
  for (int k = 0; k < SAMPLES; k++) {
    double position[3];
    md_extent_sample(extent, &random, position);
    hits += is_wanted(search, position);
  }
  return (double)hits / SAMPLES;
}

static yoke_status check_size(md_simulation *simulation, const md_words *words,
                              const site_search *search) {
  const md_creation *creation = search->creation;
  double sites = search->lattice->basis_count / fabs(md_determinant(&search->steps));
  for (int axis = 0; axis < 3; axis++)
    sites *= creation->extent.high[axis] - creation->extent.low[axis];
  double atoms = sites * sample_filling(search);
  const md_subset *subset = &creation->subset;
  if (subset->seed) atoms = subset->by_ratio ? atoms * subset->ratio : (double)subset->size;
  YOKE_TRY(md_population_admit(simulation, words, atoms * (double)md_stamp_size(&creation->stamp)));

  bool near = true;
  for (int k = 0; k < 3; k++)
    near = near && search->cells.low[k] > -MAX_CELL_INDEX && search->cells.high[k] < MAX_CELL_INDEX;
  if (!near) return md_refuse(words, "the box reaches beyond %.0e lattice cells", MAX_CELL_INDEX);
  const bool too_many_sites = !yoke_stage_only_checks(simulation->stage) &&
                              sites > MAX_SITES_PER_RANK * yoke_comm_size(simulation->comm);
  if (too_many_sites || cells_along(search, 1) * cells_along(search, 2) > MAX_ROWS)
    return md_refuse(words, "too many lattice sites to search; use a smaller region");
  return YOKE_OK;
}

// The first indices of the cells of a row that are within reach.
static md_span clip_row(const site_search *search, double j, double k) {
  double start[3], first = search->cells.low[0], last = search->cells.high[0];
  md_lattice_position(search->lattice, (double[]){0, j, k}, start);
  for (int axis = 0; axis < 3; axis++) {
    const double step = search->steps.rows[axis][0];
    const double low = search->reach.low[axis] - start[axis];
    const double high = search->reach.high[axis] - start[axis];
    if (step == 0 && (low > 0 || high < 0)) return (md_span){0};
    if (step == 0) continue;
    first = fmax(first, ceil(fmin(low / step, high / step)));
    last = fmin(last, floor(fmax(low / step, high / step)));
  }
  return first <= last ? (md_span){(int64_t)first, (int64_t)last + 1} : (md_span){0};
}

static yoke_status visit_cell(site_search *search, const double cell[3], site_visitor *visit) {
  const md_lattice *lattice = search->lattice;
  for (int site = 0; site < lattice->basis_count; site++) {
    const double *basis = lattice->basis[site];
    double position[3];
    md_lattice_position(
        lattice, (double[]){cell[0] + basis[0], cell[1] + basis[1], cell[2] + basis[2]}, position);
    if (is_wanted(search, position)) YOKE_TRY(visit(search, position, site));
  }
  return YOKE_OK;
}

static yoke_status visit_rows(site_search *search, md_span rows, site_visitor *visit) {
  const int64_t width = (int64_t)cells_along(search, 1);
  for (int64_t row = rows.first; row < rows.end; row++) {
    const int64_t layer = row / width;
    const double j = search->cells.low[1] + (double)(row % width);
    const double k = search->cells.low[2] + (double)layer;
    const md_span cells = clip_row(search, j, k);
    for (int64_t i = cells.first; i < cells.end; i++)
      YOKE_TRY(visit_cell(search, (double[]){(double)i, j, k}, visit));
  }
  return YOKE_OK;
}

static yoke_status test_site(site_search *search, const double position[3], int site) {
  (void)site;
  bool allowed;
  YOKE_TRY(
      md_creation_allows(search->simulation, search->words, search->creation, position, &allowed));
  const int64_t index = search->next_tested++;
  search->allowed[index / 8] |= allowed << index % 8;
  return YOKE_OK;
}

static yoke_status take_site(site_search *search, const double position[3], int site) {
  const int64_t index = search->next_tested++;
  if (search->allowed && !(search->allowed[index / 8] >> index % 8 & 1)) return YOKE_OK;
  if (search->places && md_subset_has(&search->creation->subset, search->next_site)) {
    md_stamp *stamp = &search->creation->stamp;
    md_stamp_place(stamp, position, &search->atoms.position[search->next_atom]);
    search->atoms.type[search->next_atom] = search->creation->basis_types[site];
    search->next_atom += md_stamp_size(stamp);
  }
  search->next_site++;
  return YOKE_OK;
}

static int64_t count_rows(const site_search *search) {
  return (int64_t)cells_along(search, 1) * (int64_t)cells_along(search, 2);
}

static yoke_status search_own_rows(site_search *search) {
  search->next_tested = search->first_tested;
  return visit_rows(search, md_share_of(search->simulation->comm, count_rows(search)), take_site);
}

static yoke_status test_all_sites(site_search *search) {
  int64_t sites;
  YOKE_TRY(search_own_rows(search));
  YOKE_TRY(md_count_across(search->simulation, search->next_site, &search->first_tested, &sites));
  search->allowed = yoke_stage_allocate(search->simulation->stage, sites / 8 + 1, 1);
  search->next_site = search->next_tested = 0;
  return search->allowed ? visit_rows(search, (md_span){0, count_rows(search)}, test_site)
                         : YOKE_FAILED;
}

static yoke_status fill(site_search *search, md_subset *subset) {
  if (search->creation->test) YOKE_TRY(test_all_sites(search));
  YOKE_TRY(search_own_rows(search));
  const int64_t own_sites = search->next_site;
  int64_t all_sites, chosen = 0, before, total;
  YOKE_TRY(md_count_across(search->simulation, own_sites, &search->next_site, &all_sites));
  YOKE_TRY(md_subset_draw(subset, search->words, all_sites));
  for (int64_t site = 0; site < own_sites; site++)
    chosen += md_subset_has(subset, search->next_site + site);
  YOKE_TRY(md_count_across(search->simulation, chosen, &before, &total));
  md_stamp_skip(&search->creation->stamp, before);

  const int64_t own_atoms = chosen * md_stamp_size(&search->creation->stamp);
  YOKE_TRY(md_population_create(search->simulation, own_atoms, &search->atoms));
  search->places = true;
  search->next_atom = search->atoms.count - own_atoms;
  return search_own_rows(search);
}

yoke_status md_create_on_lattice(md_simulation *simulation, const md_words *words,
                                 md_creation *creation) {
  site_search search = {.simulation = simulation,
                        .words = words,
                        .lattice = &simulation->system->lattice,
                        .creation = creation,
                        .frame = md_frame_of(&simulation->model.box)};
  md_frame_favour_low_faces(&search.frame);
  // Where the region misses the box, the search shrinks to the face that is nearest to it.
  const md_extent box = md_extent_of(&simulation->model.box);
  for (int axis = 0; axis < 3; axis++) {
    md_extent *extent = &creation->extent;
    extent->low[axis] = fmin(extent->low[axis], box.high[axis]);
    extent->high[axis] = fmax(extent->high[axis], extent->low[axis]);
  }
  find_steps_and_reach(&search);
  find_cells(&search);
  if (search.frame.box.planar) search.cells.low[2] = search.cells.high[2] = 0;
  YOKE_TRY(check_size(simulation, words, &search));
  if (simulation->rehearsal) return YOKE_OK;
  const yoke_status status = fill(&search, &creation->subset);
  free(search.allowed);
  return status;
}
