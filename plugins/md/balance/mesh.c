// The subdomains as a mesh of squares or cubes, in the format of LAMMPS' keyword `out`.
#include "balance/balancer.h"

#include <inttypes.h>

static void print_count(const md_balancer *balancer, const char *name, int64_t count) {
  fprintf(balancer->mesh_file, "ITEM: TIMESTEP\n%" PRId64 "\nITEM: NUMBER OF %s\n%" PRId64 "\n",
          balancer->simulation->model.step, name, count);
}

// Anticlockwise, first on the bottom face and then on the top.
static void print_corner(const md_balancer *balancer, int64_t node, int corners) {
  const md_box *box = &balancer->simulation->model.box;
  const md_bounds *of = &balancer->subdomains[node / corners];
  const int corner = (int)(node % corners), is_high[3] = {(corner + 1) & 2, corner & 2, corner & 4};
  double fractions[3], at[3];
  for (int axis = 0; axis < 3; axis++)
    fractions[axis] = is_high[axis] ? of->high[axis] : of->low[axis];
  md_box_from_fractions(box, fractions, at);
  fprintf(balancer->mesh_file, "%" PRId64 " 1 %g %g %g\n", node + 1, at[0], at[1],
          box->planar ? 0 : at[2]);
}

static void print_mesh(const md_balancer *balancer) {
  FILE *file = balancer->mesh_file;
  const md_box *box = &balancer->simulation->model.box;
  const int corners = box->planar ? 4 : 8;
  const int64_t nodes = (int64_t)corners * balancer->ranks;
  print_count(balancer, "NODES", nodes);
  fputs("ITEM: BOX BOUNDS\n", file);
  for (int axis = 0; axis < 3; axis++) fprintf(file, "%g %g\n", box->low[axis], box->high[axis]);
  fputs("ITEM: NODES\n", file);
  for (int64_t node = 0; node < nodes; node++) print_corner(balancer, node, corners);

  const char *shapes = box->planar ? "SQUARES" : "CUBES";
  print_count(balancer, shapes, balancer->ranks);
  fprintf(file, "ITEM: %s\n", shapes);
  for (int64_t rank = 0; rank < balancer->ranks; rank++) {
    fprintf(file, "%" PRId64 " 1", rank + 1);
    for (int k = 1; k <= corners; k++) fprintf(file, " %" PRId64, rank * corners + k);
    fputc('\n', file);
  }
}

yoke_status md_balancer_write_mesh(const md_balancer *balancer) {
  if (balancer->mesh_file) print_mesh(balancer);
  return md_flush_output(balancer->self);
}
