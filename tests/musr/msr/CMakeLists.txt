add_library(musr_small_stage STATIC small_stage.c)
target_include_directories(musr_small_stage PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(musr_small_stage PRIVATE yoke_core_headers yoke_formula m)

yoke_add_fuzzer(msr SOURCES fuzz.c round_trip.c LINKS musr_parts musr_small_stage)

foreach(topic parse refusals rewrite)
  yoke_add_c_test(musr_${topic} SOURCES ${topic}.c round_trip.c LINKS musr_parts musr_small_stage)
endforeach()
