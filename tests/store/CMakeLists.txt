add_library(store_scratch STATIC scratch.c)
target_link_libraries(store_scratch PUBLIC yoke_test_support)

yoke_add_c_test(store_datasets SOURCES test_datasets.c LINKS store_scratch RANKS 3)
yoke_add_c_test(store_file SOURCES test_file.c LINKS store_scratch)

add_executable(store_sample sample.c faults.c)
target_include_directories(store_sample PRIVATE ..)
target_link_libraries(store_sample PRIVATE yoke_core)
yoke_add_python_test(store_segments test_segments.py CLASSES Restarts Faults Writing)
yoke_add_python_test(store_every_fault test_segments.py CLASSES EveryFault)
set_tests_properties(store_every_fault PROPERTIES LABELS long TIMEOUT 1800)
