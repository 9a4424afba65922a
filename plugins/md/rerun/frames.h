// Reads the frames of text dumps into the system. Every rank sees every line, and keeps what
// concerns its own atoms, so all calls but `close` are collective.
#ifndef MD_RERUN_FRAMES_H
#define MD_RERUN_FRAMES_H

#include "script/script.h"

// Each is followed by the same for y and z.
enum {
  MD_FIELD_X = 0,
  MD_FIELD_VX = 3,
  MD_FIELD_IX = 6,
  MD_FIELD_FX = 9,
  MD_FIELD_ID = 12,
  MD_FIELDS
};
extern const char *const md_field_names[];

// With the meanings of LAMMPS' read_dump.
typedef struct md_frame_request {
  bool wanted[MD_FIELDS];
  const char *labels[MD_FIELDS]; // of their columns; NULL for the usual one
  bool scaled, wrapped;          // of coordinates with a label
  bool takes_box, replaces, trims;
} md_frame_request;

typedef struct md_frames {
  md_simulation *simulation;
  md_frame_request request;
  char path[PATH_MAX];
  md_lines lines;

  // Of the frame in hand, whose atoms are yet to be read.
  int64_t step; // -1 at the end of the file
  int64_t count;
  md_box box;
  int columns, column_of[MD_FIELDS];
  bool scaled, wrapped;

  md_words words; // of the latest line
} md_frames;

// Closes any earlier file, and reads as far as the first frame's atoms.
yoke_status md_frames_open(md_frames *frames, const md_words *words, const char *path);
void md_frames_close(md_frames *frames);

// Each goes on as far as the next frame's atoms. Atoms that the system lacks are passed over.
yoke_status md_frames_skip(md_frames *frames);
yoke_status md_frames_apply(md_frames *frames);

#endif
