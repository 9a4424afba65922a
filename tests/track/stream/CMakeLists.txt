set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
yoke_add_plugin(toy_track SOURCES toy_track.c KERNELS toy_kernel.h)
target_link_libraries(toy_track PRIVATE track_parts)
yoke_add_python_test(track_stream test_stream.py DEVICES cpu check cuda)
