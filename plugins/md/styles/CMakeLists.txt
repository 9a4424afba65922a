target_sources(md_parts PRIVATE coulomb.c exclusions.c mixing.c pair_coeff.c pair_forces.c pair_model.c
                                pair_source.c pair_style.c pair_text.c potential_file.c)
