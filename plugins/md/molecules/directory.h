// Finds atoms, or what is known of them, by their ids. A directory is a pile whose keys are ids,
// each on its home rank. All functions are collective.
#ifndef MD_MOLECULES_DIRECTORY_H
#define MD_MOLECULES_DIRECTORY_H

#include "molecules/pile.h"

enum { MD_MAX_ENTRY_WORDS = 4 };

// Makes a directory of the entries that the ranks have piled up.
yoke_status md_directory_publish(md_pile *entries);

// Replaces each record of `questions`, which is as wide as the directory, by the entry with its
// key. Where there is none, the words after the key become 0.
yoke_status md_directory_answer(const md_pile *directory, md_pile *questions);

// Sends each record to the rank that holds the atom whose id is its key, and replaces the key by
// the atom's row. Records without an atom are dropped.
yoke_status md_send_to_atoms(md_pile *pile);

#endif
