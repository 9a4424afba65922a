yoke_add_core_part(
  formula
  SOURCES algebra.c characters.c derive.c evaluate.c formula.c graph.c lower.c names.c parse.c
          powers.c scope.c source.c statements.c transcribe.c translate.c
  USES PkgConfig::XXHASH)
# The host evaluates special functions with the kernels' own code.
target_include_directories(yoke_formula PRIVATE "${PROJECT_SOURCE_DIR}/kernels")
