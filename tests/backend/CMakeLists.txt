add_library(yoke_test_rig STATIC rig.c)
target_include_directories(yoke_test_rig PRIVATE ..)
target_link_libraries(yoke_test_rig PUBLIC yoke_core PkgConfig::CMOCKA)
yoke_embed_kernels(yoke_test_rig rig_specimens "${CMAKE_CURRENT_SOURCE_DIR}" specimens.h)
add_dependencies(yoke_test_rig yoke_backend_check)

foreach(topic declarations teams waits)
  yoke_add_c_test(check_${topic} SOURCES test_${topic}.c LINKS yoke_test_rig)
endforeach()
