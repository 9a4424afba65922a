add_executable(musr_dump dump.c)
target_link_libraries(musr_dump PRIVATE musr_parts yoke_test_support)

foreach(name binary text samples)
  yoke_add_python_test(musr_readers_${name} test_${name}.py)
endforeach()
