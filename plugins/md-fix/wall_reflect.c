// fix wall/reflect: mirrors the atoms that have crossed a wall.
#include "faces.h"

typedef struct mirrors {
  faces walls;
  yoke_program *program;
} mirrors;

static yoke_status create(md_instance *self, md_words *words) {
  faces *walls = &((mirrors *)self->state)->walls;
  while (md_words_left(words)) {
    int face = 0;
    YOKE_TRY(take_face(self, words, walls, &face));
    if (face >= 0) continue;
    YOKE_TRY(md_words_choice(words, "face or keyword", MD_CHOICES("units"), &(int){0}));
    YOKE_TRY(take_units(words, &walls->in_box_units));
  }
  return settle_faces(self, words, walls);
}

static yoke_status prepare(md_instance *self) {
  mirrors *fix = self->state;
  YOKE_TRY(prepare_parameters(fix->walls.places, FACES));
  return md_build(self, "md-fix/walls.c", NULL, &fix->program);
}

static yoke_status reflect(md_instance *self) {
  const mirrors *fix = self->state;
  wall_places places;
  const md_atom_buffers *atoms = NULL;
  YOKE_TRY(places_now(&fix->walls, &places));
  YOKE_TRY(md_change_atoms(self, &atoms));
  return YOKE_LAUNCH(fix->program, "reflect", YOKE_GRID(atoms->count),
                     MEMBERS(self->group, atoms->groups), YOKE_VALUE(wall_places, places),
                     YOKE_INOUT(atoms->position), YOKE_INOUT(atoms->velocity));
}

const md_style fix_wall_reflect = {FIX_STYLE("wall/reflect", mirrors), .create = create,
                                   .prepare = prepare, .at = {[MD_AFTER_MOVE] = reflect}};
