// Chrome's JSON trace format, which Perfetto opens. A rank is a process, and a track a thread.
#include "base/utf8.h"
#include "report/trace.h"
#include "store/reader.h"
#include "timing/timeline.h"

typedef struct trace {
  char **names, **hosts;
  int64_t name_count, ranks, rows;
  double *columns[YOKE_TRACE_COLUMNS];
} trace;

static void write_escaped(FILE *stream, const char *name) {
  const char *end = name + strlen(name), *stray = name + yoke_utf8_prefix(name, end - name);
  for (const char *text = name; text < end; text++) {
    if (text == stray) {
      fputs("\\ufffd", stream);
      stray += 1 + yoke_utf8_prefix(text + 1, end - text - 1);
    } else if ((unsigned char)*text < ' ' || *text == '"' || *text == '\\') {
      fprintf(stream, "\\u%04x", *text);
    } else {
      fputc(*text, stream);
    }
  }
}

// Viewers reserve the number 0, and take a thread's number to be unique among all processes.
static void begin_event(FILE *stream, char phase, int64_t rank, int track) {
  fprintf(stream, "{\"ph\":\"%c\",\"pid\":%lld,\"tid\":%lld,", phase,
          (long long)rank * YOKE_TRACKS + 1, (long long)rank * YOKE_TRACKS + 1 + track);
}

static void name_rank(FILE *stream, const trace *all, int64_t rank) {
  begin_event(stream, 'M', rank, YOKE_HOST_TRACK);
  fprintf(stream, "\"name\":\"process_name\",\"args\":{\"name\":\"rank %lld on ", (long long)rank);
  write_escaped(stream, all->hosts[rank]);
  fputs("\"}},\n", stream);
}

static void name_track(FILE *stream, int64_t rank, int track) {
  begin_event(stream, 'M', rank, track);
  fputs("\"name\":\"thread_name\",\"args\":{\"name\":\"", stream);
  if (track <= 1)
    fputs(track == YOKE_HOST_TRACK ? "host" : "main stream", stream);
  else
    fprintf(stream, "stream %d", track);
  fputs("\"}},\n", stream);
}

static void write_span(FILE *stream, const trace *all, const double *span) {
  begin_event(stream, 'X', (int64_t)span[YOKE_TRACE_RANK], (int)span[YOKE_TRACE_TRACK]);
  fprintf(stream, "\"ts\":%.3f,\"dur\":%.3f,\"name\":\"", span[YOKE_TRACE_START] / 1e3,
          (span[YOKE_TRACE_END] - span[YOKE_TRACE_START]) / 1e3);
  write_escaped(stream, all->names[(int64_t)span[YOKE_TRACE_NAME]]);
  fputc('"', stream);
  if (span[YOKE_TRACE_BYTES] > 0)
    fprintf(stream, ",\"args\":{\"bytes\":%.0f}", span[YOKE_TRACE_BYTES]);
  fputc('}', stream);
}

static void write_trace(FILE *stream, const trace *all) {
  fputs("{\"displayTimeUnit\":\"ns\",\"traceEvents\":[", stream);
  int64_t named_rank = -1;
  uint64_t named_tracks = 0;
  for (int64_t row = 0; row < all->rows; row++) {
    double span[YOKE_TRACE_COLUMNS];
    for (int k = 0; k < YOKE_TRACE_COLUMNS; k++) span[k] = all->columns[k][row];
    const int64_t rank = (int64_t)span[YOKE_TRACE_RANK];
    const int track = (int)span[YOKE_TRACE_TRACK];
    fputs(row ? ",\n" : "\n", stream);
    if (rank != named_rank) {
      name_rank(stream, all, rank);
      named_rank = rank;
      named_tracks = 0;
    }
    if (!(named_tracks >> track & 1)) name_track(stream, rank, track);
    named_tracks |= (uint64_t)1 << track;
    write_span(stream, all, span);
  }
  fputs("\n]}\n", stream);
}

static bool all_below(const trace *all, int column, double limit) {
  for (int64_t row = 0; row < all->rows; row++)
    if (!(all->columns[column][row] >= 0 && all->columns[column][row] < limit)) return false;
  return true;
}

static yoke_status read_trace(yoke_error *error, yoke_reader *reader, const char *path,
                              trace *all) {
  if (!yoke_reader_has(reader, "/timing/trace"))
    return yoke_fail(error, YOKE_BAD_INPUT,
                     "%s has no trace; run the job with --trace, and to its end", path);
  YOKE_TRY(yoke_reader_texts(reader, "/timing/trace/names", &all->names, &all->name_count));
  YOKE_TRY(yoke_reader_texts(reader, "/run/placement/host", &all->hosts, &all->ranks));
  bool is_sound = true;
  for (int k = 0; k < YOKE_TRACE_COLUMNS; k++) {
    char dataset[64];
    int64_t rows = 0;
    snprintf(dataset, sizeof dataset, "/timing/%s", yoke_trace_columns[k].path);
    YOKE_TRY(yoke_reader_numbers(reader, dataset, &all->columns[k], &rows));
    is_sound &= k == 0 || rows == all->rows;
    all->rows = rows;
  }
  if (is_sound && all_below(all, YOKE_TRACE_NAME, (double)all->name_count) &&
      all_below(all, YOKE_TRACE_RANK, (double)all->ranks) &&
      all_below(all, YOKE_TRACE_TRACK, YOKE_TRACKS))
    return YOKE_OK;
  return yoke_fail(error, YOKE_BAD_INPUT, "%s: the datasets in /timing/trace do not fit together",
                   path);
}

yoke_status yoke_trace_show(yoke_error *error, const char *path, FILE *stream) {
  yoke_reader *reader = NULL;
  YOKE_TRY(yoke_reader_open(error, path, &reader));
  trace all = {0};
  const yoke_status status = read_trace(error, reader, path, &all);
  if (status == YOKE_OK) write_trace(stream, &all);
  yoke_reader_close(reader);
  return status;
}
