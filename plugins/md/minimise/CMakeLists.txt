target_sources(md_parts PRIVATE
  descent.c fire.c keep.c landscape.c line.c line_search.c minimise.c settings.c)
