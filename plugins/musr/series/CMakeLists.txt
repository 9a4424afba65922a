target_sources(musr_parts PRIVATE members.c series.c table.c)
