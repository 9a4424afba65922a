target_sources(
  fit_parts PRIVATE cells.c columns.c options.c plot.c points.c print.c problem.c read_parameters.c
                    read_requests.c read_sets.c shares.c solver.c store.c values.c)
