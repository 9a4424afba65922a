target_sources(md_parts PRIVATE lj_cut.c mixing.c pair.c pair_model.c potential_file.c)
