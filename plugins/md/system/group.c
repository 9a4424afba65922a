#include "instances/instances.h"
#include "molecules/marks.h"
#include "molecules/molecules.h"
#include "output/output.h"
#include "script/list.h"
#include "system/arguments.h"
#include "system/order.h"
#include "system/population.h"
#include "system/state.h"

#include <inttypes.h>
#include <string.h>

uint32_t md_system_find_group(const md_system *system, const char *name) {
  for (int k = 0; k < MD_MAX_GROUPS; k++)
    if (system->group_names[k] && strcmp(system->group_names[k], name) == 0) return 1U << k;
  return 0;
}

const char *md_system_group_name(const md_system *system, uint32_t group) {
  return system->group_names[__builtin_ctz(group)];
}

yoke_status md_system_take_group(const md_system *system, md_words *words, uint32_t *group) {
  const char *name;
  YOKE_TRY(md_words_text(words, "the group", &name));
  *group = md_system_find_group(system, name);
  if (!*group && system->improvised) *group = MD_GROUP_ALL;
  return *group ? YOKE_OK
                : md_refuse(words, "there is no group '%s'; define it with 'group'", name);
}

yoke_status md_system_define_group(md_system *system, const md_words *words, const char *name,
                                   uint32_t *group) {
  *group = md_system_find_group(system, name);
  if (*group) return YOKE_OK;
  for (int k = 0; k < MD_MAX_GROUPS; k++) {
    if (system->group_names[k]) continue;
    *group = 1U << k;
    system->group_names[k] = strdup(name);
    return system->group_names[k]
               ? YOKE_OK
               : yoke_stage_fail(words->stage, YOKE_FAILED, "out of host memory");
  }
  return md_refuse(words, "there can be %d groups at most, 'all' among them; delete one first",
                   MD_MAX_GROUPS);
}

yoke_status md_system_name_group(md_simulation *simulation, uint32_t group, const char *name) {
  char **slot = &simulation->system->group_names[__builtin_ctz(group)];
  free(*slot);
  *slot = md_text_copy(simulation->stage, name);
  return *slot ? YOKE_OK : YOKE_FAILED;
}

typedef struct sequence {
  int64_t first, last, stride;
} sequence;

// A set of ids or types. Single values are sorted, since scripts list thousands of them.
typedef struct number_set {
  int64_t *singles;
  sequence *sequences;
  int single_count, sequence_count;
} number_set;

enum {
  REGION,
  TYPE,
  MOLECULE,
  ID,
  SUBTRACT,
  UNION,
  INTERSECT,
  VARIABLE,
  INCLUDE,
  EMPTY,
  STATIC,
  DYNAMIC,
  CLEAR,
  DELETE
};

// Which atoms join the group.
typedef struct group_rule {
  int style;
  const md_region *region;
  number_set numbers;
  uint32_t first_group, other_groups;
  md_atom_values values;
  bool *marks; // the atoms of the molecules that the group reaches into
} group_rule;

static bool set_has(const number_set *set, int64_t number) {
  for (int k = 0; k < set->sequence_count; k++) {
    const sequence *run = &set->sequences[k];
    if (number < run->first || number > run->last) continue;
    if (run->stride <= 1 || (number - run->first) % run->stride == 0) return true;
  }
  return bsearch(&number, set->singles, set->single_count, sizeof number, md_compare_integers);
}

static void add_range(number_set *set, int64_t first, int64_t last) {
  set->sequences[set->sequence_count++] = (sequence){first, last, 1};
}

static yoke_status take_comparison(md_words *words, number_set *set) {
  static const char *const operators[] = {"<", "<=", ">", ">=", "==", "!=", "<>", NULL};
  int index;
  int64_t value, last;
  YOKE_TRY(md_words_choice(words, "comparison", operators, &index));
  YOKE_TRY(md_words_integer(words, "the value", -MD_MAX_ID, MD_MAX_ID, &value));
  const char *symbol = operators[index];
  if (strcmp(symbol, "<>") == 0) {
    YOKE_TRY(md_words_integer(words, "the upper value", -MD_MAX_ID, MD_MAX_ID, &last));
    add_range(set, value, last);
    return YOKE_OK;
  }
  const bool unequal = symbol[0] == '!';
  if (unequal || symbol[0] == '<') add_range(set, INT64_MIN, value - 1);
  if (unequal || symbol[0] == '>') add_range(set, value + 1, INT64_MAX);
  if (!unequal && symbol[1] == '=') add_range(set, value, value);
  return YOKE_OK;
}

// A, A:B or A:B:STRIDE.
static yoke_status take_sequence(md_words *words, number_set *set) {
  const char *word;
  YOKE_TRY(md_words_text(words, "the value", &word));
  int64_t parts[3] = {0, 0, 1};
  int count = 0;
  char *end;
  for (const char *part = word;; part = end + 1) {
    parts[count++] = strtoll(part, &end, 10);
    if (end == part || parts[count - 1] < 1 || (*end && (*end != ':' || count == 3)))
      return md_refuse(words, "'%s' is not A, A:B or A:B:STRIDE with positive integers", word);
    if (!*end) break;
  }
  if (count == 1)
    set->singles[set->single_count++] = parts[0];
  else
    set->sequences[set->sequence_count++] = (sequence){parts[0], parts[1], parts[2]};
  return YOKE_OK;
}

static yoke_status take_numbers(md_words *words, number_set *set) {
  set->singles = yoke_stage_allocate(words->stage, words->count, sizeof *set->singles);
  set->sequences = yoke_stage_allocate(words->stage, words->count, sizeof *set->sequences);
  if (!set->singles || !set->sequences) return YOKE_FAILED;
  if (md_words_left(words) && strspn(md_words_peek(words), "<>=!"))
    return take_comparison(words, set);
  do YOKE_TRY(take_sequence(words, set));
  while (md_words_left(words));
  qsort(set->singles, set->single_count, sizeof *set->singles, md_compare_integers);
  return YOKE_OK;
}

static yoke_status take_groups(const md_system *system, md_words *words, group_rule *rule) {
  YOKE_TRY(md_system_take_group(system, words, &rule->first_group));
  for (bool needed = rule->style != UNION; needed || md_words_left(words); needed = false) {
    uint32_t group;
    YOKE_TRY(md_system_take_group(system, words, &group));
    rule->other_groups |= group;
  }
  return YOKE_OK;
}

static yoke_status take_rule(md_simulation *simulation, md_words *words, group_rule *rule) {
  const md_system *system = simulation->system;
  if (rule->style == MOLECULE || rule->style == INCLUDE)
    YOKE_TRY(md_require_molecules(simulation, words));
  if (rule->style == INCLUDE)
    return md_words_choice(words, "word", MD_CHOICES("molecule"), &(int){0});
  if (rule->style == VARIABLE) return md_take_atom_variable(simulation, words, &rule->values);
  if (rule->style == REGION) return md_system_take_region(system, words, &rule->region);
  if (rule->style <= ID) return take_numbers(words, &rule->numbers);
  return rule->style <= INTERSECT ? take_groups(system, words, rule) : YOKE_OK;
}

static bool joins(const group_rule *rule, const md_host_atoms *atoms, int64_t row) {
  const uint32_t groups = atoms->groups[row], named = rule->first_group | rule->other_groups;
  switch (rule->style) {
  case REGION: return md_region_contains(rule->region, atoms->position[row]);
  case TYPE: return set_has(&rule->numbers, atoms->type[row]);
  case MOLECULE: return set_has(&rule->numbers, atoms->molecule[row]);
  case INCLUDE: return rule->marks[row];
  case ID: return set_has(&rule->numbers, atoms->id[row]);
  case SUBTRACT: return groups & rule->first_group && !(groups & rule->other_groups);
  case UNION: return groups & named;
  case INTERSECT: return (groups & named) == named;
  case VARIABLE: return md_value_of_atom(&rule->values, row) != 0;
  default: return false;
  }
}

static yoke_status mark_molecules(md_simulation *simulation, const md_host_atoms *atoms,
                                  uint32_t group, group_rule *rule) {
  rule->marks = yoke_stage_allocate(simulation->stage, atoms->count, sizeof *rule->marks);
  if (!rule->marks) return YOKE_FAILED;
  for (int64_t row = 0; row < atoms->count; row++) rule->marks[row] = atoms->groups[row] & group;
  return md_mark_whole_molecules(simulation, rule->marks);
}

static yoke_status fill(md_simulation *simulation, md_words *words, const char *name,
                        group_rule *rule) {
  uint32_t group;
  YOKE_TRY(md_system_define_group(simulation->system, words, name, &group));
  if (rule->style == STATIC) md_instances_make_static(simulation, group);
  if (rule->style == DYNAMIC)
    return group == MD_GROUP_ALL ? md_refuse(words, "the group 'all' always holds every atom")
                                 : md_instances_make_dynamic(simulation, words, name);
  YOKE_TRY(take_rule(simulation, words, rule));
  if (simulation->rehearsal) return YOKE_OK;
  md_host_atoms atoms;
  YOKE_TRY(md_atoms_on_host(simulation->atoms, YOKE_READ_WRITE, &atoms));
  if (rule->style == INCLUDE) YOKE_TRY(mark_molecules(simulation, &atoms, group, rule));
  int64_t members = 0;
  for (int64_t row = 0; row < atoms.count; row++) {
    if (joins(rule, &atoms, row)) atoms.groups[row] |= group;
    members += (atoms.groups[row] & group) != 0;
  }
  YOKE_TRY(yoke_comm_reduce(simulation->comm, YOKE_SUM, YOKE_INT64, &members, 1));
  md_log(simulation, "%" PRId64 " atoms in group %s\n", members, name);
  return YOKE_OK;
}

static yoke_status clear(md_simulation *simulation, const md_words *words, const char *name,
                         bool forget) {
  const uint32_t group = md_system_find_group(simulation->system, name);
  if (!group) return md_refuse(words, "there is no group '%s'", name);
  if (group == MD_GROUP_ALL) return md_refuse(words, "the group 'all' always holds every atom");
  if (forget) {
    const char *dump = md_output_dump_of_group(simulation, group);
    if (dump) return md_refuse(words, "the dump '%s' uses '%s'; undump it first", dump, name);
    YOKE_TRY(md_instances_release_group(simulation, words, group));
    char **slot = &simulation->system->group_names[__builtin_ctz(group)];
    free(*slot);
    *slot = NULL;
  }
  if (simulation->rehearsal) return YOKE_OK;
  md_host_atoms atoms;
  YOKE_TRY(md_atoms_on_host(simulation->atoms, YOKE_READ_WRITE, &atoms));
  for (int64_t row = 0; row < atoms.count; row++) atoms.groups[row] &= ~group;
  return YOKE_OK;
}

yoke_status md_command_group(md_simulation *simulation, md_words *words) {
  static const char *const styles[] = {"region", "type",      "molecule", "id",      "subtract",
                                       "union",  "intersect", "variable", "include", "empty",
                                       "static", "dynamic",   "clear",    "delete",  NULL};
  const char *name;
  group_rule rule = {0};
  YOKE_TRY(md_system_require_box(simulation, words));
  YOKE_TRY(md_words_text(words, "the name", &name));
  if (!*name || strchr(name, '\n')) return md_refuse(words, "the name must be one word");
  YOKE_TRY(md_words_choice(words, "style", styles, &rule.style));
  if (rule.style >= CLEAR) return clear(simulation, words, name, rule.style == DELETE);
  const yoke_status status = fill(simulation, words, name, &rule);
  free(rule.values.each);
  free(rule.marks);
  free(rule.numbers.singles);
  free(rule.numbers.sequences);
  return status;
}
