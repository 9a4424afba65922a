add_executable(musr_dump dump.c)
target_link_libraries(musr_dump PRIVATE musr_parts yoke_test_support)
