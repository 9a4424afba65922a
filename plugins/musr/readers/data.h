// What a data file holds, whatever its format, and how the file of a RUN line is found and read.
// All calls are local.
#ifndef MUSR_READERS_DATA_H
#define MUSR_READERS_DATA_H

#include <yoke/yoke.h>

enum { MUSR_MAX_TEMPERATURES = 8 };

typedef struct musr_histogram {
  int number;   // in the file; MusrRoot files leave gaps
  int64_t bins; // at least one
  double *counts;
  // The file's time-zero bin if that is positive, else the first fullest bin (one higher in ROOT
  // files, as in musrfit).
  double t0;
} musr_histogram;

typedef struct musr_column {
  const char *name, *label; // the label is a DB file's longer name, else NULL
  double *values, *errors;  // `rows` of each; an error that is absent has its format's default
} musr_column;

typedef struct musr_data {
  const char *path, *title;
  int run;              // 0 where the file does not say
  double field, energy; // in G and keV; NaN where the file does not say
  int temperature_count;
  double temperatures[MUSR_MAX_TEMPERATURES]; // in K

  // A file has either histograms...
  int histogram_count;
  musr_histogram *histograms;
  double bin_width; // in ns

  // ...or x-y data.
  int column_count;
  musr_column *columns;
  int64_t rows;
  bool fixed_columns; // ASCII: columns 0 and 1 are x and y, whatever `xy-data` says
} musr_data;

// The words of a RUN or ADDRUN line, in any letter case, and where the line stands.
typedef struct musr_source {
  const char *name, *beamline, *institute, *format;
  const char *input; // the .msr file's path: data is sought beside it, and messages start with it
  int line;
} musr_source;

// The files read so far. Starts as {0}.
typedef struct musr_files {
  struct musr_file *first;
} musr_files;

// Finds the file and reads it, unless `files` has it already. It lasts until musr_files_close.
yoke_status musr_files_read(yoke_stage *stage, musr_files *files, const musr_source *source,
                            const musr_data **data);
// Frees all that was read, and leaves `files` empty.
void musr_files_close(musr_files *files);

// The histogram that `number` means on a `forward` or `backward` line of this source: the words
// ROOT-NPP and ROOT-PPC shift it. The message about an absent one lists those that the file has.
yoke_status musr_data_histogram(yoke_stage *stage, const musr_data *data, const musr_source *source,
                                int number, const musr_histogram **histogram);
// The column that a word of `xy-data` means: a number from 1, a name or a label.
yoke_status musr_data_column(yoke_stage *stage, const musr_data *data, const musr_source *source,
                             const char *word, const musr_column **column);

#endif
