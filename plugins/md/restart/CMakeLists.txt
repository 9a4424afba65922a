target_sources(md_parts PRIVATE head.c read.c write.c)
