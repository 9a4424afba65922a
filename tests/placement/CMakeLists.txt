yoke_add_c_test(plan SOURCES test_plan.c LINKS yoke_core PkgConfig::HWLOC)

# A folder of back ends whose cards the environment describes, and a program that is placed on them.
foreach(name cpu cuda hip)
  add_library(mock_${name} MODULE mock_backend.c)
  target_link_libraries(mock_${name} PRIVATE yoke_core_headers)
  target_compile_definitions(mock_${name} PRIVATE MOCK_NAME="${name}" MOCK_HAS_CARDS=$<NOT:$<STREQUAL:${name},cpu>>)
  set_target_properties(mock_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                                                LIBRARY_OUTPUT_DIRECTORY mocks)
endforeach()
add_executable(place_ranks place_ranks.c)
target_link_libraries(place_ranks PRIVATE yoke_core)
add_dependencies(place_ranks mock_cpu mock_cuda mock_hip)
yoke_add_python_test(placement test_placement.py)
