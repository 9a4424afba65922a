// md writes this file for each kind of term: it includes the styles' files, and lists each style as
// STYLE(name, number). This copy lets tools read md/bonded.c on its own.
#define MD_BONDED_STYLES(STYLE)
#define MD_TERM_ATOMS 4
#define MD_BONDED_WIDTH 1
#define MD_IS_HYBRID 0
#define MD_END_PAIRS 1
