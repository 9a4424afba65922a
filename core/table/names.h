// How the names that users type are matched with those in a file.
#ifndef YOKE_TABLE_NAMES_H
#define YOKE_TABLE_NAMES_H

#include <stdbool.h>

// Counts the names that equal `name`, and gives the indices of the first two. A loose match is
// blind to letter case and takes an underscore for a blank or a hyphen, which formulas cannot hold.
int yoke_names_match(const char *const *names, int count, const char *name, bool loosely,
                     int found[2]);

// NULL where there are no names.
const char *yoke_names_nearest(const char *const *names, int count, const char *name);

#endif
