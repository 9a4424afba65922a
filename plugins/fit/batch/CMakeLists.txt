target_sources(fit_parts PRIVATE batch.c chunks.c formulas.c inputs.c problem.c results.c source.c
                                 summary.c)
