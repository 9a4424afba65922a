// Commands that change how fast LAMMPS runs but not what it computes. Most are checked and dropped.
#include "script/state.h"

static yoke_status drop_choice(md_words *words, const char *what, const char *const *choices) {
  return md_words_choice(words, what, choices, &(int){0});
}

static yoke_status newton_command(md_simulation *simulation, md_words *words) {
  (void)simulation;
  YOKE_TRY(md_words_flag(words, "the flag for pairs", &(bool){false}));
  if (!md_words_left(words)) return YOKE_OK;
  return md_words_flag(words, "the flag for bonds", &(bool){false});
}

static yoke_status package_command(md_simulation *simulation, md_words *words) {
  (void)simulation;
  YOKE_TRY(drop_choice(words, "package", MD_CHOICES("gpu", "intel", "kokkos", "omp")));
  words->next = words->count;
  return YOKE_OK;
}

static yoke_status suffix_command(md_simulation *simulation, md_words *words) {
  (void)simulation;
  const char *const *suffixes = MD_CHOICES("on", "off", "gpu", "intel", "kk", "omp", "opt");
  if (md_words_accept(words, "hybrid")) YOKE_TRY(drop_choice(words, "suffix", suffixes));
  return drop_choice(words, "suffix", suffixes);
}

static yoke_status modify_communication(md_simulation *simulation, md_words *words) {
  enum { MODE, GROUP, VELOCITIES, REDUCE, CUTOFF, MULTI_CUTOFF };
  const char *const *keywords =
      MD_CHOICES("mode", "group", "vel", "reduce/multi", "cutoff", "cutoff/multi");
  int keyword = 0;
  YOKE_TRY(md_words_choice(words, "keyword", keywords, &keyword));
  switch (keyword) {
  case MODE: return drop_choice(words, "mode", MD_CHOICES("single", "multi", "multi/old"));
  // Any other group would hide atoms from their neighbours.
  case GROUP: return drop_choice(words, "group", MD_CHOICES("all"));
  case VELOCITIES: return md_words_flag(words, "vel", &(bool){false});
  case REDUCE: return YOKE_OK;
  case MULTI_CUTOFF: YOKE_TRY(md_words_text(words, "the collection", &(const char *){NULL})); break;
  default: break;
  }
  return md_words_real(words, "the cutoff", &simulation->model.least_halo);
}

static yoke_status comm_modify_command(md_simulation *simulation, md_words *words) {
  do YOKE_TRY(modify_communication(simulation, words));
  while (md_words_left(words));
  return YOKE_OK;
}

static yoke_status comm_style_command(md_simulation *simulation, md_words *words) {
  int style = 0;
  YOKE_TRY(md_words_choice(words, "style", MD_CHOICES("brick", "tiled"), &style));
  simulation->model.tiled = style;
  return YOKE_OK;
}

// LAMMPS has dropped it too: any tilt is allowed.
static yoke_status box_command(md_simulation *simulation, md_words *words) {
  (void)simulation;
  YOKE_TRY(drop_choice(words, "keyword", MD_CHOICES("tilt")));
  return drop_choice(words, "tilt", MD_CHOICES("small", "large"));
}

static yoke_status drop_mapping(md_words *words) {
  enum { GRID, MAP, NUMA_NODES };
  int keyword = 0;
  YOKE_TRY(md_words_choice(words, "keyword", MD_CHOICES("grid", "map", "numa_nodes"), &keyword));
  if (keyword == MAP) return md_words_text(words, "the map", &(const char *){NULL});
  if (keyword == NUMA_NODES)
    return md_words_integer(words, "numa_nodes", 1, INT32_MAX, &(int64_t){0});
  if (!md_words_accept(words, "twolevel"))
    return drop_choice(words, "grid", MD_CHOICES("onelevel", "twolevel", "numa"));
  for (int k = 0; k < 4; k++)
    YOKE_TRY(md_words_text(words, "a count of cores", &(const char *){NULL}));
  return YOKE_OK;
}

static yoke_status processors_command(md_simulation *simulation, md_words *words) {
  const int ranks = yoke_comm_size(simulation->comm);
  int64_t grid[3] = {0};
  int spare = ranks; // for the axes with a *; 0 once the counts do not divide the ranks
  for (int axis = 0; axis < 3; axis++) {
    if (md_words_accept(words, "*")) continue;
    YOKE_TRY(md_words_integer(words, "a count of ranks", 1, 1 << 20, &grid[axis]));
    spare = grid[axis] > 0 && spare % grid[axis] == 0 ? spare / (int)grid[axis] : 0;
  }
  while (md_words_left(words)) YOKE_TRY(drop_mapping(words));

  const bool fits = grid[0] && grid[1] && grid[2] ? spare == 1 : spare > 0;
  if (!fits)
    md_warn(simulation, "%s:%d: this grid does not fit %d ranks, so yoke chooses one", words->file,
            words->line, ranks);
  for (int axis = 0; axis < 3; axis++)
    simulation->model.rank_grid[axis] = fits ? (int)grid[axis] : 0;
  return YOKE_OK;
}

const md_command md_tuning_commands[] = {{"box", box_command},
                                         {"comm_modify", comm_modify_command},
                                         {"comm_style", comm_style_command},
                                         {"newton", newton_command},
                                         {"package", package_command},
                                         {"processors", processors_command},
                                         {"suffix", suffix_command},
                                         {0}};
