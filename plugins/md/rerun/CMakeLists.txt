target_sources(md_parts PRIVATE frames.c rerun.c)
