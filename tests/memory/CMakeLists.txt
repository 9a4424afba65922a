yoke_add_c_test(spans SOURCES spans.c LINKS yoke_core)

add_library(memory_test_tools STATIC graphs.c spy.c tools.c)
target_link_libraries(memory_test_tools PUBLIC yoke_test_support)
yoke_embed_kernels(memory_test_tools memory_test_kernels "${CMAKE_CURRENT_SOURCE_DIR}" kernels.h)

foreach(topic buffers traffic pools random_use recordings primitives fft)
  yoke_add_c_test(${topic} SOURCES ${topic}.c LINKS memory_test_tools DEVICES cpu check cuda)
endforeach()
