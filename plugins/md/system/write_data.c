#include "bonded/bonded.h"
#include "output/number_format.h"
#include "output/snapshot.h"
#include "output/text_file.h"
#include "system/frame.h"
#include "system/state.h"
#include "system/write_terms.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

typedef struct data_request {
  char path[PATH_MAX];
  bool coefficients, term_coefficients;
  int ij;
} data_request;

static void print_header(md_text_file *file, const md_model *model) {
  const md_box *box = &model->box;
  md_text_file_print_once(file,
                          "LAMMPS data file via write_data of yoke, timestep = %" PRId64
                          ", units = %s\n\n%" PRId64 " atoms\n%d atom types\n",
                          model->step, model->units->name, model->atom_count, model->types);
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    const md_term_set *terms = &model->topology.terms[kind];
    if (terms->types)
      md_text_file_print_once(file, "%" PRId64 " %ss\n%d %s types\n", terms->count,
                              md_term_name(kind), terms->types, md_term_name(kind));
  }
  md_text_file_print_once(file, "\n");
  for (int axis = 0; axis < 3; axis++)
    md_text_file_print_once(file, "%s %s %clo %chi\n", md_exactly(box->low[axis]).text,
                            md_exactly(box->high[axis]).text, "xyz"[axis], "xyz"[axis]);
  if (box->triclinic)
    md_text_file_print_once(file, "%s %s %s xy xz yz\n", md_exactly(box->xy).text,
                            md_exactly(box->xz).text, md_exactly(box->yz).text);
  md_text_file_print_once(file, "\nMasses\n\n");
  for (int type = 1; type <= model->types; type++)
    md_text_file_print_once(file, "%d %s\n", type, md_exactly(model->masses[type - 1]).text);
}

static void print_coefficients(md_text_file *file, const md_simulation *simulation, bool ij) {
  md_text_file_print_once(file, "\n%s Coeffs # %s\n\n", ij ? "PairIJ" : "Pair",
                          md_pair_style_name(simulation));
  const int types = simulation->model.types;
  for (int i = 1; i <= types; i++) {
    for (int j = i; j <= (ij ? types : i); j++) {
      char line[MD_PAIR_LINE_BYTES];
      md_pair_write_line(simulation, i, j, ij, line);
      md_text_file_print_once(file, "%s\n", line);
    }
  }
}

static void print_term_coefficients(md_text_file *file, const md_simulation *simulation, int kind) {
  const int types = simulation->model.topology.terms[kind].types;
  const char *name = md_term_name(kind);
  if (!types || !md_bonded_fits_data_files(simulation, kind)) return;
  md_text_file_print_once(file, "\n%c%s Coeffs # %s\n\n", toupper(*name), name + 1,
                          md_bonded_style_name(simulation, kind));
  for (int type = 1; type <= types; type++) {
    char line[MD_BONDED_LINE_BYTES];
    md_bonded_write_line(simulation, kind, type, line);
    md_text_file_print_once(file, "%s\n", line);
  }
}

static void print_atom(md_text_file *file, const md_topology *topology,
                       const md_atom_record *atom) {
  md_text_file_print(file, "%" PRId64, atom->id);
  if (topology->has_molecules) md_text_file_print(file, " %" PRId64, atom->molecule);
  md_text_file_print(file, " %d", atom->type);
  if (topology->has_charges) md_text_file_print(file, " %s", md_exactly(atom->charge).text);
  md_text_file_print(file, " %s %s %s %d %d %d\n", md_exactly(atom->position[0]).text,
                     md_exactly(atom->position[1]).text, md_exactly(atom->position[2]).text,
                     atom->image[0], atom->image[1], atom->image[2]);
}

static yoke_status print_atoms(md_text_file *file, const md_topology *topology,
                               const md_snapshot *snapshot) {
  if (snapshot->total == 0) return YOKE_OK;
  const md_atom_record *end = snapshot->atoms + snapshot->count;
  md_text_file_print_once(file, "\nAtoms # %s\n\n", topology->atom_style);
  for (const md_atom_record *atom = snapshot->atoms; atom < end; atom++)
    print_atom(file, topology, atom);
  YOKE_TRY(md_text_file_send(file));
  md_text_file_print_once(file, "\nVelocities\n\n");
  for (const md_atom_record *atom = snapshot->atoms; atom < end; atom++)
    md_text_file_print(file, "%" PRId64 " %s %s %s\n", atom->id, md_exactly(atom->velocity[0]).text,
                       md_exactly(atom->velocity[1]).text, md_exactly(atom->velocity[2]).text);
  return YOKE_OK;
}

// Wrapping an atom from just below a low face can round it onto the high one, from where read_data
// would move it.
static void leave_high_faces(md_snapshot *snapshot, const md_box *box) {
  const md_frame frame = md_frame_of(box);
  for (int64_t k = 0; k < snapshot->count && !box->triclinic; k++)
    md_frame_wrap(&frame, snapshot->atoms[k].position, snapshot->atoms[k].image);
}

static yoke_status write_file(md_simulation *simulation, const data_request *request,
                              const md_snapshot *snapshot) {
  md_text_file *file;
  YOKE_TRY(md_text_file_open(simulation->stage, request->path, false, &file));
  print_header(file, &simulation->model);
  if (request->coefficients) print_coefficients(file, simulation, request->ij);
  for (int kind = 0; kind < MD_TERM_KINDS && request->term_coefficients; kind++)
    print_term_coefficients(file, simulation, kind);
  yoke_status status = print_atoms(file, &simulation->model.topology, snapshot);
  if (status == YOKE_OK) status = md_print_terms(file, simulation);
  if (status == YOKE_OK) return md_text_file_close(file);
  md_text_file_abandon(file);
  return status;
}

// There are no fixes with data of their own and no type labels, so those keywords change nothing.
static yoke_status take_keyword(md_words *words, data_request *request) {
  enum { PAIR, NOCOEFF, TYPES };
  static const char *const keywords[] = {"pair", "nocoeff", "types", "nofix", "nolabelmap", NULL};
  static const char *const pairs[] = {"ii", "ij", NULL};
  static const char *const type_forms[] = {"numeric", NULL};
  int keyword, form;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  if (keyword == PAIR) return md_words_choice(words, "pair section", pairs, &request->ij);
  if (keyword == TYPES) return md_words_choice(words, "form of types", type_forms, &form);
  if (keyword == NOCOEFF) request->coefficients = request->term_coefficients = false;
  return YOKE_OK;
}

yoke_status md_command_write_data(md_simulation *simulation, md_words *words) {
  data_request request = {.coefficients = md_pair_fits_data_files(simulation),
                          .term_coefficients = true};
  const char *name;
  YOKE_TRY(md_words_text(words, "the file", &name));
  YOKE_TRY(md_script_numbered_path(simulation, words, name, request.path));
  while (md_words_left(words)) YOKE_TRY(take_keyword(words, &request));
  YOKE_TRY(md_system_require_masses(simulation, words));
  if (request.coefficients) YOKE_TRY(md_pair_settle(simulation, words));
  if (simulation->rehearsal) return YOKE_OK;

  YOKE_TRY(md_engine_wrap(simulation->engine, &simulation->model));
  md_snapshot snapshot = {0};
  yoke_status status = md_snapshot_take(simulation, &snapshot);
  if (status == YOKE_OK) {
    leave_high_faces(&snapshot, &simulation->model.box);
    status = write_file(simulation, &request, &snapshot);
  }
  md_snapshot_free(&snapshot);
  return status;
}
