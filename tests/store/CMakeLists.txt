add_library(store_scratch STATIC scratch.c)
target_link_libraries(store_scratch PUBLIC yoke_test_support)

yoke_add_c_test(store_datasets SOURCES test_datasets.c LINKS store_scratch RANKS 3)
yoke_add_c_test(store_file SOURCES test_file.c LINKS store_scratch)
