find_package(ZLIB REQUIRED)
target_link_libraries(musr_parts PRIVATE ZLIB::ZLIB)
target_sources(
  musr_parts
  PRIVATE ascii.c cursor.c dat.c data.c db.c files.c formats.c lem.c mdu.c mud.c musr_root.c nexus.c
          psi_bin.c quantity.c reading.c root.c root_records.c search.c text.c wkm.c)
