#include "store/segments.h"

#include <dirent.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

yoke_path yoke_segments_folder(const char *output) {
  yoke_path path;
  snprintf(path.text, sizeof path.text, "%s.segments", output);
  return path;
}

yoke_path yoke_segment_path(const char *output, int64_t number) {
  yoke_path path;
  snprintf(path.text, sizeof path.text, "%s.segments/%" PRId64 ".h5", output, number);
  return path;
}

yoke_path yoke_segments_draft(const char *output) {
  yoke_path path;
  snprintf(path.text, sizeof path.text, "%s.segments/output.part", output);
  return path;
}

void yoke_segments_remove(const char *output, int64_t kept) {
  const yoke_path folder = yoke_segments_folder(output);
  DIR *listing = opendir(folder.text);
  if (!listing) return;
  for (const struct dirent *entry; (entry = readdir(listing));) {
    char *ending;
    if (strtoimax(entry->d_name, &ending, 10) > kept && !strcmp(ending, ".h5"))
      unlinkat(dirfd(listing), entry->d_name, 0);
  }
  closedir(listing);
  unlink(yoke_segments_draft(output).text);
  if (!kept) rmdir(folder.text);
}
