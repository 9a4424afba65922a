target_sources(musr_parts PRIVATE commands.c describe.c job.c model.c problem.c random.c result.c
                                  simulate.c template.c)
