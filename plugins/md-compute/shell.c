#include "shell.h"

yoke_status take_type_range(md_instance *self, md_words *words, type_range *range) {
  int64_t first = 0, last = 0;
  YOKE_TRY(md_words_range(words, "an atom type", md_state_of(self)->types, &first, &last));
  *range = (type_range){(int32_t)first, (int32_t)last};
  return YOKE_OK;
}

yoke_status find_cutoff(md_instance *self, double *cutoff) {
  *cutoff = self->reach > 0 ? self->reach : md_state_of(self)->cutoff;
  if (*cutoff > 0) return YOKE_OK;
  return md_refuse(self->origin, "it looks as far as the pair style's cutoff, and there is none; "
                                 "'pair_style zero CUTOFF' sets one without forces");
}

yoke_status groups_with_ghosts(md_instance *self, uint32_t group, yoke_buffer **copy,
                               yoke_buffer **groups) {
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_read_atoms(self, &atoms));
  *groups = atoms->groups;
  if (group == GROUP_ALL) return YOKE_OK;
  if (!*copy) YOKE_TRY(md_make_buffer(self, "groups", YOKE_UINT32, 0, copy));
  *groups = *copy;
  YOKE_TRY(yoke_buffer_reset(*copy, atoms->count));
  YOKE_TRY(yoke_buffer_copy(*copy, 0, atoms->groups, 0, atoms->count));
  return md_fill_ghosts(self, *copy);
}

yoke_status examine_shells(md_instance *self, const char *kernel, yoke_buffer **rows) {
  const per_atom *compute = self->state;
  const md_atom_buffers *atoms = NULL;
  const md_list_arguments *lists = NULL;
  double cutoff = 0;
  YOKE_TRY(per_atom_begin(self, &atoms, rows));
  YOKE_TRY(md_read_lists(self, &lists));
  YOKE_TRY(find_cutoff(self, &cutoff));
  return YOKE_LAUNCH(compute->program, kernel, YOKE_GRID(atoms->count), LISTS(lists),
                     GROUP_OF(self, atoms), YOKE_VALUE(double, cutoff), YOKE_OUT(*rows));
}
