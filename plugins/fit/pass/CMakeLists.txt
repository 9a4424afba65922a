target_sources(fit_parts PRIVATE objective.c pass.c program.c sums.c)
