#include "report/report.h"

#include "memory/memory.h"
#include "report/print.h"
#include "report/trace.h"
#include "timing/regions.h"

#include <string.h>

// What a run prints; `yoke report` leaves nothing out.
static const double LEAST_SHARE = 0.005;

static const yoke_sheet_column region_columns[YOKE_REGION_COLUMNS] = {
    [YOKE_COLUMN_CALLS] = {"calls", "1"},
    [YOKE_COLUMN_HOST] = {"host", "s"},
    [YOKE_COLUMN_DEVICE] = {"device", "s"},
    [YOKE_COLUMN_UNACCOUNTED] = {"unaccounted", "s"},
    [YOKE_COLUMN_UPLOAD_BYTES] = {"upload_bytes", "B"},
    [YOKE_COLUMN_DOWNLOAD_BYTES] = {"download_bytes", "B"},
    [YOKE_COLUMN_MPI_BYTES] = {"mpi_bytes", "B"},
    [YOKE_COLUMN_IO_BYTES] = {"io_bytes", "B"},
    [YOKE_COLUMN_COSTS + YOKE_COST_UPLOAD] = {"upload", "s"},
    [YOKE_COLUMN_COSTS + YOKE_COST_DOWNLOAD] = {"download", "s"},
    [YOKE_COLUMN_COSTS + YOKE_COST_DEVICE_WAIT] = {"device_wait", "s"},
    [YOKE_COLUMN_COSTS + YOKE_COST_MPI_WAIT] = {"mpi_wait", "s"},
    [YOKE_COLUMN_COSTS + YOKE_COST_COMPILATION] = {"compilation", "s"},
    [YOKE_COLUMN_COSTS + YOKE_COST_IO] = {"io", "s"}};
static const yoke_sheet_column memory_columns[YOKE_MEMORY_COLUMNS] = {
    [YOKE_COLUMN_DEVICE_PEAK] = {"memory/device_peak", "B"},
    [YOKE_COLUMN_PINNED_PEAK] = {"memory/pinned_peak", "B"}};

static const yoke_sheet_layout region_layout = {"region", region_columns, YOKE_REGION_COLUMNS};
static const yoke_sheet_layout memory_layout = {"memory/owner", memory_columns,
                                                YOKE_MEMORY_COLUMNS};

static void name_entry(yoke_sheet_entry *entry, const yoke_sheet_entry *parent, const char *name) {
  char *end = entry->name;
  if (parent)
    end += snprintf(end, sizeof entry->name, "%.*s/", YOKE_ROW_NAME_BYTES - 2, parent->name);
  snprintf(end, sizeof entry->name - (end - entry->name), "%s", name);
  while ((end = strchr(end, '/'))) *end = '|';
}

static void describe_region(const yoke_region_totals *totals, double *values) {
  values[YOKE_COLUMN_CALLS] = (double)totals->calls;
  values[YOKE_COLUMN_HOST] = totals->host_seconds;
  values[YOKE_COLUMN_DEVICE] = totals->device_seconds;
  values[YOKE_COLUMN_UPLOAD_BYTES] = (double)totals->cost_bytes[YOKE_COST_UPLOAD];
  values[YOKE_COLUMN_DOWNLOAD_BYTES] = (double)totals->cost_bytes[YOKE_COST_DOWNLOAD];
  values[YOKE_COLUMN_MPI_BYTES] = (double)totals->cost_bytes[YOKE_COST_MPI_WAIT];
  values[YOKE_COLUMN_IO_BYTES] = (double)totals->cost_bytes[YOKE_COST_IO];
  memcpy(&values[YOKE_COLUMN_COSTS], totals->cost_seconds, sizeof totals->cost_seconds);
}

static void describe_regions(const yoke_region_totals *totals, int count, int rank,
                             yoke_sheet_entry *entries) {
  for (int k = 0; k < count; k++) {
    int parent = k - 1;
    while (parent >= 0 && totals[parent].depth >= totals[k].depth) parent--;
    name_entry(&entries[k], parent >= 0 ? &entries[parent] : NULL, totals[k].name);
    entries[k].rank = rank;
    describe_region(&totals[k], entries[k].values);
    if (parent < 0) continue;
    double *unaccounted = &entries[parent].values[YOKE_COLUMN_UNACCOUNTED];
    if (parent == k - 1) *unaccounted = totals[parent].host_seconds;
    *unaccounted -= totals[k].host_seconds;
  }
}

static yoke_status gather_regions(yoke_session *session, yoke_sheet *sheet) {
  yoke_region_totals *totals = NULL;
  int count = 0;
  YOKE_TRY(yoke_timers_read(session->timers, &totals, &count));
  yoke_sheet_entry *entries = yoke_allocate(&session->error, count, sizeof *entries);
  if (entries) describe_regions(totals, count, yoke_comm_rank(session->world), entries);
  free(totals);
  const yoke_status status =
      entries ? yoke_sheet_gather(sheet, session->world, entries, count) : YOKE_FAILED;
  free(entries);
  return status;
}

static void describe_owner(const yoke_session *session, const yoke_stage *stage,
                           yoke_sheet_entry *entry) {
  const yoke_usage usage = yoke_memory_usage(session->memory, stage);
  entry->rank = yoke_comm_rank(session->world);
  for (int kind = 0; kind < YOKE_MEMORY_KINDS; kind++)
    entry->values[kind == YOKE_MEMORY_DEVICE ? YOKE_COLUMN_DEVICE_PEAK : YOKE_COLUMN_PINNED_PEAK] +=
        (double)usage.peak[kind];
}

static yoke_status gather_memory(yoke_session *session, yoke_sheet *sheet) {
  int count = 1;
  while (yoke_memory_stage_at(session->memory, count - 1)) count++;
  yoke_sheet_entry *entries = yoke_allocate(&session->error, count, sizeof *entries);
  if (!entries) return YOKE_FAILED;
  name_entry(&entries[0], NULL, "total");
  describe_owner(session, NULL, &entries[0]);
  for (int k = 1; k < count; k++) {
    const yoke_stage *stage = yoke_memory_stage_at(session->memory, count - 1 - k);
    name_entry(&entries[k], &entries[0], stage->name);
    describe_owner(session, stage, &entries[k]);
  }
  const yoke_status status = yoke_sheet_gather(sheet, session->world, entries, count);
  free(entries);
  return status;
}

static yoke_status write_report(yoke_session *session, FILE *stream, yoke_sheet *regions,
                                yoke_sheet *memory) {
  YOKE_TRY(gather_regions(session, regions));
  YOKE_TRY(gather_memory(session, memory));
  if (yoke_comm_rank(session->world) == 0) yoke_report_print(stream, regions, memory, LEAST_SHARE);
  if (!session->store) return YOKE_OK;
  yoke_stage timing = {
      .services = session->services, .session = session, .name = "timing", .comm = session->world};
  YOKE_TRY(yoke_sheet_store(regions, &timing));
  YOKE_TRY(yoke_sheet_store(memory, &timing));
  return yoke_trace_store(&timing);
}

yoke_status yoke_report_write(yoke_session *session, FILE *stream) {
  yoke_sheet regions = {.layout = &region_layout, .error = &session->error};
  yoke_sheet memory = {.layout = &memory_layout, .error = &session->error};
  const yoke_status status = write_report(session, stream, &regions, &memory);
  yoke_sheet_free(&regions);
  yoke_sheet_free(&memory);
  return status;
}

static yoke_status show_run(yoke_reader *reader, FILE *stream) {
  char **names = NULL, **texts = NULL, path[512];
  int64_t count = 0, rows = 0;
  YOKE_TRY(yoke_reader_list(reader, "/run", &names, &count));
  for (int64_t k = 0; k < count; k++) {
    snprintf(path, sizeof path, "/run/%s", names[k]);
    YOKE_TRY(yoke_reader_texts(reader, path, &texts, &rows));
    if (rows == 1 && (!strchr(texts[0], '\n') || !strcmp(names[k], "error")))
      fprintf(stream, "%-17s %s\n", names[k], texts[0]);
  }
  fputc('\n', stream);
  return YOKE_OK;
}

static yoke_status show_report(yoke_reader *reader, const char *path, FILE *stream,
                               yoke_sheet *regions, yoke_sheet *memory) {
  YOKE_TRY(show_run(reader, stream));
  if (!yoke_reader_has(reader, "/timing")) {
    fputs("There is no timing report, since the run did not reach its end.\n", stream);
    return YOKE_OK;
  }
  YOKE_TRY(yoke_sheet_load(regions, reader, path));
  YOKE_TRY(yoke_sheet_load(memory, reader, path));
  yoke_report_print(stream, regions, memory, 0);
  return YOKE_OK;
}

yoke_status yoke_report_show(yoke_error *error, const char *path, FILE *stream) {
  yoke_reader *reader = NULL;
  YOKE_TRY(yoke_reader_open(error, path, &reader));
  yoke_sheet regions = {.layout = &region_layout, .error = error};
  yoke_sheet memory = {.layout = &memory_layout, .error = error};
  const yoke_status status = show_report(reader, path, stream, &regions, &memory);
  yoke_sheet_free(&regions);
  yoke_sheet_free(&memory);
  yoke_reader_close(reader);
  return status;
}
