target_sources(musr_parts PRIVATE asymmetry.c group.c histogram.c points.c simulation.c xy.c)
