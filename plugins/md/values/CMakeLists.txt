target_sources(
  md_parts
  PRIVATE atom_formula.c attribute.c group_functions.c measure.c queries.c reference.c reference_words.c
          step_functions.c terms.c value.c values.c vector_formula.c zone.c)
