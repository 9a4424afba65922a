find_package(ZLIB REQUIRED)
target_link_libraries(md_parts PRIVATE ZLIB::ZLIB)
target_sources(md_parts PRIVATE lines.c words.c)
