#include "job/progress.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define ERASE_LINE "\r\033[K"

// In seconds. Plain lines end up in logs, so they grow rarer as the run goes on.
static const double terminal_delay = 2, terminal_period = 0.25;
static const double plain_delay = 10, plain_longest_period = 600;

yoke_progress yoke_progress_on(FILE *file, FILE *results) {
  return (yoke_progress){.file = file,
                         .results = isatty(fileno(results)) ? results : NULL,
                         .in_place = isatty(fileno(file))};
}

static void format_duration(double seconds, char *text, size_t size) {
  const int64_t whole = (int64_t)ceil(fmin(seconds, 1e12));
  if (whole < 60)
    snprintf(text, size, "%" PRId64 " s", whole);
  else if (whole < 3600)
    snprintf(text, size, "%" PRId64 " min %" PRId64 " s", whole / 60, whole % 60);
  else
    snprintf(text, size, "%" PRId64 " h %" PRId64 " min", whole / 3600, whole / 60 % 60);
}

// Plugins print results without telling us. So the codes that erase the line are left waiting in
// the results' buffer, and reach the terminal just ahead of the next row.
static void draw_in_place(yoke_progress *progress, const char *line) {
  struct winsize window = {0};
  ioctl(fileno(progress->file), TIOCGWINSZ, &window);
  const int width = window.ws_col ? window.ws_col - 1 : (int)strlen(line);

  if (progress->results) fflush(progress->results);
  fprintf(progress->file, ERASE_LINE "%.*s", width, line);
  fflush(progress->file);
  if (progress->results) fputs(ERASE_LINE, progress->results);
  progress->on_screen = true;
}

static void show(yoke_progress *progress, double now, const char *unit) {
  const int64_t done = progress->latest, total = progress->total;
  const double elapsed = now - progress->started;
  const double rate = (double)(done - progress->first) / elapsed;
  char left[48], line[256];
  format_duration((double)(total - done) / rate, left, sizeof left);
  snprintf(line, sizeof line, "%s: %" PRId64 " of %" PRId64 " %s (%d%%), %.*f %s/s, %s left",
           progress->label, done, total, unit, (int)(100.0 * (double)done / (double)total),
           rate < 100 ? 2 : 0, rate, unit, left);
  if (progress->in_place) {
    draw_in_place(progress, line);
    progress->next_due = now + terminal_period;
  } else {
    fprintf(progress->file, "%s\n", line);
    progress->next_due = now + fmin(elapsed, plain_longest_period);
  }
}

void yoke_progress_update(yoke_progress *progress, double now, const char *label, int64_t done,
                          int64_t total, const char *unit) {
  if (progress->label && progress->label != label) return;
  if (done >= total) {
    yoke_progress_end(progress);
    return;
  }
  if (!progress->label || total != progress->total || done < progress->latest) {
    progress->label = label;
    progress->first = done;
    progress->total = total;
    progress->started = now;
    progress->next_due = now + (progress->in_place ? terminal_delay : plain_delay);
  }
  progress->latest = done;
  if (now >= progress->next_due && done > progress->first) show(progress, now, unit);
}

void yoke_progress_erase(yoke_progress *progress) {
  if (!progress->on_screen) return;
  if (progress->results) fflush(progress->results);
  fputs(ERASE_LINE, progress->file);
  fflush(progress->file);
  progress->on_screen = false;
}

void yoke_progress_end(yoke_progress *progress) {
  yoke_progress_erase(progress);
  progress->label = NULL;
}
