yoke_add_c_test(musr_theory_lines SOURCES test_lines.c LINKS musr_parts yoke_test_support)
yoke_add_c_test(musr_theory SOURCES test_functions.c reference.c rig.c
                LINKS musr_parts yoke_test_support DEVICES cpu check cuda)
