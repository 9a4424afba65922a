// compute coord/atom: each atom's neighbours within a cutoff, counted for each range of types.
#include "shell.h"

typedef struct coord_atom {
  per_atom base;
  uint32_t partner_group;
  int count;
  type_range *ranges;
  yoke_buffer *device_ranges, *groups;
} coord_atom;

static yoke_status take_ranges(md_instance *self, md_words *words) {
  coord_atom *compute = self->state;
  compute->ranges = yoke_stage_allocate(self->stage, words->count, sizeof *compute->ranges);
  if (!compute->ranges) return YOKE_FAILED;
  while (md_words_left(words))
    YOKE_TRY(take_type_range(self, words, &compute->ranges[compute->count++]));
  if (!compute->count) compute->ranges[compute->count++] = (type_range){1, INT32_MAX};
  YOKE_TRY(md_make_buffer(self, "types", YOKE_BYTE, 0, &compute->device_ranges));
  return md_upload(self, compute->device_ranges, compute->ranges,
                   compute->count * sizeof *compute->ranges);
}

static yoke_status create(md_instance *self, md_words *words) {
  coord_atom *compute = self->state;
  YOKE_TRY(md_words_choice(words, "way of counting", MD_CHOICES("cutoff"), &(int){0}));
  YOKE_TRY(md_words_positive(words, "the cutoff", &self->reach));
  compute->partner_group = GROUP_ALL;
  if (md_words_accept(words, "group"))
    YOKE_TRY(md_take_group(self, words, &compute->partner_group));
  YOKE_TRY(take_ranges(self, words));
  return per_atom_create(self, compute->count, NULL);
}

static yoke_status prepare(md_instance *self) {
  coord_atom *compute = self->state;
  return md_build(self, "md-compute/counts.c", NULL, &compute->base.program);
}

static void destroy(md_instance *self) {
  const coord_atom *compute = self->state;
  free(compute->ranges);
}

static yoke_status count(md_instance *self, yoke_buffer **rows) {
  coord_atom *compute = self->state;
  const md_atom_buffers *atoms = NULL;
  const md_list_arguments *lists = NULL;
  yoke_buffer *groups = NULL;
  YOKE_TRY(per_atom_begin(self, &atoms, rows));
  YOKE_TRY(md_read_lists(self, &lists));
  YOKE_TRY(groups_with_ghosts(self, compute->partner_group, &compute->groups, &groups));
  return YOKE_LAUNCH(compute->base.program, "count_neighbours",
                     YOKE_SPEC(yoke_grid, .dimensions = 2, .size = {atoms->count, compute->count}),
                     LISTS(lists), YOKE_VALUE(uint32_t, self->group),
                     YOKE_VALUE(uint32_t, compute->partner_group), YOKE_IN(groups),
                     YOKE_VALUE(double, self->reach), YOKE_IN(compute->device_ranges),
                     YOKE_OUT(*rows));
}

const md_style compute_coord_atom = {COMPUTE_STYLE("coord/atom", coord_atom), .create = create,
                                     .prepare = prepare, .destroy = destroy, .per_atom = count};
