// Every rank opens the file, and reads an even share of the atoms.
#include "molecules/molecules.h"
#include "molecules/terms.h"
#include "restart/restart.h"
#include "restart/rows.h"
#include "script/state.h"
#include "system/population.h"
#include "system/system.h"

#include <errno.h>
#include <glob.h>
#include <inttypes.h>
#include <math.h>

enum { BATCH = 65536, FIRST_TEXT_BYTES = 4096 };

typedef struct restart_file {
  md_simulation *simulation;
  const char *path;
  yoke_table *table;
  md_restart_head *head;
  int64_t atom_count;
  double (*batch)[3];
} restart_file;

static yoke_status damaged(const restart_file *file, const char *name) {
  return yoke_stage_fail(file->simulation->stage, YOKE_BAD_INPUT,
                         "%s is damaged: '%s' is not as write_restart leaves it", file->path, name);
}

static yoke_status count_rows(const restart_file *file, const char *name, int64_t *rows) {
  const yoke_column *column = NULL;
  YOKE_TRY(yoke_table_find(file->table, name, &column));
  *rows = column->rows;
  return YOKE_OK;
}

static yoke_status read_rows(const restart_file *file, const char *name, int width, md_span rows,
                             double *values) {
  const yoke_column *column = NULL;
  const int64_t count = rows.end - rows.first;
  YOKE_TRY(yoke_table_find(file->table, name, &column));
  if (column->row_shape[0] != width || column->row_shape[1]) return damaged(file, name);
  YOKE_TRY(yoke_table_read(file->table, column, rows.first, count, YOKE_DOUBLE, values));
  for (int64_t k = 0; k < count * (width ? width : 1); k++)
    if (!isfinite(values[k])) return damaged(file, name);
  return YOKE_OK;
}

static yoke_status read_numbers(const restart_file *file, const char *name, int64_t count,
                                double *values) {
  return read_rows(file, name, 0, (md_span){0, count}, values);
}

// For the caller to free(), or NULL.
static char *read_text(const restart_file *file, const char *name) {
  for (size_t size = FIRST_TEXT_BYTES;; size *= 8) {
    char *text = yoke_stage_allocate(file->simulation->stage, size, 1);
    if (text) yoke_table_peek(file->table, name, NULL, text, size);
    if (!text || strlen(text) + 1 < size) return text;
    free(text);
  }
}

static yoke_status read_texts(restart_file *file) {
  static const char *const NAMES[MD_RESTART_TEXTS] = {"groups", "pair", "fixes", "kept"};
  char *texts[MD_RESTART_TEXTS];
  size_t bytes = sizeof *file->head;
  bool whole = true;
  for (int k = 0; k < MD_RESTART_TEXTS; k++) {
    texts[k] = read_text(file, NAMES[k]);
    whole &= texts[k] != NULL;
    if (texts[k]) bytes += strlen(texts[k]) + 1;
  }
  file->head = whole ? yoke_stage_allocate(file->simulation->stage, 1, bytes) : NULL;
  char *end = file->head ? file->head->texts : NULL;
  for (int k = 0; k < MD_RESTART_TEXTS; k++) {
    if (end) end = stpcpy(end, texts[k]) + 1;
    free(texts[k]);
  }
  return file->head ? YOKE_OK : YOKE_FAILED;
}

static yoke_status read_box(const restart_file *file, md_box *box) {
  static const char letters[] = "pfsm";
  char faces[sizeof "pp pp pp"] = "";
  double dimension = 0, tilts[3] = {0};
  int64_t tilt_count = 0;
  YOKE_TRY(read_numbers(file, "box/dimension", 1, &dimension));
  YOKE_TRY(count_rows(file, "box/tilts", &tilt_count));
  if (tilt_count) YOKE_TRY(read_numbers(file, "box/tilts", 3, tilts));
  *box = (md_box){.xy = tilts[0], .xz = tilts[1], .yz = tilts[2], .triclinic = tilt_count > 0};
  if (dimension != 2 && dimension != 3) return damaged(file, "box/dimension");
  box->planar = dimension == 2;
  YOKE_TRY(read_numbers(file, "box/low", 3, box->low));
  YOKE_TRY(read_numbers(file, "box/high", 3, box->high));
  YOKE_TRY(read_numbers(file, "box/first_low", 3, box->first_low));
  YOKE_TRY(read_numbers(file, "box/first_high", 3, box->first_high));
  yoke_table_peek(file->table, "box/boundary", NULL, faces, sizeof faces);
  for (int k = 0; k < 6; k++) {
    const char *letter = strchr(letters, faces[k + k / 2]);
    if (!letter || !*letter || !(md_box_length(box, k / 2) > 0)) return damaged(file, "box");
    box->faces[k / 2][k % 2] = (md_face)(letter - letters);
  }
  return YOKE_OK;
}

static bool is_fraction(double factor) { return factor >= 0 && factor <= 1; }

static yoke_status read_topology(const restart_file *file, md_topology *topology) {
  char style[32];
  double types[MD_TERM_KINDS], per_atom[MD_TERM_KINDS], needs[2];
  *topology = (md_topology){.lj_factors = {1}, .coulomb_factors = {1}};
  yoke_table_peek(file->table, "atom_style", NULL, style, sizeof style);
  if (!md_topology_set_style(topology, style)) return damaged(file, "atom_style");
  YOKE_TRY(read_numbers(file, "special_bonds/lj", MD_LEVELS, topology->lj_factors + 1));
  YOKE_TRY(read_numbers(file, "special_bonds/coul", MD_LEVELS, topology->coulomb_factors + 1));
  for (int level = 1; level <= MD_LEVELS; level++)
    if (!is_fraction(topology->lj_factors[level]) || !is_fraction(topology->coulomb_factors[level]))
      return damaged(file, "special_bonds");
  YOKE_TRY(read_numbers(file, "special_bonds/angle_dihedral", 2, needs));
  topology->needs_angle = needs[0] != 0;
  topology->needs_dihedral = needs[1] != 0;
  YOKE_TRY(read_numbers(file, "term_types", MD_TERM_KINDS, types));
  YOKE_TRY(read_numbers(file, "terms_per_atom", MD_TERM_KINDS, per_atom));
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    md_term_set *terms = &topology->terms[kind];
    if (types[kind] < 0 || types[kind] > terms->allowed * MD_MAX_TERM_TYPES)
      return damaged(file, "term_types");
    if (per_atom[kind] < 0 || per_atom[kind] > terms->allowed * MD_MAX_PER_ATOM)
      return damaged(file, "terms_per_atom");
    terms->types = (int)types[kind];
    terms->per_atom = file->simulation->rehearsal ? 0 : (int)per_atom[kind];
    terms->count = per_atom[kind] > 0; // some, until they are read
  }
  return YOKE_OK;
}

static yoke_status read_head(restart_file *file) {
  YOKE_TRY(read_texts(file));
  md_restart_head *head = file->head;
  char units[32];
  yoke_table_peek(file->table, "units", NULL, units, sizeof units);
  head->units = md_units_named(units);
  if (!head->units) return damaged(file, "units");
  double step = 0;
  int64_t types = 0;
  YOKE_TRY(read_numbers(file, "step", 1, &step));
  if (step < 0 || step > (double)MD_LAST_STEP) return damaged(file, "step");
  head->step = (int64_t)step;
  YOKE_TRY(read_numbers(file, "time", 1, &head->time));
  YOKE_TRY(read_numbers(file, "timestep", 1, &head->timestep));
  YOKE_TRY(count_rows(file, "masses", &types));
  if (types < 1 || types > MD_MAX_TYPES) return damaged(file, "masses");
  head->types = (int)types;
  YOKE_TRY(read_numbers(file, "masses", types, head->masses));
  for (int k = 0; k < head->types; k++)
    if (head->masses[k] < 0) return damaged(file, "masses");
  int64_t positions = 0;
  YOKE_TRY(count_rows(file, "atoms/id", &file->atom_count));
  YOKE_TRY(count_rows(file, "atoms/position", &positions));
  if (positions > file->atom_count) return damaged(file, "atoms/id");
  YOKE_TRY(read_topology(file, &head->topology));
  return read_box(file, &head->box);
}

static yoke_status check_signature(const restart_file *file) {
  yoke_stage *stage = file->simulation->stage;
  char start[16] = "";
  FILE *stream = fopen(file->path, "rbe");
  if (!stream)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT, "cannot open %s: %s", file->path,
                           strerror(errno));
  start[fread(start, 1, sizeof start - 1, stream)] = '\0';
  fclose(stream);
  if (!strncmp(start, "\x89HDF", 4)) return YOKE_OK;
  if (!strcmp(start, "LammpS RestartT"))
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s is a binary restart file of LAMMPS, which yoke cannot read; convert "
                           "it with 'lmp -restart2data %s state.data', and use read_data",
                           file->path, file->path);
  return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                         "%s is no restart file; a data file needs read_data", file->path);
}

static yoke_status open_file(restart_file *file) {
  yoke_stage *stage = file->simulation->stage;
  char format[sizeof MD_RESTART_FORMAT + 1];
  double version = 0;
  YOKE_TRY(check_signature(file));
  YOKE_TRY(yoke_table_open(stage, file->path, &file->table));
  yoke_table_peek(file->table, "format", NULL, format, sizeof format);
  if (strcmp(format, MD_RESTART_FORMAT) != 0)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s is an HDF5 file, but not from write_restart",
                           file->path);
  YOKE_TRY(read_numbers(file, "format_version", 1, &version));
  if (version > MD_RESTART_VERSION)
    return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                           "%s has the format version %g, and this yoke reads %d; use a newer one",
                           file->path, version, MD_RESTART_VERSION);
  return read_head(file);
}

static yoke_status read_integers(const restart_file *file, const char *name, int width,
                                 md_span rows, double least, double most) {
  const double *values = *file->batch;
  YOKE_TRY(read_rows(file, name, width, rows, *file->batch));
  for (int64_t k = 0; k < (rows.end - rows.first) * (width ? width : 1); k++)
    if (values[k] < least || values[k] > most) return damaged(file, name);
  return YOKE_OK;
}

// Into the atoms from row `at` on.
static yoke_status read_batch(const restart_file *file, md_span rows, const md_host_atoms *atoms,
                              int64_t at) {
  const double *values = *file->batch;
  const int64_t count = rows.end - rows.first;
  YOKE_TRY(read_integers(file, "atoms/id", 0, rows, 1, (double)MD_MAX_ID));
  for (int64_t k = 0; k < count; k++) atoms->id[at + k] = (int64_t)values[k];
  YOKE_TRY(read_integers(file, "atoms/type", 0, rows, 1, file->simulation->model.types));
  for (int64_t k = 0; k < count; k++) atoms->type[at + k] = (int32_t)values[k];
  YOKE_TRY(read_integers(file, "atoms/groups", 0, rows, 0, UINT32_MAX));
  for (int64_t k = 0; k < count; k++) atoms->groups[at + k] = (uint32_t)values[k] | MD_GROUP_ALL;
  YOKE_TRY(read_integers(file, "atoms/image", 3, rows, INT32_MIN, INT32_MAX));
  for (int64_t k = 0; k < 3 * count; k++) atoms->image[at + k / 3][k % 3] = (int32_t)values[k];
  if (atoms->molecule) {
    YOKE_TRY(read_integers(file, "atoms/molecule", 0, rows, (double)-MD_MAX_ID, (double)MD_MAX_ID));
    for (int64_t k = 0; k < count; k++) atoms->molecule[at + k] = (int64_t)values[k];
  }
  if (atoms->charge) YOKE_TRY(read_rows(file, "atoms/charge", 0, rows, &atoms->charge[at]));
  YOKE_TRY(read_rows(file, "atoms/position", 3, rows, atoms->position[at]));
  return read_rows(file, "atoms/velocity", 3, rows, atoms->velocity[at]);
}

static yoke_status read_terms(const restart_file *file, md_span share, int kind) {
  const char *path = md_restart_term_path(kind);
  const double *values = *file->batch;
  md_term_rows terms;
  YOKE_TRY(md_terms_on_host(file->simulation, kind, YOKE_WRITE, &terms));
  const int width = terms.per_atom * terms.width;
  for (md_span rows = {share.first, 0}; width && rows.first < share.end; rows.first = rows.end) {
    rows.end = rows.first + BATCH / width < share.end ? rows.first + BATCH / width : share.end;
    YOKE_TRY(read_integers(file, path, width, rows, 0, (double)MD_MAX_ID));
    int64_t *words = terms.words + (rows.first - share.first) * width;
    for (int64_t k = 0; k < (rows.end - rows.first) * width; k++) words[k] = (int64_t)values[k];
  }
  MD_EACH_TERM (slot, &terms)
    if (*md_term_at(&terms, slot) > file->head->topology.terms[kind].types)
      return damaged(file, path);
  return YOKE_OK;
}

static yoke_status read_share(restart_file *file, md_span share, const md_host_atoms *atoms) {
  file->batch = yoke_stage_allocate(file->simulation->stage, BATCH, sizeof *file->batch);
  if (!file->batch) return YOKE_FAILED;
  for (int64_t first = share.first; first < share.end; first += BATCH) {
    const md_span rows = {first, first + BATCH < share.end ? first + BATCH : share.end};
    YOKE_TRY(read_batch(file, rows, atoms, first - share.first));
  }
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) YOKE_TRY(read_terms(file, share, kind));
  return YOKE_OK;
}

static yoke_status read_kept_rows(const restart_file *file, md_span share) {
  char path[MD_KEPT_PATH_BYTES];
  for (const char *line = md_restart_text_of(file->head, MD_KEPT_LINES); *line;) {
    const int length = (int)strcspn(line, "\n");
    snprintf(path, sizeof path, "%.*s", length, line);
    line += length + (line[length] == '\n');
    const yoke_column *column = NULL;
    yoke_buffer *rows = NULL;
    YOKE_TRY(yoke_table_find(file->table, path, &column));
    YOKE_TRY(md_restart_hold_rows(file->simulation, path, column->row_shape[0], &rows));
    double *values = yoke_buffer_host(rows, YOKE_WRITE);
    if (!values) return YOKE_FAILED;
    YOKE_TRY(read_rows(file, path, (int)column->row_shape[0], share, values));
  }
  return YOKE_OK;
}

// Gives a local failure to all ranks, with the command's place.
static yoke_status agree(md_simulation *simulation, const md_words *words, yoke_status status) {
  const yoke_status agreed = yoke_comm_agree(simulation->comm, status);
  if (agreed == YOKE_BAD_INPUT) return md_refuse(words, "%s", yoke_stage_error(words->stage));
  return agreed == YOKE_OK ? status : agreed;
}

static yoke_status restore(restart_file *file, const md_words *words) {
  md_simulation *simulation = file->simulation;
  YOKE_TRY(agree(simulation, words, open_file(file)));
  YOKE_TRY(md_population_admit(simulation, words, (double)file->atom_count));
  YOKE_TRY(md_restart_head_apply(simulation, words, file->head));
  if (simulation->rehearsal) return YOKE_OK;
  const md_span share = md_share_of(simulation->comm, file->atom_count);
  md_host_atoms atoms;
  YOKE_TRY(md_population_grow(simulation, share.end - share.first, &atoms));
  YOKE_TRY(agree(simulation, words, read_share(file, share, &atoms)));
  YOKE_TRY(agree(simulation, words, read_kept_rows(file, share)));
  md_log(simulation, "  %" PRId64 " atoms\n", file->atom_count);
  YOKE_TRY(md_topology_renew(simulation, words));
  return md_engine_wrap(simulation->engine, &simulation->model);
}

// A * stands for the latest step that has a file. Without any, the path stays as it is.
static void find_latest(char path[PATH_MAX]) {
  const size_t before = strcspn(path, "*"), after = strlen(path + before);
  glob_t found;
  if (!after || glob(path, 0, NULL, &found) != 0) return;
  long long latest = -1;
  for (size_t k = 0; k < found.gl_pathc; k++) {
    const char *number = found.gl_pathv[k] + before;
    char *end = NULL;
    const long long step = strtoll(number, &end, 10);
    if (!isdigit((unsigned char)*number) || strlen(end) + 1 != after || step <= latest) continue;
    latest = step;
    snprintf(path, PATH_MAX, "%s", found.gl_pathv[k]);
  }
  globfree(&found);
}

// What the file is going to hold lets `yoke check` compile the right kernels.
static yoke_status anticipate(md_simulation *simulation, const md_words *words, const char *path) {
  const md_restart_head *head = md_rehearsal_foreseen(simulation, path);
  simulation->script->in_doubt = true;
  return head ? md_restart_head_apply(simulation, words, head) : YOKE_OK;
}

yoke_status md_command_read_restart(md_simulation *simulation, md_words *words) {
  const double start = yoke_stage_seconds(simulation->stage);
  char name[PATH_MAX], path[PATH_MAX];
  YOKE_TRY(md_restart_take_name(words, name));
  if (md_words_left(words)) // atoms are always wrapped
    YOKE_TRY(md_words_choice(words, "keyword", MD_CHOICES("remap", "noremap"), &(int){0}));
  if (simulation->model.types) return md_refuse(words, "the box exists already; put 'clear' first");
  YOKE_TRY(md_script_path(simulation, words, name, path));
  if (md_rehearsal_awaits(simulation, path)) return anticipate(simulation, words, path);
  if (yoke_comm_rank(simulation->comm) == 0) find_latest(path);
  YOKE_TRY(yoke_comm_broadcast(simulation->comm, 0, path, sizeof path));

  md_log(simulation, "Reading restart file ...\n");
  restart_file file = {.simulation = simulation, .path = path};
  const yoke_status status = restore(&file, words);
  if (file.table) yoke_table_close(file.table);
  free(file.head);
  free(file.batch);
  if (status == YOKE_OK) md_log_duration(simulation, words, start);
  return status;
}
