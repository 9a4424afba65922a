// The services of <yoke/md/potential_file.h>.
#include "instances/instances.h"
#include "script/list.h"
#include "script/state.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>
#include <zlib.h>

static const char BLANKS[] = " \t\f\v";
static const double KCAL_PER_MOL_PER_EV = 23.060549;

typedef struct reader {
  md_potential_file file; // first, so that the services find the rest
  const md_simulation *simulation;
  md_lines lines;
  char *first_line; // read early for its tag, and not yet handed on
} reader;

// words[0] names the command, and is not the reader's to free.
static void drop_words(md_words *words) {
  while (words->count > 1) free(words->words[--words->count]);
  words->next = 1;
}

// 1.5D-3 becomes 1.5E-3.
static void respell_exponent(char *word) {
  char *mark = word + strspn(word, "+-.0123456789");
  if (mark == word || (*mark != 'D' && *mark != 'd')) return;
  if (mark[1] && !mark[1 + strspn(mark + 1, "+-0123456789")]) *mark = 'E';
}

static yoke_status add_words(md_words *words, char *text) {
  text[strcspn(text, "#")] = '\0';
  char *rest = NULL;
  for (char *word = strtok_r(text, BLANKS, &rest); word; word = strtok_r(NULL, BLANKS, &rest)) {
    char **grown = md_list_grow(words->stage, words->words, words->count, sizeof *grown);
    if (!grown) return YOKE_FAILED;
    words->words = grown;
    respell_exponent(word);
    grown[words->count] = md_text_copy(words->stage, word);
    if (!grown[words->count]) return YOKE_FAILED;
    words->count++;
  }
  return YOKE_OK;
}

static yoke_status next_line(reader *in, char **text) {
  *text = in->first_line;
  in->first_line = NULL;
  if (!*text) YOKE_TRY(md_lines_next(&in->lines, text));
  uint32_t *digest = &in->simulation->script->checkpoints.journal.digest;
  if (*text) *digest = (uint32_t)crc32_z(*digest, (const Bytef *)*text, strlen(*text) + 1);
  if (!md_words_left(&in->file.words)) in->file.words.line = (int)in->lines.number;
  return YOKE_OK;
}

yoke_status md_file_skip_lines(md_potential_file *file, int count) {
  drop_words(&file->words);
  for (int k = 0; k < count; k++) {
    char *text = NULL;
    YOKE_TRY(next_line((reader *)file, &text));
    if (!text) return md_refuse(&file->words, "the file ends within its heading");
  }
  return YOKE_OK;
}

yoke_status md_file_next_words(md_potential_file *file, const char *what, int least) {
  md_words *words = &file->words;
  drop_words(words);
  char *text = NULL;
  do {
    YOKE_TRY(next_line((reader *)file, &text));
    if (text) YOKE_TRY(add_words(words, text));
  } while (text && (words->count == 1 || words->count <= least));
  if (text) return YOKE_OK;
  if (words->count > 1)
    return md_refuse(words, "the file ends after %d of the %d words that begin here; is it cut?",
                     words->count - 1, least);
  return what ? md_refuse(words, "the file ends before %s; is it cut?", what) : YOKE_OK;
}

yoke_status md_file_next_reals(md_potential_file *file, const char *what, int64_t count,
                               double *values) {
  drop_words(&file->words);
  for (int64_t k = 0; k < count; k++) {
    if (!md_words_left(&file->words)) YOKE_TRY(md_file_next_words(file, NULL, 1));
    if (!md_words_left(&file->words))
      return md_refuse(&file->words,
                       "the file ends after %" PRId64 " of the %" PRId64
                       " values of %s; is it cut?",
                       k, count, what);
    YOKE_TRY(md_words_real(&file->words, what, &values[k]));
  }
  return YOKE_OK;
}

static yoke_status read_units(reader *in) {
  static const char TAG[] = "UNITS:";
  YOKE_TRY(md_lines_next(&in->lines, &in->first_line));
  in->file.words.line = 1;
  if (!in->first_line) return md_refuse(&in->file.words, "the file is empty");
  const char *tag = strstr(in->first_line, TAG), *wanted = in->simulation->model.units->name;
  char found[32];
  if (!tag || sscanf(tag + strlen(TAG), "%31s", found) != 1 || !strcmp(found, wanted))
    return YOKE_OK;
  if (!strcmp(found, "metal") && !strcmp(wanted, "real"))
    in->file.energy_factor = KCAL_PER_MOL_PER_EV;
  else if (!strcmp(found, "real") && !strcmp(wanted, "metal"))
    in->file.energy_factor = 1 / KCAL_PER_MOL_PER_EV;
  else
    return md_refuse(&in->file.words, "the file is for 'units %s', but the script has 'units %s'",
                     found, wanted);
  return YOKE_OK;
}

static yoke_status read_opened(md_simulation *simulation, reader *in, md_file_reader *read,
                               void *context) {
  YOKE_TRY(read_units(in));
  if (in->file.energy_factor != 1)
    md_warn(simulation, "the energies of %s are converted to %s units", in->lines.path,
            simulation->model.units->name);
  return read(&in->file, context);
}

static bool find_in_library(const char *name, char path[PATH_MAX]) {
  const char *slash = strrchr(name, '/'), *folders = getenv("LAMMPS_POTENTIALS");
  while (folders && *folders) {
    const int length = (int)strcspn(folders, ":");
    const int used = snprintf(path, PATH_MAX, "%.*s/%s", length, folders, slash ? slash + 1 : name);
    if (length && used < PATH_MAX && access(path, F_OK) == 0) return true;
    folders += length + (folders[length] == ':');
  }
  return false;
}

// The first rank decides, since it alone reads. The path is empty if there is no such file.
static yoke_status find(const md_simulation *simulation, const char *name, char path[PATH_MAX]) {
  if (yoke_comm_rank(simulation->comm) == 0 && access(path, F_OK) != 0 &&
      !find_in_library(name, path))
    *path = '\0';
  return yoke_comm_broadcast(simulation->comm, 0, path, PATH_MAX);
}

yoke_status md_read_potential_file(md_instance *self, const md_words *command, const char *name,
                                   md_file_reader *read, void *context) {
  md_simulation *simulation = md_simulation_of(self);
  char path[PATH_MAX] = "";
  YOKE_TRY(md_script_path(simulation, command, name, path));
  // A rehearsal overlooks this refusal.
  if (md_rehearsal_awaits(simulation, path)) return md_refuse(command, "%s is yet to come", path);
  YOKE_TRY(find(simulation, name, path));
  if (!*path)
    return md_refuse(command, "there is no file '%s' here, nor in a folder of LAMMPS_POTENTIALS",
                     name);

  char **list = md_list_grow(self->stage, NULL, 0, sizeof *list);
  if (!list) return YOKE_FAILED;
  list[0] = command->words[0];
  reader in = {.simulation = simulation};
  in.file = (md_potential_file){
      self->services, {self->services, self->stage, path, .words = list, .count = 1, .next = 1}, 1};
  yoke_status status = md_lines_open(&in.lines, self->stage, path);
  if (status == YOKE_OK) status = read_opened(simulation, &in, read, context);
  md_lines_close(&in.lines);
  drop_words(&in.file.words);
  free(in.file.words.words);
  return status;
}

void md_set_mass(md_instance *self, int type, double mass) {
  md_simulation_of(self)->model.masses[type - 1] = mass;
}
