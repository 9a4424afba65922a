add_library(yoke_jit_test_support STATIC counting.c)
target_link_libraries(yoke_jit_test_support PUBLIC yoke_test_support)
yoke_embed_kernels(yoke_jit_test_support jit_test_kernels "${CMAKE_CURRENT_SOURCE_DIR}/kernels"
                   constants.c flat.c launches.c teams.c types.h)

foreach(name flat launches teams programs)
  yoke_add_c_test(jit_${name} SOURCES ${name}.c LINKS yoke_jit_test_support DEVICES cpu check cuda)
endforeach()
yoke_add_c_test(jit_collective SOURCES collective.c LINKS yoke_jit_test_support RANKS 3
                DEVICES cpu cuda)
yoke_add_c_test(jit_cache SOURCES cache.c LINKS yoke_jit_test_support)
yoke_add_c_test(jit_host SOURCES host.c LINKS yoke_jit_test_support)
yoke_add_c_test(jit_nvrtc SOURCES nvrtc.c LINKS yoke_jit_test_support)
if(YOKE_HIP_PLATFORM STREQUAL "amd")
  yoke_add_c_test(jit_hiprtc SOURCES hiprtc.c LINKS yoke_jit_test_support)
endif()

# Threads share out grids and need real atomics, however few cores the machine has.
set_property(TEST jit_flat.cpu jit_teams.cpu APPEND PROPERTY ENVIRONMENT OMP_NUM_THREADS=3)
