#include "shape.h"

const char *component_name(int component) {
  static const char *const names[] = {"x", "y", "z", "xy", "xz", "yz"};
  return names[component];
}

upper_matrix shape_of(const md_box *box) {
  return (upper_matrix){{md_box_length(box, 0), md_box_length(box, 1), md_box_length(box, 2),
                         box->xy, box->xz, box->yz}};
}

void set_tilts(md_box *box, const upper_matrix *shape) {
  box->xy = shape->at[XY];
  box->xz = shape->at[XZ];
  box->yz = shape->at[YZ];
}

box_frame frame_of(const md_box *box) {
  const upper_matrix shape = shape_of(box);
  const double *h = shape.at;
  return (box_frame){
      {box->low[0], box->low[1], box->low[2]},
      {{1 / h[XX], 1 / h[YY], 1 / h[ZZ], -h[XY] / (h[XX] * h[YY]),
        (h[XY] * h[YZ] - h[YY] * h[XZ]) / (h[XX] * h[YY] * h[ZZ]), -h[YZ] / (h[YY] * h[ZZ])}}};
}

void stretch_box(md_box *box, int axis, double factor, double about) {
  box->low[axis] = (box->low[axis] - about) * factor + about;
  box->high[axis] = (box->high[axis] - about) * factor + about;
}

yoke_status require_component(const md_box *box, const md_words *words, int component) {
  if (box->planar && column_of(component) == ZZ)
    return md_refuse(words, "a box in two dimensions has no %s", component_name(component));
  if (component >= XY && !box->triclinic)
    return md_refuse(words, "%s needs a triclinic box; use 'change_box all triclinic'",
                     component_name(component));
  return YOKE_OK;
}

yoke_status require_sole_driver(md_instance *self) {
  const bool *driven = self->state;
  const md_instance *other = NULL;
  for (int index = 0; (other = md_fix_at(self, index)); index++) {
    if (other == self || other->style->sources != md_ensemble_kernels) continue;
    for (int k = 0; k < COMPONENTS && other->style->changes_box; k++)
      if (driven[k] && ((const bool *)other->state)[k])
        return md_refuse(self->origin, "fix %s also changes the box's %s; only one fix may",
                         other->id, component_name(k));
  }
  return YOKE_OK;
}

static int32_t turn_back(const md_box *box, int axis, double tilt, double limit) {
  const double most = limit * md_box_length(box, axis);
  return md_box_is_periodic(box, axis) ? (tilt < -most) - (tilt > most) : 0;
}

bool find_flip(const md_box *box, double limit, box_flip *flip) {
  flip->yz = turn_back(box, 1, box->yz, limit);
  flip->xz = turn_back(box, 0, box->xz + flip->yz * box->xy, limit);
  flip->xy = turn_back(box, 0, box->xy, limit);
  return flip->xy || flip->xz || flip->yz;
}

yoke_status flip_box(md_instance *self, yoke_program *program, box_flip flip) {
  md_box box = *md_state_of(self)->box;
  box.yz += flip.yz * md_box_length(&box, 1);
  box.xz += flip.yz * box.xy + flip.xz * md_box_length(&box, 0);
  box.xy += flip.xy * md_box_length(&box, 0);
  YOKE_TRY(md_change_box(self, &box, 0));
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(md_change_atoms(self, &atoms));
  md_demand_rebuild(self);
  return YOKE_LAUNCH(program, "flip_images", YOKE_GRID(atoms->count), YOKE_VALUE(box_flip, flip),
                     YOKE_INOUT(atoms->image));
}
