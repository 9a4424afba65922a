set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
yoke_add_plugin(feeder SOURCES feeder.c)
yoke_add_python_test(histogram test_histogram.py DEVICES cpu check cuda)
