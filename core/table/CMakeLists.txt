pkg_check_modules(ZLIB REQUIRED IMPORTED_TARGET GLOBAL zlib)

# libcsv has no pkg-config file.
find_path(CSV_INCLUDE_DIR csv.h REQUIRED)
find_library(CSV_LIBRARY csv REQUIRED)
add_library(csv::csv UNKNOWN IMPORTED GLOBAL)
set_target_properties(csv::csv PROPERTIES IMPORTED_LOCATION "${CSV_LIBRARY}"
                                          INTERFACE_INCLUDE_DIRECTORIES "${CSV_INCLUDE_DIR}")

yoke_add_core_part(
  table
  SOURCES cells.c column.c datasets.c header.c layout.c lines.c names.c number.c spool.c table.c
          text.c
  USES csv::csv PkgConfig::ZLIB)
