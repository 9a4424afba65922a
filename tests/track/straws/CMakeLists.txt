set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
yoke_add_plugin(straws_probe SOURCES probe.c)
target_link_libraries(straws_probe PRIVATE straws)

yoke_add_python_test(straws_geometry test_geometry.py)
yoke_add_python_test(straws_panda test_panda.py)
yoke_add_python_test(straws_sim test_sim.py DEVICES cpu check cuda)
yoke_add_python_test(straws_pipeline test_pipeline.py DEVICES cpu check cuda)
set_property(TEST straws_pipeline.check APPEND PROPERTY LABELS long)
