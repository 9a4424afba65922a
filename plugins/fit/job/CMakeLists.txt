target_sources(fit_parts PRIVATE arena.c columns.c options.c values.c)
