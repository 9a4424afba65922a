#include "readers/formats.h"

#include <stdio.h>
#include <strings.h>

// Either of PSI's words stands for both of its formats.
static yoke_status read_psi(musr_reading *reading, musr_cursor file) {
  return (musr_cursor_sees(&file, "1") ? musr_read_psi_bin : musr_read_mdu)(reading, file);
}

static const musr_format FORMATS[] = {{"PSI-BIN", "bin", read_psi},
                                      {"PSI-MDU", "mdu", read_psi},
                                      {"MUD", "msr", musr_read_mud},
                                      {"MUSR-ROOT", "root", musr_read_root},
                                      {"ROOT-NPP", "root", musr_read_root},
                                      {"ROOT-PPC", "root", musr_read_root},
                                      {"NEXUS", "nxs", musr_read_nexus},
                                      {"WKM", NULL, musr_read_wkm},
                                      {"ASCII", "dat", musr_read_ascii},
                                      {"DAT", "dat", musr_read_dat},
                                      {"DB", "db", musr_read_db}};

yoke_status musr_format_find(yoke_stage *stage, const musr_source *source,
                             const musr_format **format) {
  char words[256];
  int length = 0;
  for (int k = 0; k < YOKE_COUNT(FORMATS); k++) {
    *format = &FORMATS[k];
    if (strcasecmp(source->format, FORMATS[k].word) == 0) return YOKE_OK;
    length += snprintf(words + length, sizeof words - length, ", %s", FORMATS[k].word);
  }
  return yoke_stage_fail(stage, YOKE_BAD_INPUT, "%s:%d: the data format '%s' is none of %s",
                         source->input, source->line, source->format, words + 2);
}

const char *musr_format_guess(musr_cursor file) {
  static const struct {
    int offset;
    const char *bytes, *word;
  } signatures[] = {{0, "1N", "PSI-BIN"},
                    {0, "M3", "PSI-MDU"},
                    {0, "T4", "PSI-MDU"},
                    {0, "T5", "PSI-MDU"},
                    {0, "root", "MUSR-ROOT"},
                    {0, "\x89HDF", "NEXUS"},
                    {0, "\x0e\x03\x13\x01", "NEXUS"},
                    {6, "\x01\x01", "MUD"}};
  for (int k = 0; k < YOKE_COUNT(signatures); k++)
    if (musr_cursor_sees(musr_cursor_seek(&file, signatures[k].offset), signatures[k].bytes))
      return signatures[k].word;
  return NULL;
}

yoke_status musr_refuse_foreign(musr_reading *reading, musr_cursor file, const char *expected) {
  const char *word = musr_format_guess(file);
  if (word)
    return musr_refuse(reading, "is not %s but looks like %s; put that word on the RUN line",
                       expected, word);
  musr_cursor_seek(&file, 0);
  if (musr_cursor_sees(&file, "\x1f\x8b") || musr_cursor_sees(&file, "BZh") ||
      musr_cursor_sees(&file, "PK\3\4"))
    return musr_refuse(reading, "is not %s but a compressed archive; unpack it first", expected);
  return musr_refuse(reading, "is not %s; check the name and the format on the RUN line", expected);
}
