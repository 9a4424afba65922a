#include "molecules/molecules.h"
#include "molecules/terms.h"

#include <stdio.h>

static const struct {
  const char *name;
  bool has_charges;
  int term_kinds; // it has the first so many
} atom_styles[] = {
    {"atomic", false, 0},
    {"charge", true, 0},
    {"bond", false, 1},
    {"angle", false, 2},
    {"molecular", false, MD_TERM_KINDS},
    {"full", true, MD_TERM_KINDS},
    {0},
};

bool md_topology_set_style(md_topology *topology, const char *name) {
  int style = 0;
  while (atom_styles[style].name && strcmp(atom_styles[style].name, name) != 0) style++;
  if (!atom_styles[style].name) return false;
  topology->atom_style = atom_styles[style].name;
  topology->has_charges = atom_styles[style].has_charges;
  topology->has_molecules = atom_styles[style].term_kinds > 0;
  for (int kind = 0; kind < MD_TERM_KINDS; kind++)
    topology->terms[kind].allowed = kind < atom_styles[style].term_kinds;
  return true;
}

yoke_status md_take_atom_style(md_simulation *simulation, md_words *words) {
  int style = 0;
  for (char accelerated[32]; atom_styles[style].name; style++) {
    snprintf(accelerated, sizeof accelerated, "%s/kk", atom_styles[style].name);
    if (md_words_accept(words, accelerated)) break;
  }
  if (!atom_styles[style].name)
    YOKE_TRY(md_words_entry(words, "style", atom_styles, sizeof *atom_styles, &style));
  md_topology *topology = &simulation->model.topology;
  md_topology_set_style(topology, atom_styles[style].name);
  return simulation->rehearsal ? YOKE_OK : md_atoms_equip(simulation->atoms, topology);
}

static yoke_status require(const md_simulation *simulation, const md_words *words, bool has,
                           const char *what, const char *least_style) {
  if (has) return YOKE_OK;
  return md_refuse(words, "atom_style %s has no %ss; use atom_style %s or full",
                   simulation->model.topology.atom_style, what, least_style);
}

yoke_status md_require_charges(const md_simulation *simulation, const md_words *words) {
  return require(simulation, words, simulation->model.topology.has_charges, "charge", "charge");
}

yoke_status md_require_molecules(const md_simulation *simulation, const md_words *words) {
  return require(simulation, words, simulation->model.topology.has_molecules, "molecule id",
                 "molecular");
}

yoke_status md_require_terms(const md_simulation *simulation, const md_words *words, int kind) {
  return require(simulation, words, simulation->model.topology.terms[kind].allowed,
                 md_term_name(kind), kind < MD_DIHEDRAL ? md_term_name(kind) : "molecular");
}

yoke_status md_accept_room(const md_simulation *simulation, md_words *words, const char *prefix,
                           int64_t types[MD_TERM_KINDS], bool *taken) {
  char keyword[64];
  *taken = true;
  for (int kind = 0; kind < MD_TERM_KINDS; kind++) {
    snprintf(keyword, sizeof keyword, "%s%s/types", prefix, md_term_name(kind));
    if (!md_words_accept(words, keyword)) continue;
    YOKE_TRY(md_words_integer(words, "the number of types", 0, MD_MAX_TERM_TYPES, &types[kind]));
    return md_require_terms(simulation, words, kind);
  }
  // Rows grow by themselves.
  for (int kind = 0; kind <= MD_TERM_KINDS; kind++) {
    snprintf(keyword, sizeof keyword, "extra/%s/per/atom",
             kind < MD_TERM_KINDS ? md_term_name(kind) : "special");
    if (md_words_accept(words, keyword))
      return md_words_integer(words, "the number for each atom", 0, INT32_MAX, &(int64_t){0});
  }
  *taken = false;
  return YOKE_OK;
}

enum { LJ = 1, COULOMB = 2 };

static const struct {
  const char *name;
  int takes; // the factors that follow the name
  double lj[MD_LEVELS], coulomb[MD_LEVELS];
} weightings[] = {
    {"amber", .lj = {0, 0, 0.5}, .coulomb = {0, 0, 5.0 / 6}},
    {"charmm", .lj = {0, 0, 0}, .coulomb = {0, 0, 0}},
    {"dreiding", .lj = {0, 0, 1}, .coulomb = {0, 0, 1}},
    {"fene", .lj = {0, 1, 1}, .coulomb = {0, 1, 1}},
    {"lj/coul", .takes = LJ | COULOMB},
    {"lj", .takes = LJ},
    {"coul", .takes = COULOMB},
    {0},
};

static yoke_status take_weighting(md_topology *topology, md_words *words) {
  if (md_words_accept(words, "angle")) return md_words_flag(words, "angle", &topology->needs_angle);
  if (md_words_accept(words, "dihedral"))
    return md_words_flag(words, "dihedral", &topology->needs_dihedral);
  int index = 0;
  YOKE_TRY(md_words_entry(words, "keyword", weightings, sizeof *weightings, &index));
  const int takes = weightings[index].takes;
  for (int level = 1; level <= MD_LEVELS; level++) {
    double lj = weightings[index].lj[level - 1], coulomb = weightings[index].coulomb[level - 1];
    if (takes) {
      YOKE_TRY(md_words_real(words, "each of the three factors", &lj));
      if (lj < 0 || lj > 1) return md_refuse(words, "a factor must be from 0 to 1, not %g", lj);
      coulomb = lj;
    }
    if (takes != COULOMB) topology->lj_factors[level] = lj;
    if (takes != LJ) topology->coulomb_factors[level] = coulomb;
  }
  return YOKE_OK;
}

// Each such command starts from the defaults.
static yoke_status special_bonds(md_simulation *simulation, md_words *words) {
  md_topology *topology = &simulation->model.topology;
  for (int level = 1; level <= MD_LEVELS; level++)
    topology->lj_factors[level] = topology->coulomb_factors[level] = 0;
  topology->needs_angle = topology->needs_dihedral = false;
  do YOKE_TRY(take_weighting(topology, words));
  while (md_words_left(words));
  return simulation->rehearsal ? YOKE_OK : md_partners_find(simulation, words);
}

static yoke_status dielectric(md_simulation *simulation, md_words *words) {
  return md_words_positive(words, "the dielectric constant",
                           &simulation->model.topology.dielectric);
}

const md_command md_molecule_commands[] = {
    {"dielectric", dielectric}, {"special_bonds", special_bonds}, {0}};
