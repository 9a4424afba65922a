#include "script/formulas.h"

#include "script/state.h"
#include "system/system.h"

#include <math.h>

// One use of a name in a formula.
typedef struct call {
  md_simulation *simulation;
  const md_words *words;
  const yoke_symbol *symbol;
  const double *arguments;
  bool refused; // the message is ours, and has its place already
} call;

typedef struct function {
  yoke_name name;
  yoke_status (*evaluate)(const call *use, double datum, double *value);
  double datum;
} function;

static yoke_status constant(const call *use, double datum, double *value) {
  (void)use;
  *value = datum;
  return YOKE_OK;
}

static yoke_status variable(const call *use, double datum, double *value) {
  (void)datum;
  return md_variable_value(use->simulation, use->words, use->symbol->text + strlen("v_"), value);
}

enum { RAMP, VDISPLACE, SWIGGLE, CWIGGLE };

// Functions of how far the latest run has come.
static yoke_status progress(const call *use, double kind, double *value) {
  const md_model *model = &use->simulation->model;
  const md_run *run = &use->simulation->script->run;
  const double *x = use->arguments, steps = (double)(model->step - run->start);
  const double time = steps * model->timestep;
  if (kind == RAMP) {
    *value = x[0] + (x[1] - x[0]) * (run->stop > run->start ? steps / (run->stop - run->start) : 0);
  } else if (kind == VDISPLACE) {
    *value = x[0] + x[1] * time;
  } else {
    if (x[2] == 0) return md_refuse(use->words, "the period of %s is 0", use->symbol->text);
    const double phase = 2 * M_PI / x[2] * time;
    *value = x[0] + x[1] * (kind == SWIGGLE ? sin(phase) : 1 - cos(phase));
  }
  return YOKE_OK;
}

enum { STAGGER, LOGFREQ, STRIDE };

// Functions that give the next step of a series, for `thermo` and dumps.
static yoke_status series(const call *use, double kind, double *value) {
  const double step = (double)use->simulation->model.step;
  const double a = trunc(use->arguments[0]), b = trunc(use->arguments[1]);
  const double c = kind == STAGGER ? 0 : trunc(use->arguments[2]);
  if (kind == STAGGER) {
    if (!(a > b && b > 0)) return md_refuse(use->words, "stagger(x,y) needs x > y > 0");
    const double base = step - fmod(step, a);
    *value = base + (step - base < b ? b : a);
  } else if (kind == LOGFREQ) {
    if (!(a > 0 && b > 0 && c > b))
      return md_refuse(use->words, "logfreq(x,y,z) needs x > 0 and z > y > 0");
    double base = a;
    while (step >= c * base) base *= c;
    const double multiple = floor(step / base);
    *value = base * (multiple < b ? multiple + 1 : c);
  } else {
    if (!(a >= 0 && b >= a && c > 0))
      return md_refuse(use->words, "stride(x,y,z) needs y >= x >= 0 and z > 0");
    const double next = step < a ? a : step + c - fmod(step - a, c);
    *value = next <= b ? next : (double)INT64_MAX;
  }
  return YOKE_OK;
}

enum { COUNT, MASS, GYRATION, XCM, VCM, FCM, BOUND };

static double pick_measure(const md_group_measures *measures, int kind, int part) {
  switch (kind) {
  case COUNT: return measures->count;
  case MASS: return measures->mass;
  case GYRATION: return measures->gyration;
  case XCM: return measures->centre[part];
  case VCM: return measures->velocity[part];
  case FCM: return measures->force[part];
  default: return measures->bounds[part / 2][part % 2];
  }
}

// name(group[,direction][,region])
static yoke_status group_measure(const call *use, double kind, double *value) {
  static const char *const axes[] = {"x", "y", "z", NULL};
  static const char *const faces[] = {"xmin", "xmax", "ymin", "ymax", "zmin", "zmax", NULL};
  md_simulation *simulation = use->simulation;
  char *texts[1 + YOKE_FORMULA_MAX_ARGUMENTS] = {(char *)use->symbol->text};
  for (int k = 0; k < use->symbol->count; k++) texts[1 + k] = (char *)use->symbol->words[k];
  md_words words = *use->words;
  words.words = texts;
  words.count = 1 + use->symbol->count;
  words.next = 1;

  uint32_t group = 0;
  int part = 0;
  const md_region *region = NULL;
  YOKE_TRY(md_system_require_box(simulation, &words));
  if (kind != COUNT && kind != FCM && kind != BOUND)
    YOKE_TRY(md_system_require_masses(simulation, &words));
  YOKE_TRY(md_system_take_group(simulation->system, &words, &group));
  if (kind >= XCM)
    YOKE_TRY(md_words_choice(&words, "direction", kind == BOUND ? faces : axes, &part));
  if (md_words_left(&words)) YOKE_TRY(md_system_take_region(simulation->system, &words, &region));
  if (simulation->rehearsal) return md_stand_in(simulation, value);
  md_group_measures measures;
  YOKE_TRY(md_system_measure(simulation, group, region, &measures));
  *value = pick_measure(&measures, (int)kind, part);
  return YOKE_OK;
}

static const function FUNCTIONS[] = {
    {{"v_*", YOKE_NAME_VALUE, 0, 0}, variable, 0},
    {{"PI", YOKE_NAME_VALUE, 0, 0}, constant, M_PI},
    {{"version", YOKE_NAME_VALUE, 0, 0}, constant, 20250722},
    {{"yes", YOKE_NAME_VALUE, 0, 0}, constant, 1},
    {{"on", YOKE_NAME_VALUE, 0, 0}, constant, 1},
    {{"true", YOKE_NAME_VALUE, 0, 0}, constant, 1},
    {{"no", YOKE_NAME_VALUE, 0, 0}, constant, 0},
    {{"off", YOKE_NAME_VALUE, 0, 0}, constant, 0},
    {{"false", YOKE_NAME_VALUE, 0, 0}, constant, 0},
    {{"ramp", YOKE_NAME_CALL, 2, 2}, progress, RAMP},
    {{"vdisplace", YOKE_NAME_CALL, 2, 2}, progress, VDISPLACE},
    {{"swiggle", YOKE_NAME_CALL, 3, 3}, progress, SWIGGLE},
    {{"cwiggle", YOKE_NAME_CALL, 3, 3}, progress, CWIGGLE},
    {{"stagger", YOKE_NAME_CALL, 2, 2}, series, STAGGER},
    {{"logfreq", YOKE_NAME_CALL, 3, 3}, series, LOGFREQ},
    {{"stride", YOKE_NAME_CALL, 3, 3}, series, STRIDE},
    {{"count", YOKE_NAME_WORD_CALL, 1, 2}, group_measure, COUNT},
    {{"mass", YOKE_NAME_WORD_CALL, 1, 2}, group_measure, MASS},
    {{"gyration", YOKE_NAME_WORD_CALL, 1, 2}, group_measure, GYRATION},
    {{"xcm", YOKE_NAME_WORD_CALL, 2, 3}, group_measure, XCM},
    {{"vcm", YOKE_NAME_WORD_CALL, 2, 3}, group_measure, VCM},
    {{"fcm", YOKE_NAME_WORD_CALL, 2, 3}, group_measure, FCM},
    {{"bound", YOKE_NAME_WORD_CALL, 2, 3}, group_measure, BOUND},
};

// The parser's names are the functions, then the thermo keywords.
yoke_status md_formula_parse(md_words *words, const char *text, yoke_formula **formula) {
  yoke_name names[YOKE_COUNT(FUNCTIONS) + MD_MAX_QUANTITIES] = {0}, *name = names;
  for (int k = 0; k < YOKE_COUNT(FUNCTIONS); k++) *name++ = FUNCTIONS[k].name;
  for (const md_quantity *quantity = md_quantities; quantity->name; quantity++)
    (name++)->text = quantity->name;
  const yoke_status status = yoke_formula_parse(
      words->stage,
      YOKE_SPEC(yoke_formula_spec, .text = text, .grammar = YOKE_GRAMMAR_LAMMPS, .names = names),
      formula);
  if (status != YOKE_BAD_INPUT) return status;
  words->unknown_name = true;
  return md_refuse(words, "%s", yoke_stage_error(words->stage));
}

static yoke_status resolve(void *context, const yoke_symbol *symbol, const double *arguments,
                           double *value) {
  call *use = context;
  use->symbol = symbol;
  use->arguments = arguments;
  const int entry = symbol->entry, functions = YOKE_COUNT(FUNCTIONS);
  const yoke_status status = entry < functions
                                 ? FUNCTIONS[entry].evaluate(use, FUNCTIONS[entry].datum, value)
                                 : md_quantity_value(use->simulation, use->words,
                                                     &md_quantities[entry - functions], value);
  use->refused = status != YOKE_OK;
  return status;
}

yoke_status md_formula_evaluate(md_simulation *simulation, const md_words *words,
                                const yoke_formula *formula, double *value) {
  call use = {.simulation = simulation, .words = words};
  const yoke_status status = yoke_formula_evaluate(formula, resolve, &use, value);
  if (status != YOKE_BAD_INPUT || use.refused) return status;
  // 1/(pe-ke) divides by zero only because both are stand-ins.
  if (simulation->script->used_stand_in) return md_stand_in(simulation, value);
  return md_refuse(words, "%s", yoke_stage_error(words->stage));
}

yoke_status md_formula_compute(md_simulation *simulation, md_words *words, const char *text,
                               double *value) {
  yoke_formula *formula = NULL;
  YOKE_TRY(md_formula_parse(words, text, &formula));
  const yoke_status status = md_formula_evaluate(simulation, words, formula, value);
  yoke_formula_destroy(formula);
  return status;
}
