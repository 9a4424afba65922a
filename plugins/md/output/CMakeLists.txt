find_package(ZLIB REQUIRED)
target_sources(md_parts PRIVATE number_format.c snapshot.c text_file.c)
target_link_libraries(md_parts PRIVATE ZLIB::ZLIB)
