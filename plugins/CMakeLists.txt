set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${YOKE_PLUGIN_DIR}")
add_subdirectory(md)
add_subdirectory(msd)
