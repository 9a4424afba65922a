target_sources(track_parts PRIVATE finder.c settings.c tables.c workspace.c)
