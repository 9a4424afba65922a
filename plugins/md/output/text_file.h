// A text file to which all ranks contribute and which the first one writes.
// A name that ends in .gz is compressed.
#ifndef MD_OUTPUT_TEXT_FILE_H
#define MD_OUTPUT_TEXT_FILE_H

#include <yoke/yoke.h>

typedef struct md_text_file md_text_file;

// Collective.
yoke_status md_text_file_open(yoke_stage *stage, const char *path, bool append,
                              md_text_file **file);

// These add to the rank's own pending text. A lack of memory is reported by `send`.
void md_text_file_put(md_text_file *file, const char *text, size_t bytes);
YOKE_PRINTF(2, 3) void md_text_file_print(md_text_file *file, const char *format, ...);
// The same, but only on the first rank: for headers.
YOKE_PRINTF(2, 3) void md_text_file_print_once(md_text_file *file, const char *format, ...);

// Collective. Writes the pending text of all ranks, in rank order.
yoke_status md_text_file_send(md_text_file *file);
// Collective. Hands what was sent to the operating system.
yoke_status md_text_file_flush(md_text_file *file);
// Collective. The same, such that a compressed file can be cut here and appended to.
yoke_status md_text_file_seal(md_text_file *file);

// Collective. Sends what is pending, and frees the file whether or not that works.
yoke_status md_text_file_close(md_text_file *file);
// Local, for the way out of a failure. `file` may be NULL.
void md_text_file_abandon(md_text_file *file);

#endif
