// The pair styles of a run that has none. md puts another file in this one's place, with the
// styles' source and lists of their plain parts and of their Coulomb parts:
//
//   STYLE(name, its bit, its first column in an entry, the start of its table, whether it shifts,
//         its squared cutoff)
//   STYLE(name, its bit, the start of its table, whether it is long-range, its squared cutoff)
#define MD_PAIR_STYLES(STYLE)
#define MD_COULOMB_STYLES(STYLE)

// Whether any special pair has a force, and the factors of the three levels.
#define MD_WEIGHS_SPECIALS 0
#define MD_LJ_FACTORS 0, 0, 0
#define MD_COULOMB_FACTORS 0, 0, 0
