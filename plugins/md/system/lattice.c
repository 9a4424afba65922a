#include "system/arguments.h"
#include "system/state.h"

#include <math.h>
#include <string.h>

typedef struct lattice_style {
  const char *name;
  int basis_count;
  double basis[8][3];
} lattice_style;

enum { NONE, SQ, SQ2, HEX, SC, BCC, FCC, HCP, DIAMOND, CUSTOM };

static const lattice_style styles[] = {
    [NONE] = {.name = "none"},
    [SQ] = {"sq", 1, {{0, 0, 0}}},
    [SQ2] = {"sq2", 2, {{0, 0, 0}, {0.5, 0.5, 0}}},
    [HEX] = {"hex", 2, {{0, 0, 0}, {0.5, 0.5, 0}}},
    [SC] = {"sc", 1, {{0, 0, 0}}},
    [BCC] = {"bcc", 2, {{0, 0, 0}, {0.5, 0.5, 0.5}}},
    [FCC] = {"fcc", 4, {{0, 0, 0}, {0.5, 0.5, 0}, {0.5, 0, 0.5}, {0, 0.5, 0.5}}},
    [HCP] = {"hcp", 4, {{0, 0, 0}, {0.5, 0.5, 0}, {0.5, 5.0 / 6, 0.5}, {0, 1.0 / 3, 0.5}}},
    [DIAMOND] = {"diamond",
                 8,
                 {{0, 0, 0},
                  {0, 0.5, 0.5},
                  {0.5, 0, 0.5},
                  {0.5, 0.5, 0},
                  {0.25, 0.25, 0.25},
                  {0.25, 0.75, 0.75},
                  {0.75, 0.25, 0.75},
                  {0.75, 0.75, 0.25}}},
    [CUSTOM] = {.name = "custom"},
    {0},
};

// The keywords, as they were given.
typedef struct lattice_request {
  int style;
  md_matrix edges, orientation; // a1 to a3, and the directions of x, y and z, as rows
  double origin[3];
  double spacings[3]; // 0 unless given
} lattice_request;

static yoke_status take_cell_point(md_words *words, const char *what, double point[3]) {
  YOKE_TRY(md_take_vector(words, what, point));
  for (int axis = 0; axis < 3; axis++)
    if (point[axis] < 0 || point[axis] >= 1)
      return md_refuse(words, "%s must be at least 0 and less than 1, not %g", what, point[axis]);
  return YOKE_OK;
}

static yoke_status take_direction(md_words *words, md_matrix *orientation) {
  enum { LARGEST_INDEX = 10000 };
  int axis;
  YOKE_TRY(md_take_axis(words, &axis));
  for (int k = 0; k < 3; k++) {
    int64_t index;
    YOKE_TRY(md_words_integer(words, "the direction index", -LARGEST_INDEX, LARGEST_INDEX, &index));
    orientation->rows[axis][k] = (double)index;
  }
  return YOKE_OK;
}

static yoke_status take_keyword(md_words *words, lattice_request *request, md_lattice *lattice) {
  enum { ORIGIN, ORIENT, SPACING, A1, A2, A3, BASIS };
  static const char *const keywords[] = {"origin", "orient", "spacing", "a1",
                                         "a2",     "a3",     "basis",   NULL};
  int keyword;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  if (keyword >= A1 && request->style != CUSTOM)
    return md_refuse(words, "'%s' needs the style 'custom'", keywords[keyword]);
  switch (keyword) {
  case ORIGIN: return take_cell_point(words, "a coordinate of the origin", request->origin);
  case ORIENT: return take_direction(words, &request->orientation);
  case SPACING:
    for (int axis = 0; axis < 3; axis++)
      YOKE_TRY(md_take_positive(words, "the spacing", &request->spacings[axis]));
    return YOKE_OK;
  case BASIS:
    if (lattice->basis_count == MD_MAX_BASIS)
      return md_refuse(words, "a lattice has at most %d basis atoms", MD_MAX_BASIS);
    return take_cell_point(words, "a basis coordinate", lattice->basis[lattice->basis_count++]);
  default: return md_take_vector(words, "the edge component", request->edges.rows[keyword - A1]);
  }
}

static yoke_status check_request(const md_words *words, const lattice_request *request,
                                 bool by_density) {
  const md_matrix *orientation = &request->orientation;
  for (int axis = 0; axis < 3; axis++)
    if (md_dot(orientation->rows[axis], orientation->rows[(axis + 1) % 3]) != 0)
      return md_refuse(words, "the directions that 'orient' gives to %c and %c are not orthogonal",
                       "xyz"[axis], "yzx"[axis]);
  if (md_determinant(orientation) <= 0)
    return md_refuse(words, "the 'orient' directions must be right-handed: x cross y along z");
  const double volume = md_determinant(&request->edges);
  if (volume == 0) return md_refuse(words, "a1, a2 and a3 lie in one plane");
  if (volume < 0 && by_density)
    return md_refuse(words, "in lj units a1, a2 and a3 must be right-handed");
  return YOKE_OK;
}

static bool is_flat(const lattice_request *request, const md_lattice *lattice) {
  const double(*edges)[3] = request->edges.rows, (*directions)[3] = request->orientation.rows;
  bool flat = request->origin[2] == 0 && edges[2][2] == 1;
  for (int k = 0; k < 2; k++)
    flat = flat && !edges[k][2] && !edges[2][k] && !directions[k][2] && !directions[2][k];
  for (int site = 0; site < lattice->basis_count; site++) flat = flat && !lattice->basis[site][2];
  return flat;
}

// The extent of one unit cell along each axis of the box.
static void measure_cell(md_lattice *lattice) {
  double low[3] = {0}, high[3] = {0};
  for (int corner = 1; corner < 8; corner++) {
    double position[3];
    md_lattice_position(lattice, (double[]){corner & 1, corner >> 1 & 1, corner >> 2}, position);
    for (int axis = 0; axis < 3; axis++) {
      low[axis] = fmin(low[axis], position[axis]);
      high[axis] = fmax(high[axis], position[axis]);
    }
  }
  md_subtract(high, low, lattice->spacings);
}

static void place(md_lattice *lattice, const lattice_request *request) {
  for (int row = 0; row < 3; row++) {
    const double *direction = request->orientation.rows[row];
    for (int column = 0; column < 3; column++) {
      lattice->cell.rows[row][column] = request->edges.rows[column][row];
      lattice->rotation.rows[row][column] = direction[column] / sqrt(md_dot(direction, direction));
    }
    lattice->offset[row] = 0;
  }
  measure_cell(lattice);
  for (int axis = 0; axis < 3; axis++) {
    if (request->spacings[axis] > 0)
      lattice->spacings[axis] = request->spacings[axis] * lattice->scale;
    lattice->offset[axis] = lattice->spacings[axis] * request->origin[axis];
  }
}

static yoke_status define_cell(md_simulation *simulation, md_words *words, int style) {
  static const md_matrix identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
  md_lattice *lattice = &simulation->system->lattice;
  lattice_request request = {.style = style, .edges = identity, .orientation = identity};
  if (style == HCP || style == HEX) request.edges.rows[1][1] = sqrt(3);
  if (style == HCP) request.edges.rows[2][2] = sqrt(8.0 / 3);
  while (md_words_left(words)) YOKE_TRY(take_keyword(words, &request, lattice));
  if (lattice->basis_count == 0) return md_refuse(words, "a custom lattice needs a 'basis' atom");
  const md_box *box = &simulation->model.box;
  if (style != CUSTOM && box->planar != (style <= HEX))
    return md_refuse(words, "the style '%s' needs 'dimension %d'", styles[style].name,
                     style <= HEX ? 2 : 3);
  if (box->planar && !is_flat(&request, lattice))
    return md_refuse(words, "in two dimensions a3 and 'orient z' must be 0 0 1, and all other "
                            "vectors must have no z component");

  // In reduced units the number after the style is the density.
  const bool by_density = strcmp(simulation->model.units->name, "lj") == 0;
  YOKE_TRY(check_request(words, &request, by_density));
  if (by_density)
    lattice->scale = pow(lattice->basis_count / md_determinant(&request.edges) / lattice->scale,
                         1.0 / md_box_dimension(box));
  place(lattice, &request);
  md_log(simulation, "Lattice spacing in x,y,z = %.8g %.8g %.8g\n", lattice->spacings[0],
         lattice->spacings[1], lattice->spacings[2]);
  return YOKE_OK;
}

yoke_status md_command_lattice(md_simulation *simulation, md_words *words) {
  md_lattice *lattice = &simulation->system->lattice;
  int style;
  YOKE_TRY(md_words_entry(words, "style", styles, sizeof *styles, &style));
  YOKE_TRY(md_take_positive(words, "the scale", &lattice->scale));
  lattice->basis_count = styles[style].basis_count;
  memcpy(lattice->basis, styles[style].basis, sizeof styles[style].basis);
  if (style != NONE) return define_cell(simulation, words, style);
  for (int axis = 0; axis < 3; axis++) lattice->spacings[axis] = lattice->scale;
  return YOKE_OK;
}

const double *md_system_lattice_spacings(const md_system *system) {
  return system->lattice.spacings;
}
