target_sources(track_parts PRIVATE finder.c map.c setup.c)
