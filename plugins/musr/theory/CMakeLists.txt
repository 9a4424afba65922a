target_sources(musr_parts PRIVATE functions.c theory.c)

# A function for formulas brings its source as one text, which goes into other plugins' programs.
# So this joins kernel files, each after those it includes, into `const char SYMBOL[]`.
function(musr_join_kernels symbol)
  foreach(name IN LISTS ARGN)
    set(path "${YOKE_KERNEL_DIR}/musr/${name}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
    file(READ "${path}" text)
    string(APPEND joined "${text}")
  endforeach()
  string(REGEX REPLACE "#include \"musr/[^\n]*" "" joined "${joined}")
  string(HEX "${joined}" bytes)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${bytes}")
  file(CONFIGURE OUTPUT ${symbol}.c CONTENT "const char ${symbol}[] = {${bytes}0};\n")
  target_sources(musr_parts PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/${symbol}.c")
endfunction()

musr_join_kernels(musr_dawson_source dawson.h)
musr_join_kernels(musr_kubo_toyabe_source table_sizes.h dual.h column.h fields.h static.h coarse.h
                  collisions.h kubo_toyabe.h)
