#include "checkpoint/journal.h"

#include "script/list.h"
#include "script/state.h"

const md_member md_scene_members[] = {MD_MEMBER(md_scene, step),
                                      MD_MEMBER(md_scene, timestep),
                                      MD_INNER_MEMBER(md_scene, box, md_box_members),
                                      {0}};

// What a command is about. Those from FIX on have an ID; nothing removes a SETTING.
typedef enum family { SETTING, THERMO, KSPACE, FIX, COMPUTE, REGION, DUMP, DYNAMIC_GROUP } family;
// A life reaches from a definition to its removal, or to the definition that replaces it.
typedef enum role { DEFINES, MODIFIES, REMOVES } role;

typedef struct md_entry {
  char *text, *id, *file, *directory;
  int line;
  family family;
  role role;
  md_scene scene;
  uint32_t digest;
} md_entry;

// The first to match holds. A new command belongs here if it sets something that lasts.
static const struct rule {
  const char *command, *third_word;
  family family;
  role role;
} RULES[] = {
    {"fix", NULL, FIX, DEFINES},
    {"fix_modify", NULL, FIX, MODIFIES},
    {"unfix", NULL, FIX, REMOVES},
    {"compute", NULL, COMPUTE, DEFINES},
    {"compute_modify", NULL, COMPUTE, MODIFIES},
    {"uncompute", NULL, COMPUTE, REMOVES},
    {"dump", NULL, DUMP, DEFINES},
    {"dump_modify", NULL, DUMP, MODIFIES},
    {"undump", NULL, DUMP, REMOVES},
    {"region", "delete", REGION, REMOVES},
    {"region", NULL, REGION, DEFINES},
    {"group", "dynamic", DYNAMIC_GROUP, DEFINES},
    {"group", "static", DYNAMIC_GROUP, REMOVES},
    {"group", "delete", DYNAMIC_GROUP, REMOVES},
    {"thermo_style", NULL, THERMO, DEFINES},
    {"thermo_modify", NULL, THERMO, MODIFIES},
    {"kspace_style", NULL, KSPACE, DEFINES},
    {"kspace_modify", NULL, KSPACE, MODIFIES},
};
static const char *const SETTINGS[] = {
    "pair_style",     "pair_coeff",  "pair_modify",    "bond_style",     "bond_coeff",
    "angle_style",    "angle_coeff", "dihedral_style", "dihedral_coeff", "improper_style",
    "improper_coeff", "lattice",     "molecule",       "min_style",      "min_modify",
    "processors",     "comm_modify", "comm_style",     "timer"};

static const struct rule *rule_for(const md_words *words) {
  static const struct rule setting = {.family = SETTING, .role = MODIFIES};
  const char *third = words->count > 2 ? words->words[2] : "";
  for (const struct rule *rule = RULES; rule < RULES + YOKE_COUNT(RULES); rule++)
    if (!strcmp(words->words[0], rule->command) &&
        (!rule->third_word || !strcmp(third, rule->third_word)))
      return rule;
  for (int k = 0; k < YOKE_COUNT(SETTINGS); k++)
    if (!strcmp(words->words[0], SETTINGS[k])) return &setting;
  return NULL;
}

static void free_entry(md_entry *entry) {
  free(entry->text);
  free(entry->id);
  free(entry->file);
  free(entry->directory);
}

static bool share_subject(const md_entry *a, const md_entry *b) {
  return a->family == b->family && !strcmp(a->id, b->id);
}

// The definition whose life the entry belongs to or ends, or -1.
static int find_definition(const md_journal *journal, int index) {
  const md_entry *entries = journal->entries;
  for (int k = index - 1; k >= 0; k--)
    if (entries[k].role != MODIFIES && share_subject(&entries[k], &entries[index]))
      return entries[k].role == DEFINES ? k : -1;
  return -1;
}

// Whether `user` may look the subject up. It errs towards yes, which only costs room.
static bool may_name(const md_entry *user, const md_entry *subject) {
  const family kind = subject->family;
  if (user->family == SETTING || (kind != FIX && kind != COMPUTE && kind != REGION)) return false;
  const char *text = user->text;
  for (const char *at = strstr(text + 1, subject->id); at && *at;
       at = strstr(at + 1, subject->id)) {
    const unsigned char before = at[-1], after = at[strlen(subject->id)];
    if (isalnum(before) || before == '.' || isalnum(after) || after == '.') continue;
    if (kind != FIX || before == '_' || after == '_') return true; // f_ID, or its compute ID_temp
  }
  return false;
}

static bool is_needed(const md_entry *entry, const md_entry *definition) {
  if (!share_subject(entry, definition)) return may_name(entry, definition);
  return entry->family == THERMO && strstr(entry->text, "temp"); // it changes a compute for good
}

// A region must be deleted before its name is used again, and there may be very many.
static bool may_end_life(const md_entry *entry) {
  return entry->role == REMOVES || (entry->role == DEFINES && entry->family != REGION);
}

// Drops the life that the entry `end` ends, unless another entry needs it.
static void drop_life(md_journal *journal, int end) {
  md_entry *entries = journal->entries;
  const int first = may_end_life(&entries[end]) ? find_definition(journal, end) : -1;
  if (first < 0) return;
  for (int k = first + 1; k < end; k++)
    if (is_needed(&entries[k], &entries[first])) return;
  // The removal stays if it now ends an earlier life, which this one has replaced.
  const bool drops_end = entries[end].role == REMOVES &&
                         (!may_end_life(&entries[first]) || find_definition(journal, first) < 0);
  md_entry definition = entries[first];
  int count = first;
  for (int k = first + 1; k < journal->count; k++)
    if (k < end + drops_end && share_subject(&entries[k], &definition))
      free_entry(&entries[k]);
    else
      entries[count++] = entries[k];
  free_entry(&definition);
  journal->count = count;
}

// The end of one life may free those that it needed.
static void prune(md_journal *journal) {
  enum { LOOKED_AT = 32 };
  const int at_first = journal->count;
  for (int back = 1; back <= LOOKED_AT && back <= journal->count; back++) {
    const int count = journal->count;
    drop_life(journal, count - back);
    if (journal->count < count)
      back = 0;
    else if (count == at_first)
      return;
  }
}

yoke_status md_journal_note(md_simulation *simulation, const md_words *words, const char *text) {
  const struct rule *rule = simulation->rehearsal || simulation->resuming ? NULL : rule_for(words);
  if (!rule) return YOKE_OK;
  yoke_stage *stage = simulation->stage;
  md_journal *journal = &simulation->script->checkpoints.journal;
  md_entry *entries = md_list_grow(stage, journal->entries, journal->count, sizeof *entries);
  if (!entries) return YOKE_FAILED;
  journal->entries = entries;
  md_entry *entry = &entries[journal->count++];
  *entry = (md_entry){.text = md_text_copy(stage, text),
                      .id = md_text_copy(stage, rule->family >= FIX ? words->words[1] : ""),
                      .file = md_text_copy(stage, words->file),
                      .directory = md_text_copy(stage, simulation->script->directory),
                      .line = words->line,
                      .family = rule->family,
                      .role = rule->role,
                      .digest = journal->digest,
                      .scene = md_scene_of(&simulation->model)};
  journal->digest = 0;
  if (!entry->text || !entry->id || !entry->file || !entry->directory) return YOKE_FAILED;
  const bool ends_nothing = rule->family == DYNAMIC_GROUP && rule->role == REMOVES &&
                            find_definition(journal, journal->count - 1) < 0;
  if (ends_nothing)
    free_entry(&entries[--journal->count]);
  else if (rule->role != MODIFIES)
    prune(journal);
  return YOKE_OK;
}

yoke_status md_journal_note_coefficients(md_simulation *simulation, const md_words *words,
                                         const char *command, bool repeats_type) {
  char *text = NULL;
  size_t bytes = 0;
  FILE *stream = open_memstream(&text, &bytes);
  if (!stream) return yoke_stage_fail(simulation->stage, YOKE_FAILED, "out of host memory");
  fprintf(stream, "%s %s", command, repeats_type ? words->words[1] : "");
  for (int k = 1; k < words->count; k++) fprintf(stream, " %s", words->words[k]);
  const md_words head = {.file = words->file,
                         .line = words->line,
                         .words = (char *[2]){(char *)command, ""},
                         .count = 1};
  const yoke_status status =
      fclose(stream) == 0 ? md_journal_note(simulation, &head, text)
                          : yoke_stage_fail(simulation->stage, YOKE_FAILED, "out of host memory");
  free(text);
  return status;
}

static yoke_status repeat(md_simulation *simulation, const md_entry *entry) {
  md_script *script = simulation->script;
  md_scene_enter(&simulation->model, &entry->scene);
  snprintf(script->directory, sizeof script->directory, "%s", entry->directory);
  YOKE_TRY(md_script_perform(
      simulation, (md_level){.file = entry->file, .line = entry->line, .text = entry->text}));
  if (script->checkpoints.journal.digest == entry->digest) return YOKE_OK;
  return yoke_stage_fail(
      simulation->stage, YOKE_BAD_INPUT,
      "%s:%d: the potential file has changed since the checkpoint; a restart needs the same input",
      entry->file, entry->line);
}

yoke_status md_journal_keep(md_simulation *simulation, yoke_checkpoint *checkpoint) {
  static const md_member MEMBERS[] = {MD_TEXT_MEMBER(md_entry, text),
                                      MD_TEXT_MEMBER(md_entry, id),
                                      MD_TEXT_MEMBER(md_entry, file),
                                      MD_TEXT_MEMBER(md_entry, directory),
                                      MD_MEMBER(md_entry, line),
                                      MD_MEMBER(md_entry, family),
                                      MD_MEMBER(md_entry, role),
                                      MD_MEMBER(md_entry, digest),
                                      MD_INNER_MEMBER(md_entry, scene, md_scene_members),
                                      {0}};
  md_journal *journal = &simulation->script->checkpoints.journal;
  YOKE_TRY(md_keep_list(simulation->stage, checkpoint, "journal", MEMBERS,
                        (void *)&journal->entries, sizeof(md_entry), &journal->count));
  if (!yoke_checkpoint_restores(checkpoint)) return YOKE_OK;
  const md_scene now = md_scene_of(&simulation->model);
  double masses[MD_MAX_TYPES];
  memcpy(masses, simulation->model.masses, sizeof masses);
  for (int k = 0; k < journal->count; k++) {
    YOKE_TRY(repeat(simulation, &journal->entries[k]));
    memcpy(simulation->model.masses, masses, sizeof masses); // a potential file may have set them
  }
  md_scene_enter(&simulation->model, &now);
  return YOKE_OK;
}

void md_journal_free(md_journal *journal) {
  for (int k = 0; k < journal->count; k++) free_entry(&journal->entries[k]);
  free(journal->entries);
  *journal = (md_journal){0};
}
