target_sources(musr_parts PRIVATE commands.c formulas.c functions.c input.c parameters.c rewrite.c
                                  run_keys.c runs.c terms.c text.c words.c)
