#include "faces.h"

const char *const FACE_NAMES[FACES + 1] = {"xlo", "xhi", "ylo", "yhi", "zlo", "zhi", NULL};

static yoke_status take_place(md_instance *self, md_words *words, faces *walls, int face) {
  const md_box *box = md_state_of(self)->box;
  const int axis = face / 2;
  parameter *place = &walls->places[face];
  if (place->form != NOT_GIVEN) return md_refuse(words, "%s is given twice", FACE_NAMES[face]);
  if (axis >= md_box_dimension(box))
    return md_refuse(words, "there is no %s in two dimensions", FACE_NAMES[face]);
  walls->order[walls->count++] = face;
  walls->at_edge[face] = md_words_accept(words, "EDGE");
  if (!walls->at_edge[face])
    return take_parameter(self, words, "the wall's position", ONE_NUMBER, place);
  *place = (parameter){.constant = face % 2 ? box->high[axis] : box->low[axis], .form = UNIFORM};
  return YOKE_OK;
}

yoke_status take_face(md_instance *self, md_words *words, faces *walls, int *face) {
  for (*face = FACES - 1; *face >= 0; --*face)
    if (md_words_accept(words, FACE_NAMES[*face])) return take_place(self, words, walls, *face);
  return YOKE_OK;
}

yoke_status settle_faces(md_instance *self, md_words *words, faces *walls) {
  if (!walls->count) return md_refuse(words, "a face such as xlo or zhi is missing");
  for (int k = 0; k < walls->count; k++) {
    const int face = walls->order[k], axis = face / 2;
    if (md_box_is_periodic(md_state_of(self)->box, axis) && !walls->may_be_periodic)
      return md_refuse(words, "the box is periodic across %s; change its boundary",
                       FACE_NAMES[face]);
    walls->scales[face] = length_unit(self, walls->in_box_units || walls->at_edge[face], axis);
  }
  return YOKE_OK;
}

yoke_status places_now(const faces *walls, wall_places *places) {
  *places = (wall_places){0};
  for (int k = 0; k < walls->count; k++) {
    const int face = walls->order[k];
    YOKE_TRY(parameter_now(&walls->places[face], &places->at[face]));
    places->at[face] *= walls->scales[face];
    places->present[face] = true;
  }
  return YOKE_OK;
}
