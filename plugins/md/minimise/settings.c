// min_style and min_modify.
#include "script/state.h"

md_min_settings md_min_defaults(int style) {
  return (md_min_settings){.style = style,
                           .dmax = 0.1,
                           .tmax = 10,
                           .tmin = 0.02,
                           .dtgrow = 1.1,
                           .dtshrink = 0.5,
                           .alpha0 = 0.25,
                           .alphashrink = 0.99,
                           .delaystep = 20,
                           .vdfmax = 2000,
                           .halfstepback = true,
                           .initialdelay = true};
}

// As in LAMMPS, it undoes every min_modify.
yoke_status md_command_min_style(md_simulation *simulation, md_words *words) {
  int style = 0;
  YOKE_TRY(md_words_choice(words, "style", MD_CHOICES("cg", "sd", "fire"), &style));
  simulation->script->minimiser = md_min_defaults(style);
  return YOKE_OK;
}

static yoke_status take_share(md_words *words, const char *what, double *value) {
  YOKE_TRY(md_words_real(words, what, value));
  return *value >= 0 && *value <= 1 ? YOKE_OK : md_refuse(words, "%s must be from 0 to 1", what);
}

static yoke_status take_keyword(md_words *words, md_min_settings *settings) {
  enum { DMAX, TMAX, TMIN, DTGROW, DTSHRINK, ALPHA0, ALPHASHRINK, DELAYSTEP, VDFMAX };
  enum { HALFSTEPBACK = VDFMAX + 1, INITIALDELAY, ABCFIRE, LINE, NORM };
  const char *const *keywords =
      MD_CHOICES("dmax", "tmax", "tmin", "dtgrow", "dtshrink", "alpha0", "alphashrink", "delaystep",
                 "vdfmax", "halfstepback", "initialdelay", "abcfire", "line", "norm", "integrator");
  const char *const *lines = MD_CHOICES("quadratic", "backtrack", "forcezero");
  const char *const *norms = MD_CHOICES("two", "max", "inf");
  const char *const *integrators =
      MD_CHOICES("eulerimplicit", "verlet", "leapfrog", "eulerexplicit");
  int keyword = 0;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  const char *name = keywords[keyword];
  switch (keyword) {
  case DMAX: return md_words_positive(words, name, &settings->dmax);
  case TMAX: return md_words_positive(words, name, &settings->tmax);
  case TMIN: return md_words_real(words, name, &settings->tmin);
  case DTGROW: return md_words_positive(words, name, &settings->dtgrow);
  case DTSHRINK: return take_share(words, name, &settings->dtshrink);
  case ALPHA0: return take_share(words, name, &settings->alpha0);
  case ALPHASHRINK: return md_words_positive(words, name, &settings->alphashrink);
  case DELAYSTEP: return md_words_integer(words, name, 0, INT32_MAX, &settings->delaystep);
  case VDFMAX: return md_words_integer(words, name, INT32_MIN, INT32_MAX, &settings->vdfmax);
  case HALFSTEPBACK: return md_words_flag(words, name, &settings->halfstepback);
  case INITIALDELAY: return md_words_flag(words, name, &settings->initialdelay);
  case ABCFIRE: return md_words_flag(words, name, &settings->abcfire);
  case LINE: return md_words_choice(words, "line search", lines, &settings->line);
  case NORM: return md_words_choice(words, name, norms, &settings->norm);
  default: return md_words_choice(words, name, integrators, &settings->integrator);
  }
}

yoke_status md_command_min_modify(md_simulation *simulation, md_words *words) {
  do YOKE_TRY(take_keyword(words, &simulation->script->minimiser));
  while (md_words_left(words));
  return YOKE_OK;
}
