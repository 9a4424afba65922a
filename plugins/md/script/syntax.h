// From a command's text to its words, by LAMMPS' rules. `words` gives messages their place.
#ifndef MD_SCRIPT_SYNTAX_H
#define MD_SCRIPT_SYNTAX_H

#include "output/number_format.h"
#include "script/command.h"

// Ends the text at the first # outside quotes.
void md_syntax_strip_comment(char *text);

// Collective. Replaces $x, ${name} and $(formula:format) outside quotes. Free the result in any
// case.
yoke_status md_syntax_substitute(md_simulation *simulation, md_words *words, const char *text,
                                 char **result);

yoke_status md_syntax_format(const md_words *words, const char *text, md_value_kind kind,
                             md_number_format *format);

// Whether a word, which may be NULL, is meant as a number. md_words_real is stricter.
bool md_syntax_is_number(const char *word);

// An accelerator's suffix only picks another implementation of the same style.
void md_syntax_drop_suffix(char *style);

// Cuts the text up in place. Free words->words in any case.
yoke_status md_syntax_split(md_words *words, char *text);

#endif
