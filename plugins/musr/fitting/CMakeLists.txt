target_sources(musr_parts PRIVATE commands.c model.c problem.c random.c result.c simulate.c)
