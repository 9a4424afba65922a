// Writes a dump's frames, in the layouts of LAMMPS.
#include "output/dump.h"

#include "checkpoint/files.h"
#include "checkpoint/members.h"
#include "script/script.h"
#include "system/system.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static yoke_status open_file(md_dump *dump, md_simulation *simulation, const char *path) {
  dump->has_frames = false;
  return md_text_file_open(simulation->stage, path, dump->append, &dump->file);
}

static yoke_status open_numbered_file(md_dump *dump, md_simulation *simulation,
                                      const md_words *words) {
  char path[PATH_MAX + 100];
  snprintf(path, sizeof path, "%.*s%0*" PRId64 "%s", (int)(dump->star - dump->path), dump->path,
           dump->pad, simulation->model.step, dump->star + 1);
  YOKE_TRY(md_script_check_output(simulation, words, path));
  return open_file(dump, simulation, path);
}

// Those of the fields, then those of the thresholds, then NULL.
static md_dump_column *column_at(md_dump *dump, int index) {
  if (index < dump->field_count) return &dump->fields[index].column;
  index -= dump->field_count;
  return index < dump->threshold_count ? &dump->thresholds[index].column : NULL;
}

static yoke_status prepare_references(md_dump *dump, md_simulation *simulation,
                                      const md_words *words) {
  md_dump_column *column = NULL;
  dump->extra_count = 0;
  for (int k = 0; (column = column_at(dump, k)); k++) {
    if (column->attribute) continue;
    md_value_facts facts;
    YOKE_TRY(md_reference_describe(simulation, words, &column->reference, MD_PER_ATOM, &facts));
    if (facts.every && !dump->every_variable[0] && dump->every % facts.every)
      return md_refuse(words,
                       "the interval of the dump '%s' must be a multiple of %" PRId64
                       ", which is that of %s",
                       dump->id, facts.every, column->name);
    column->extra = dump->extra_count++;
  }
  return YOKE_OK;
}

yoke_status md_dump_prepare(md_dump *dump, md_simulation *simulation, const md_words *words) {
  YOKE_TRY(md_dump_choose_formats(dump, words));
  YOKE_TRY(prepare_references(dump, simulation, words));
  if (abs(dump->sort_field) > dump->field_count)
    return md_refuse(words, "the dump to %s no longer has the column that it is sorted by",
                     dump->path);
  if (dump->region[0] && !md_system_find_region(simulation->system, dump->region))
    return md_refuse(words, "the dump to %s needs the region '%s', which has been deleted",
                     dump->path, dump->region);
  if (dump->append && !dump->star) YOKE_TRY(md_appended_files_note(simulation, dump->path));
  if (simulation->rehearsal || simulation->resuming) return YOKE_OK;
  if (dump->file || dump->star || open_file(dump, simulation, dump->path) == YOKE_OK)
    return YOKE_OK;
  return md_refuse(words, "%s", yoke_stage_error(simulation->stage));
}

yoke_status md_dump_close(md_dump *dump) {
  md_text_file *file = dump->file;
  dump->file = NULL;
  return file ? md_text_file_close(file) : YOKE_OK;
}

static bool passes(const md_threshold *threshold, double value) {
  switch (threshold->comparison) {
  case MD_LESS: return value < threshold->value;
  case MD_AT_MOST: return value <= threshold->value;
  case MD_GREATER: return value > threshold->value;
  case MD_AT_LEAST: return value >= threshold->value;
  case MD_EQUAL: return value == threshold->value;
  case MD_UNEQUAL: return value != threshold->value;
  case MD_EXCLUSIVE_OR: return (value != 0) != (threshold->value != 0);
  }
  return false;
}

static void select_atoms(const md_dump *dump, const md_simulation *simulation,
                         md_snapshot *snapshot) {
  const md_model *model = &simulation->model;
  const md_region *region =
      dump->region[0] ? md_system_find_region(simulation->system, dump->region) : NULL;
  int64_t kept = 0;
  for (int64_t k = 0; k < snapshot->count; k++) {
    md_atom_record atom = snapshot->atoms[k];
    bool wanted =
        (atom.groups & dump->group) && (!region || md_region_contains(region, atom.position));
    for (int t = 0; wanted && t < dump->threshold_count; t++)
      wanted = passes(&dump->thresholds[t],
                      md_column_value(&dump->thresholds[t].column, model, snapshot, &atom));
    if (dump->wrapped) md_box_wrap(&model->box, atom.position, atom.image);
    if (wanted) snapshot->atoms[kept++] = atom;
  }
  snapshot->count = kept;
}

static yoke_status sort_atoms(const md_dump *dump, md_simulation *simulation,
                              md_snapshot *snapshot) {
  if (!dump->sort_field) return md_snapshot_sort(simulation, snapshot, NULL);
  double *keys = yoke_stage_allocate(simulation->stage, snapshot->count, sizeof *keys);
  if (!keys) return YOKE_FAILED;
  const md_dump_column *column = &dump->fields[abs(dump->sort_field) - 1].column;
  for (int64_t k = 0; k < snapshot->count; k++)
    keys[k] = (dump->sort_field > 0 ? 1 : -1) *
              md_column_value(column, &simulation->model, snapshot, &snapshot->atoms[k]);
  const yoke_status status = md_snapshot_sort(simulation, snapshot, keys);
  free(keys);
  return status;
}

// A tilted box is given by its bounding box and its tilts.
static void print_box(md_text_file *file, const md_box *box) {
  static const char letters[] = {
      [MD_PERIODIC] = 'p', [MD_FIXED] = 'f', [MD_SHRINKS] = 's', [MD_SHRINKS_TO_MIN] = 'm'};
  const double tilts[3] = {box->xy, box->xz, box->yz};
  const double leans[3][2] = {{box->xy, box->xz}, {box->yz, 0}, {0, 0}};
  md_text_file_print_once(file, "ITEM: BOX BOUNDS%s", box->triclinic ? " xy xz yz" : "");
  for (int axis = 0; axis < 3; axis++)
    md_text_file_print_once(file, " %c%c", letters[box->faces[axis][0]],
                            letters[box->faces[axis][1]]);
  for (int axis = 0; axis < 3; axis++) {
    const double *lean = leans[axis];
    md_text_file_print_once(file, "\n%.16e %.16e",
                            box->low[axis] + (fmin(0, lean[0]) + fmin(0, lean[1])),
                            box->high[axis] + (fmax(0, lean[0]) + fmax(0, lean[1])));
    if (box->triclinic) md_text_file_print_once(file, " %.16e", tilts[axis]);
  }
}

static void print_header(const md_dump *dump, const md_model *model, int64_t atoms, double time) {
  md_text_file *file = dump->file;
  if (dump->style == MD_DUMP_XYZ) {
    md_text_file_print_once(file, "%" PRId64 "\n Atoms. Timestep: %" PRId64, atoms, model->step);
    if (dump->with_time) md_text_file_print_once(file, " Time: %.6f", time);
    md_text_file_print_once(file, "\n");
    return;
  }
  if (dump->with_units && !dump->has_frames)
    md_text_file_print_once(file, "ITEM: UNITS\n%s\n", model->units->name);
  if (dump->with_time) md_text_file_print_once(file, "ITEM: TIME\n%.16g\n", time);
  md_text_file_print_once(file, "ITEM: TIMESTEP\n%" PRId64 "\nITEM: NUMBER OF ATOMS\n%" PRId64 "\n",
                          model->step, atoms);
  print_box(file, &model->box);
  md_text_file_print_once(file, "\nITEM: ATOMS");
  for (const md_field *field = dump->fields; field < dump->fields + dump->field_count; field++)
    md_text_file_print_once(file, " %s", field->heading[0] ? field->heading : field->column.name);
  md_text_file_print_once(file, "\n");
}

static int format_field(const md_dump *dump, const md_field *field, const md_model *model,
                        const md_snapshot *snapshot, const md_atom_record *atom,
                        char text[MD_FORMATTED_BYTES]) {
  const md_dump_column *column = &field->column;
  if (column->kind == MD_TEXT)
    return md_number_format_text(&field->format, dump->elements[atom->type - 1], text);
  if (column->attribute &&
      column->attribute->kind == MD_ATTRIBUTE_ID) // which a double may not hold
    return md_number_format_integer(&field->format, atom->id, text);
  const double value = md_column_value(column, model, snapshot, atom);
  return column->kind == MD_REAL ? md_number_format_real(&field->format, value, text)
                                 : md_number_format_integer(&field->format, (int64_t)value, text);
}

static void print_atom(const md_dump *dump, const md_model *model, const md_snapshot *snapshot,
                       const md_atom_record *atom) {
  const bool has_own_spaces = dump->style != MD_DUMP_CUSTOM && dump->line_format[0];
  char line[MD_MAX_COLUMNS * MD_FORMATTED_BYTES], *end = line;
  for (int k = 0; k < dump->field_count; k++) {
    if (k > 0 && !has_own_spaces) *end++ = ' ';
    end += format_field(dump, &dump->fields[k], model, snapshot, atom, end);
  }
  *end++ = '\n';
  md_text_file_put(dump->file, line, end - line);
}

static yoke_status fetch_references(md_dump *dump, md_simulation *simulation, const md_words *words,
                                    md_snapshot *snapshot) {
  snapshot->width = dump->extra_count;
  snapshot->extras =
      yoke_stage_allocate(simulation->stage, snapshot->count * snapshot->width, sizeof(double));
  if (!snapshot->extras) return YOKE_FAILED;
  const md_dump_column *column = NULL;
  for (int k = 0; (column = column_at(dump, k)); k++)
    if (!column->attribute) YOKE_TRY(md_column_fetch(column, simulation, words, snapshot));
  return YOKE_OK;
}

static yoke_status write_snapshot(md_dump *dump, md_simulation *simulation, const md_words *words,
                                  md_snapshot *snapshot, double time) {
  const md_model *model = &simulation->model;
  YOKE_TRY(md_snapshot_copy(simulation, snapshot));
  YOKE_TRY(fetch_references(dump, simulation, words, snapshot));
  select_atoms(dump, simulation, snapshot);
  YOKE_TRY(sort_atoms(dump, simulation, snapshot));
  if (dump->style == MD_DUMP_DCD) return md_dcd_write_frame(dump, simulation, words, snapshot);
  if (dump->with_header) print_header(dump, model, snapshot->total, time);
  for (int64_t k = 0; k < snapshot->count; k++)
    print_atom(dump, model, snapshot, &snapshot->atoms[k]);
  dump->has_frames = true;
  return md_text_file_send(dump->file);
}

yoke_status md_dump_write_frame(md_dump *dump, md_simulation *simulation, const md_words *words,
                                double time) {
  double skip = 0;
  if (dump->skip_variable[0])
    YOKE_TRY(md_variable_value(simulation, words, dump->skip_variable + strlen("v_"), &skip));
  if (skip != 0) return YOKE_OK;
  if (dump->star) YOKE_TRY(open_numbered_file(dump, simulation, words));
  md_snapshot snapshot;
  const yoke_status status = write_snapshot(dump, simulation, words, &snapshot, time);
  md_snapshot_free(&snapshot);
  YOKE_TRY(status);
  if (dump->star) return md_dump_close(dump);
  return dump->flush ? md_text_file_flush(dump->file) : YOKE_OK;
}

yoke_status md_dump_keep(md_dump *dump, md_simulation *simulation, yoke_checkpoint *checkpoint) {
  static const md_member MEMBERS[] = {MD_MEMBER(md_dump, next_step),  MD_MEMBER(md_dump, last_step),
                                      MD_MEMBER(md_dump, has_frames), MD_MEMBER(md_dump, frames),
                                      MD_MEMBER(md_dump, atoms),      {0}};
  YOKE_TRY(md_keep_struct(simulation->stage, checkpoint, "state", MEMBERS, dump));
  if (dump->star) return YOKE_OK;
  if (!simulation->resuming) YOKE_TRY(md_text_file_seal(dump->file));
  YOKE_TRY(md_keep_file(simulation, checkpoint, "end", dump->path));
  return dump->file ? YOKE_OK : md_text_file_open(simulation->stage, dump->path, true, &dump->file);
}
