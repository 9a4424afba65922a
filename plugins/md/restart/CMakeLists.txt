target_sources(md_parts PRIVATE head.c read.c rows.c schedule.c write.c)
