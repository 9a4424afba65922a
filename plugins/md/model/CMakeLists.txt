target_sources(md_parts PRIVATE box.c units.c)
