target_sources(md_parts PRIVATE atoms.c)
