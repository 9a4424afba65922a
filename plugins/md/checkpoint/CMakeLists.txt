target_sources(md_parts PRIVATE checkpoint.c files.c journal.c members.c model.c)
