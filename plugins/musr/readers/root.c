// ROOT files of either kind: the histograms are stored alike, and only the run header differs.
#include "readers/formats.h"
#include "readers/root_records.h"

#include <string.h>

// NNN of "hDecayNNN", or -1.
static int decay_number(const char *name) {
  const size_t prefix = strlen("hDecay");
  if (strncmp(name, "hDecay", prefix) != 0) return -1;
  const size_t digits = strspn(name + prefix, "0123456789");
  if (digits < 1 || digits > 4 || name[prefix + digits]) return -1;
  return (int)strtol(name + prefix, NULL, 10);
}

// A TH1F is a TH1, which starts with the TNamed, and then its floats with one more at each end.
static yoke_status read_histogram(musr_reading *reading, musr_cursor *folder, int64_t named_at,
                                  int number) {
  enum { TWO_HEADS = 12 };
  musr_cursor th1f = musr_root_object(musr_cursor_seek(folder, named_at - TWO_HEADS));
  musr_root_object(&th1f);
  const int64_t stored = musr_cursor_i32(&th1f);
  if (th1f.overrun || musr_cursor_left(&th1f) != 4 * stored)
    return musr_refuse(reading, "does not hold histogram %d as a TH1F; write it again as one",
                       number);
  double *counts = musr_reading_add_histogram(reading, number, stored - 2, 0);
  if (!counts) return YOKE_BAD_INPUT;
  musr_cursor_f32(&th1f);
  for (int64_t bin = 0; bin < stored - 2; bin++) counts[bin] = musr_cursor_f32(&th1f);
  return YOKE_OK;
}

static yoke_status read_histograms(musr_reading *reading, musr_cursor folder, int number_shift) {
  musr_string name;
  for (int64_t at; musr_root_next_string(&folder, &name, &at);) {
    const int number = decay_number(name.text);
    if (number >= 0) YOKE_TRY(read_histogram(reading, &folder, at, number + number_shift));
  }
  return YOKE_OK;
}

yoke_status musr_read_root(musr_reading *reading, musr_cursor file) {
  if (!musr_cursor_sees(&file, "root")) return musr_refuse_foreign(reading, file, "a ROOT file");
  reading->from_root = true;
  musr_cursor histograms, header;
  YOKE_TRY(musr_root_folder(reading, file, "histos", &histograms));
  YOKE_TRY(musr_root_folder(reading, file, "RunHeader", &header));
  const bool is_lem = !header.bytes;
  if (is_lem) YOKE_TRY(musr_root_folder(reading, file, "RunInfo", &header));
  if (!histograms.bytes || !header.bytes)
    return musr_refuse(
        reading, "is a ROOT file without the folder %s; name a MusrRoot or LEM histogram file",
        histograms.bytes ? "'RunHeader' or 'RunInfo'" : "'histos'");
  YOKE_TRY(read_histograms(reading, histograms, is_lem));
  return (is_lem ? musr_read_lem_header : musr_read_musr_root_header)(reading, header);
}
