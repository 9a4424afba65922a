#include "report/print.h"

#include <math.h>
#include <string.h>

// With the eight columns of numbers, a line is 100 characters long.
enum { NAME_WIDTH = 28, WIDTH = 9 };

typedef struct cell {
  char text[32];
} cell;

static cell seconds(double value) {
  cell result = {"-"};
  const int decimals = value < 100 ? 4 : value < 1e5 ? 1 : 0;
  if (value > 0) snprintf(result.text, sizeof result.text, "%.*f", decimals, value);
  return result;
}

static cell bytes(double value) {
  static const char *const units[] = {"B", "kB", "MB", "GB", "TB", "PB"};
  cell result = {"-"};
  int unit = 0;
  for (; value >= 999.5 && unit + 1 < YOKE_COUNT(units); unit++) value /= 1000;
  if (value > 0) snprintf(result.text, sizeof result.text, "%.3g %s", value, units[unit]);
  return result;
}

static cell calls(double value) {
  cell result;
  if (value < 1e8)
    snprintf(result.text, sizeof result.text, "%.0f", value);
  else
    snprintf(result.text, sizeof result.text, "%.2e", value);
  return result;
}

static cell share(double part, double whole) {
  cell result;
  snprintf(result.text, sizeof result.text, "%.1f%%", 100 * part / whole);
  return result;
}

static void print_line(FILE *stream, const char *name, int indent, const cell *cells, int count) {
  fprintf(stream, "%*s%-*.*s", indent, "", NAME_WIDTH - indent, NAME_WIDTH - indent, name);
  for (int k = 0; k < count; k++) fprintf(stream, " %*s", WIDTH - 1, cells[k].text);
  fputc('\n', stream);
}

#define PRINT_LINE(stream, name, indent, ...)                                                      \
  print_line(stream, name, indent, (cell[]){__VA_ARGS__}, YOKE_COUNT(((cell[]){__VA_ARGS__})))

static int indent_of(const char *path) {
  int depth = 0;
  for (; *path; path++) depth += *path == '/';
  return depth < NAME_WIDTH / 4 ? 2 * depth : NAME_WIDTH / 2;
}

static const char *last_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

static double mean(const yoke_sheet *sheet, const yoke_sheet_row *row, int column) {
  return yoke_sheet_spread(sheet, row, column).mean;
}

// Of a region with all that is below it.
static double mean_within(const yoke_sheet *regions, const yoke_sheet_row *top, int column) {
  const size_t length = strlen(top->name);
  double sum = mean(regions, top, column);
  for (const yoke_sheet_row *row = top->next;
       row && !strncmp(row->name, top->name, length) && row->name[length] == '/'; row = row->next)
    sum += mean(regions, row, column);
  return sum;
}

static void print_regions(FILE *stream, const yoke_sheet *regions, double least_share) {
  const double wall = mean(regions, regions->first, YOKE_COLUMN_HOST);
  char title[NAME_WIDTH + 1];
  snprintf(title, sizeof title, "Seconds on %d rank%s", regions->ranks,
           regions->ranks == 1 ? "" : "s");
  PRINT_LINE(stream, title, 0, {"calls"}, {"min"}, {"mean"}, {"max"}, {"share"}, {"device"},
             {"dev wait"}, {"MPI wait"});
  for (const yoke_sheet_row *row = regions->first; row; row = row->next) {
    const yoke_spread host = yoke_sheet_spread(regions, row, YOKE_COLUMN_HOST);
    const yoke_spread device = yoke_sheet_spread(regions, row, YOKE_COLUMN_DEVICE);
    if (fmax(host.most, device.most) < least_share * wall) continue;
    PRINT_LINE(stream, last_name(row->name), indent_of(row->name),
               calls(yoke_sheet_spread(regions, row, YOKE_COLUMN_CALLS).most), seconds(host.least),
               seconds(host.mean), seconds(host.most), share(host.mean, wall), seconds(device.mean),
               seconds(mean_within(regions, row, YOKE_COLUMN_COSTS + YOKE_COST_DEVICE_WAIT)),
               seconds(mean_within(regions, row, YOKE_COLUMN_COSTS + YOKE_COST_MPI_WAIT)));
  }
  const yoke_spread rest = yoke_sheet_spread(regions, NULL, YOKE_COLUMN_UNACCOUNTED);
  PRINT_LINE(stream, "unaccounted", 0, {""}, seconds(rest.least), seconds(rest.mean),
             seconds(rest.most), share(rest.mean, wall));
}

static void print_costs(FILE *stream, const yoke_sheet *regions) {
  static const struct {
    const char *name;
    int bytes_column; // 0: none
  } costs[YOKE_COSTS] = {[YOKE_COST_UPLOAD] = {"upload", YOKE_COLUMN_UPLOAD_BYTES},
                         [YOKE_COST_DOWNLOAD] = {"download", YOKE_COLUMN_DOWNLOAD_BYTES},
                         [YOKE_COST_DEVICE_WAIT] = {"device wait", 0},
                         [YOKE_COST_MPI_WAIT] = {"MPI wait", YOKE_COLUMN_MPI_BYTES},
                         [YOKE_COST_COMPILATION] = {"compilation", 0},
                         [YOKE_COST_IO] = {"HDF5 output", YOKE_COLUMN_IO_BYTES}};
  const double wall = mean(regions, regions->first, YOKE_COLUMN_HOST);
  PRINT_LINE(stream, "Within these", 0, {"bytes"}, {"min"}, {"mean"}, {"max"}, {"share"});
  for (int cost = 0; cost < YOKE_COSTS; cost++) {
    const yoke_spread time = yoke_sheet_spread(regions, NULL, YOKE_COLUMN_COSTS + cost);
    const int column = costs[cost].bytes_column;
    const double moved = column ? regions->ranks * mean(regions, NULL, column) : 0;
    if (time.most > 0 || moved > 0)
      PRINT_LINE(stream, costs[cost].name, 2, bytes(moved), seconds(time.least), seconds(time.mean),
                 seconds(time.most), share(time.mean, wall));
  }
}

static void print_memory(FILE *stream, const yoke_sheet *memory) {
  PRINT_LINE(stream, "Peak memory of a rank", 0, {"device:"}, {"min"}, {"mean"}, {"max"},
             {"pinned:"}, {"min"}, {"mean"}, {"max"});
  for (const yoke_sheet_row *row = memory->first; row; row = row->next) {
    const yoke_spread device = yoke_sheet_spread(memory, row, YOKE_COLUMN_DEVICE_PEAK);
    const yoke_spread pinned = yoke_sheet_spread(memory, row, YOKE_COLUMN_PINNED_PEAK);
    PRINT_LINE(stream, last_name(row->name), 2 + indent_of(row->name), {""}, bytes(device.least),
               bytes(device.mean), bytes(device.most), {""}, bytes(pinned.least),
               bytes(pinned.mean), bytes(pinned.most));
  }
}

void yoke_report_print(FILE *stream, const yoke_sheet *regions, const yoke_sheet *memory,
                       double least_share) {
  print_regions(stream, regions, least_share);
  print_costs(stream, regions);
  print_memory(stream, memory);
  fflush(stream);
}
