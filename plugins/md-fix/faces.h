// Where the flat walls of a fix are.
#ifndef MD_FIX_FACES_H
#define MD_FIX_FACES_H

#include "parameters.h"

extern const char *const FACE_NAMES[FACES + 1];

typedef struct faces {
  parameter places[FACES];
  bool at_edge[FACES];
  double scales[FACES];
  int order[FACES], count; // as the command names them
  bool in_box_units, may_be_periodic;
} faces;

// If the next word names a face, takes it and its position. `*face` is -1 otherwise.
yoke_status take_face(md_instance *self, md_words *words, faces *walls, int *face);
// After the command's last word.
yoke_status settle_faces(md_instance *self, md_words *words, faces *walls);
yoke_status places_now(const faces *walls, wall_places *places);

#endif
