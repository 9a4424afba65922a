// The first value of a dataset or an attribute in someone else's file, as text.
#ifndef YOKE_STORE_PEEK_H
#define YOKE_STORE_PEEK_H

#include <hdf5.h>

// Of the dataset itself if `attribute` is NULL. Leaves `text` alone, and reports nothing, unless
// there is a number or a text of fixed or variable length.
void yoke_peek(hid_t dataset, const char *attribute, char *text, size_t size);

#endif
