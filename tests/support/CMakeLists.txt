add_library(yoke_test_support STATIC fixture.c)
target_include_directories(yoke_test_support PUBLIC "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(yoke_test_support PUBLIC yoke_core PkgConfig::CMOCKA)
