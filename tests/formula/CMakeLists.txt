yoke_add_c_test(formula SOURCES test_formula.c LINKS yoke_core)
