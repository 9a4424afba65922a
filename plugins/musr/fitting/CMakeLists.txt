target_sources(musr_parts PRIVATE commands.c job.c model.c problem.c random.c result.c simulate.c
                                  template.c)
