// The pair styles of a run that has none. md puts another file in this one's place, with the
// styles' source and a list of
//
//   STYLE(name, its bit, its first column in an entry, the start of its table, whether it shifts)
#define MD_PAIR_STYLES(STYLE)
