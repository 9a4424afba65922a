// Inline, because back-end modules use it and link against nothing of the core.
#ifndef YOKE_BASE_FOLDERS_H
#define YOKE_BASE_FOLDERS_H

#include <ftw.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

// Makes the private folders that lead to a file. A failure shows when the file is created.
static inline void yoke_make_parent_folders(char *path) {
  for (char *slash = strchr(path + 1, '/'); slash; slash = strchr(slash + 1, '/')) {
    *slash = '\0';
    mkdir(path, S_IRWXU);
    *slash = '/';
  }
}

static inline const char *yoke_temporary_folder(void) {
  const char *folder = getenv("TMPDIR");
  return folder && *folder ? folder : P_tmpdir;
}

static inline int yoke_remove_entry(const char *path, const struct stat *facts, int kind,
                                    struct FTW *walk) {
  (void)facts, (void)kind, (void)walk;
  return remove(path);
}

static inline void yoke_remove_folder(const char *folder) {
  nftw(folder, yoke_remove_entry, 8, FTW_DEPTH | FTW_PHYS);
}

#endif
