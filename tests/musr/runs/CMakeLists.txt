yoke_add_c_test(musr_points SOURCES points.c LINKS musr_parts musr_small_stage)
