#include "readers/search.h"

#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <string.h>

typedef struct search {
  const musr_source *source;
  musr_string endings[2]; // of the name: ".bin" and ".BIN", or nothing if it has one
  struct stat input;
  char tried[4096];
  musr_location *found;
} search;

static musr_string in_case(int (*convert)(int), const char *prefix, const char *word) {
  musr_string changed;
  snprintf(changed.text, sizeof changed.text, "%s%s", prefix, word);
  for (char *at = changed.text; *at; at++) *at = (char)convert((unsigned char)*at);
  return changed;
}

static void choose_endings(search *state, const musr_format *format) {
  const musr_source *source = state->source;
  const char *extension = format->extension, *own = strrchr(source->name, '.');
  if (!extension) extension = strcasecmp(source->beamline, "MUE4") == 0 ? "nemu" : source->beamline;
  if (own && strcasecmp(own + 1, extension) == 0) return;
  state->endings[0] = in_case(tolower, ".", extension);
  state->endings[1] = in_case(toupper, ".", extension);
}

// The folder is the first `length` characters, and none means the name as it stands.
static bool try_folder(search *state, const char *folder, int length) {
  musr_location *found = state->found;
  const char *slash = length > 0 && folder[length - 1] != '/' ? "/" : "";
  for (int k = 0; k < YOKE_COUNT(state->endings); k++) {
    const int needed = snprintf(found->path, sizeof found->path, "%.*s%s%s%s", length, folder,
                                slash, state->source->name, state->endings[k].text);
    const bool exists = needed < (int)sizeof found->path && stat(found->path, &found->file) == 0;
    const bool is_barred = !exists && errno == EACCES;
    // MUD files end in .msr too, and an input is often named after its run.
    const bool is_input = exists && found->file.st_dev == state->input.st_dev &&
                          found->file.st_ino == state->input.st_ino;
    if (exists && S_ISREG(found->file.st_mode) && !is_input) return true;
    if (k > 0) continue;
    const size_t used = strlen(state->tried);
    snprintf(state->tried + used, sizeof state->tried - used, "%s%s%s", used ? ", " : "",
             found->path,
             is_input    ? " (the input itself)"
             : exists    ? " (no plain file)"
             : is_barred ? " (permission denied)"
                         : "");
  }
  return false;
}

static bool try_archive(search *state, const char *root, int length) {
  char folder[PATH_MAX];
  const int needed = snprintf(folder, sizeof folder, "%.*s/DATA/%s/%s", length, root,
                              in_case(toupper, "", state->source->institute).text,
                              in_case(toupper, "", state->source->beamline).text);
  return needed < (int)sizeof folder && try_folder(state, folder, needed);
}

static bool try_each(search *state, const char *list, bool (*try)(search *, const char *, int)) {
  while (list && *(list += strspn(list, ":"))) {
    const int length = (int)strcspn(list, ":");
    if (try(state, list, length)) return true;
    list += length;
  }
  return false;
}

static bool try_everywhere(search *state) {
  const char *input = state->source->input, *slash = strrchr(input, '/');
  const char *list = getenv("MUSRFULLDATAPATH");
  if (try_folder(state, "", 0)) return true;
  if (*state->source->name == '/') return false;
  if (slash && try_folder(state, input, (int)(slash + 1 - input))) return true;
  return try_each(state, list, try_folder) || try_each(state, list, try_archive);
}

yoke_status musr_search(yoke_stage *stage, const musr_source *source, const musr_format *format,
                        musr_location *found) {
  search state = {.source = source, .found = found};
  if (stat(source->input, &state.input) != 0) state.input = (struct stat){0};
  choose_endings(&state, format);
  if (try_everywhere(&state)) return YOKE_OK;
  return yoke_stage_fail(stage, YOKE_BAD_INPUT,
                         "%s:%d: found no data file for '%s'; tried %s. Correct the name, or add "
                         "its folder to MUSRFULLDATAPATH",
                         source->input, source->line, source->name, state.tried);
}
