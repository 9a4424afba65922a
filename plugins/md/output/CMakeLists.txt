find_package(ZLIB REQUIRED)
target_sources(
  md_parts PRIVATE column.c dcd.c dump.c frame.c modify.c number_format.c output.c snapshot.c text_file.c
                   trajectory.c)
target_compile_definitions(md_parts PRIVATE MD_VERSION="${PROJECT_VERSION}")
target_link_libraries(md_parts PRIVATE ZLIB::ZLIB)
