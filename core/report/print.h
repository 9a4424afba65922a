// The columns of the report's two sheets, and the report as text.
#ifndef YOKE_REPORT_PRINT_H
#define YOKE_REPORT_PRINT_H

#include "report/sheet.h"

typedef enum yoke_region_column {
  YOKE_COLUMN_CALLS,
  YOKE_COLUMN_HOST,
  YOKE_COLUMN_DEVICE,
  YOKE_COLUMN_UNACCOUNTED,
  YOKE_COLUMN_UPLOAD_BYTES,
  YOKE_COLUMN_DOWNLOAD_BYTES,
  YOKE_COLUMN_MPI_BYTES,
  YOKE_COLUMN_IO_BYTES,
  YOKE_COLUMN_COSTS, // plus a yoke_cost
  YOKE_REGION_COLUMNS = YOKE_COLUMN_COSTS + YOKE_COSTS
} yoke_region_column;

typedef enum yoke_memory_column {
  YOKE_COLUMN_DEVICE_PEAK,
  YOKE_COLUMN_PINNED_PEAK,
  YOKE_MEMORY_COLUMNS
} yoke_memory_column;

// Leaves out the regions that stay below `least_share` of the wall time on every rank.
void yoke_report_print(FILE *stream, const yoke_sheet *regions, const yoke_sheet *memory,
                       double least_share);

#endif
