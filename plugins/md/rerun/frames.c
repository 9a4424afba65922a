#include "rerun/frames.h"

#include "system/frame.h"
#include "system/order.h"
#include "system/population.h"

#include <math.h>
#include <stdio.h>

enum { MAX_COLUMNS = MD_MAX_LINE_BYTES / 2 };

const char *const md_field_names[] = {"x",  "y",  "z",  "vx", "vy", "vz", "ix",
                                      "iy", "iz", "fx", "fy", "fz", "id", NULL};

// Afterwards there are no words only at the end of the file.
static yoke_status next_line(md_frames *frames) {
  md_words *words = &frames->words;
  words->count = words->next = 1;
  for (char *text = NULL, *rest = NULL; !md_words_left(words);) {
    YOKE_TRY(md_lines_next(&frames->lines, &text));
    words->line = (int)(frames->lines.number < INT32_MAX ? frames->lines.number : INT32_MAX);
    if (!text) break;
    for (char *word = strtok_r(text, " \t", &rest); word; word = strtok_r(NULL, " \t", &rest))
      words->words[words->count++] = word;
  }
  return YOKE_OK;
}

static yoke_status line_of_frame(md_frames *frames) {
  YOKE_TRY(next_line(frames));
  if (md_words_left(&frames->words)) return YOKE_OK;
  return md_refuse(&frames->words, "the file ends within a frame; is it cut short?");
}

static yoke_status expect_item(md_frames *frames, const char *name) {
  md_words *words = &frames->words;
  if (md_words_accept(words, "ITEM:") && md_words_accept(words, name)) return YOKE_OK;
  return md_refuse(words, "expected 'ITEM: %s', as text dumps of the styles atom and custom have",
                   name);
}

static yoke_status read_count(md_frames *frames, const char *item, int64_t *count) {
  YOKE_TRY(expect_item(frames, item));
  YOKE_TRY(line_of_frame(frames));
  YOKE_TRY(md_words_integer(&frames->words, item, 0, MD_MAX_ID, count));
  return line_of_frame(frames);
}

// A dump gives the block around a triclinic box.
static yoke_status read_box(md_frames *frames) {
  md_words *words = &frames->words;
  md_box *box = &frames->box;
  YOKE_TRY(expect_item(frames, "BOX"));
  md_words_accept(words, "BOUNDS");
  if (md_words_accept(words, "abc"))
    return md_refuse(words, "general triclinic boxes are not supported");
  *box = frames->simulation->model.box;
  box->triclinic = md_words_accept(words, "xy");
  double *const tilts[] = {&box->xy, &box->xz, &box->yz};
  for (int axis = 0; axis < 3; axis++) {
    YOKE_TRY(line_of_frame(frames));
    YOKE_TRY(md_words_real(words, "the lower bound", &box->low[axis]));
    YOKE_TRY(md_words_real(words, "the upper bound", &box->high[axis]));
    *tilts[axis] = 0;
    if (box->triclinic) YOKE_TRY(md_words_real(words, "the tilt", tilts[axis]));
  }
  box->low[0] -= fmin(box->xy, 0) + fmin(box->xz, 0);
  box->high[0] -= fmax(box->xy, 0) + fmax(box->xz, 0);
  box->low[1] -= fmin(box->yz, 0);
  box->high[1] -= fmax(box->yz, 0);
  for (int axis = 0; axis < 3; axis++)
    if (!(md_box_length(box, axis) > 0 && isfinite(md_box_length(box, axis))))
      return md_refuse(words, "the box has no length along %c", 'x' + axis);
  if (frames->request.takes_box && box->triclinic != frames->simulation->model.box.triclinic)
    return md_refuse(words,
                     "only one of this box and the simulation's is triclinic; use change_box");
  return line_of_frame(frames);
}

static int find_column(const md_words *header, const char *name, const char *suffix) {
  const size_t length = strlen(name);
  for (int k = header->next; k < header->count; k++)
    if (!strncmp(header->words[k], name, length) && !strcmp(header->words[k] + length, suffix))
      return k - header->next;
  return -1;
}

static yoke_status find_field(md_frames *frames, int field) {
  static const char *const forms[] = {"", "u", "s", "su"};
  const md_frame_request *request = &frames->request;
  const char *label = request->labels[field], *name = label ? label : md_field_names[field];
  const int choices = field < MD_FIELD_VX && !label ? YOKE_COUNT(forms) : 1;
  int *column = &frames->column_of[field], form = 0;
  while (form < choices && (*column = find_column(&frames->words, name, forms[form])) < 0) form++;
  if (*column < 0) return md_refuse(&frames->words, "there is no column '%s'", name);
  if (field >= MD_FIELD_VX) return YOKE_OK;
  const bool scaled = label ? request->scaled : strchr(forms[form], 's') != NULL;
  const bool wrapped = label ? request->wrapped : strchr(forms[form], 'u') == NULL;
  for (int earlier = MD_FIELD_X; earlier < field; earlier++)
    if (request->wanted[earlier] && (scaled != frames->scaled || wrapped != frames->wrapped))
      return md_refuse(&frames->words, "the coordinates are not all scaled and wrapped alike");
  frames->scaled = scaled;
  frames->wrapped = wrapped;
  return YOKE_OK;
}

static bool is_remark(const md_words *words) {
  return words->count == 3 &&
         (!strcmp(words->words[2], "UNITS") || !strcmp(words->words[2], "TIME"));
}

static yoke_status read_head(md_frames *frames) {
  frames->step = -1;
  YOKE_TRY(next_line(frames));
  if (!md_words_left(&frames->words)) return YOKE_OK;
  while (is_remark(&frames->words))
    for (int k = 0; k < 2; k++) YOKE_TRY(line_of_frame(frames));
  YOKE_TRY(read_count(frames, "TIMESTEP", &frames->step));
  YOKE_TRY(read_count(frames, "NUMBER", &frames->count));
  YOKE_TRY(read_box(frames));
  YOKE_TRY(expect_item(frames, "ATOMS"));
  frames->columns = frames->words.count - frames->words.next;
  frames->scaled = false;
  frames->wrapped = true;
  for (int field = 0; field < MD_FIELDS; field++)
    if (frames->request.wanted[field]) YOKE_TRY(find_field(frames, field));
  return YOKE_OK;
}

void md_frames_close(md_frames *frames) {
  md_lines_close(&frames->lines);
  free(frames->words.words);
  frames->words.words = NULL;
}

yoke_status md_frames_open(md_frames *frames, const md_words *words, const char *path) {
  md_frames_close(frames);
  snprintf(frames->path, sizeof frames->path, "%s", path);
  frames->words = *words;
  frames->words.file = frames->path;
  frames->words.words = yoke_stage_allocate(words->stage, 1 + MAX_COLUMNS, sizeof(char *));
  if (!frames->words.words) return YOKE_FAILED;
  frames->words.words[0] = words->words[0];
  const yoke_status status = md_lines_open(&frames->lines, words->stage, frames->path);
  if (status == YOKE_BAD_INPUT) return md_refuse(words, "%s", yoke_stage_error(words->stage));
  return status == YOKE_OK ? read_head(frames) : status;
}

static yoke_status next_atom(md_frames *frames) {
  YOKE_TRY(line_of_frame(frames));
  if (frames->words.count - 1 == frames->columns) return YOKE_OK;
  return md_refuse(&frames->words, "found %d values, but the frame has %d columns",
                   frames->words.count - 1, frames->columns);
}

yoke_status md_frames_skip(md_frames *frames) {
  for (int64_t k = 0; k < frames->count; k++) YOKE_TRY(next_atom(frames));
  return read_head(frames);
}

static yoke_status take_values(md_frames *frames, double values[MD_FIELDS]) {
  md_words *words = &frames->words;
  YOKE_TRY(next_atom(frames));
  for (int field = 0; field < MD_FIELDS; field++) {
    if (!frames->request.wanted[field]) continue;
    words->next = 1 + frames->column_of[field];
    YOKE_TRY(md_words_real(words, md_field_names[field], &values[field]));
    const bool is_image = field >= MD_FIELD_IX && field < MD_FIELD_FX;
    if (fabs(values[field]) > (is_image ? INT32_MAX / 2 : field == MD_FIELD_ID ? 0x1p53 : INFINITY))
      return md_refuse(words, "%s is too large", md_field_names[field]);
  }
  return YOKE_OK;
}

static void replace(const md_frames *frames, const md_frame *cell, const md_host_atoms *atoms,
                    int64_t row, const double values[MD_FIELDS]) {
  const bool *wanted = frames->request.wanted;
  double position[3] = {values[0], values[1], values[2]};
  if (frames->scaled) md_frame_position(cell, values, position);
  for (int axis = 0; axis < 3; axis++) {
    if (wanted[MD_FIELD_X + axis]) atoms->position[row][axis] = position[axis];
    if (wanted[MD_FIELD_VX + axis]) atoms->velocity[row][axis] = values[MD_FIELD_VX + axis];
    if (wanted[MD_FIELD_IX + axis]) atoms->image[row][axis] = (int32_t)values[MD_FIELD_IX + axis];
    if (!frames->wrapped) atoms->image[row][axis] = 0;
  }
}

// `index` has room for each atom's id and row.
static yoke_status read_atoms(md_frames *frames, md_turn *index, bool *absent) {
  const md_frame cell = md_frame_of(&frames->box);
  md_host_atoms atoms;
  YOKE_TRY(md_atoms_on_host(frames->simulation->atoms, YOKE_READ_WRITE, &atoms));
  for (int64_t row = 0; row < atoms.count; row++) {
    index[row] = (md_turn){atoms.id[row], row};
    absent[row] = true;
  }
  qsort(index, atoms.count, sizeof *index, md_compare_integers);
  for (int64_t k = 0; k < frames->count; k++) {
    double values[MD_FIELDS] = {0};
    YOKE_TRY(take_values(frames, values));
    const int64_t id = (int64_t)values[MD_FIELD_ID];
    const md_turn *own = bsearch(&id, index, atoms.count, sizeof *index, md_compare_integers);
    if (!own) continue;
    absent[own->row] = false;
    if (frames->request.replaces) replace(frames, &cell, &atoms, own->row, values);
  }
  return frames->request.trims ? md_population_remove(frames->simulation, absent) : YOKE_OK;
}

yoke_status md_frames_apply(md_frames *frames) {
  md_simulation *simulation = frames->simulation;
  md_turn *index = yoke_stage_allocate(simulation->stage, simulation->atoms->count, sizeof *index);
  bool *absent = yoke_stage_allocate(simulation->stage, simulation->atoms->count, sizeof *absent);
  const yoke_status status = index && absent ? read_atoms(frames, index, absent) : YOKE_FAILED;
  free(index);
  free(absent);
  YOKE_TRY(status);
  if (frames->request.takes_box) {
    simulation->model.box = frames->box;
    md_box_establish(&simulation->model.box);
  }
  YOKE_TRY(md_population_settle(simulation));
  return read_head(frames);
}
