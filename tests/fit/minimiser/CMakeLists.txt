add_library(minimiser_test_tools STATIC problem.c)
target_link_libraries(minimiser_test_tools PUBLIC yoke_test_support fit_parts)

foreach(topic minima outcomes profiles properties)
  yoke_add_c_test(minimiser_${topic} SOURCES ${topic}.c LINKS minimiser_test_tools)
endforeach()

yoke_add_c_test(minimiser_large SOURCES large.c LINKS minimiser_test_tools DEVICES cpu check cuda)
target_compile_definitions(test_minimiser_large PRIVATE COUNT=1000)
set_property(TEST minimiser_large.check APPEND PROPERTY LABELS long)
yoke_add_c_test(minimiser_ranks SOURCES large.c LINKS minimiser_test_tools RANKS 2)
target_compile_definitions(test_minimiser_ranks PRIVATE COUNT=520)
