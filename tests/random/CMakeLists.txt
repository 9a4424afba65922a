yoke_add_c_test(random SOURCES test_random.c LINKS m)
target_include_directories(test_random PRIVATE "${YOKE_KERNEL_DIR}")
