yoke_add_core_part(formula SOURCES evaluate.c formula.c names.c parse.c)
