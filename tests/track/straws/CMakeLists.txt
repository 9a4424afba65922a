set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
yoke_add_plugin(straws_probe SOURCES probe.c)
target_link_libraries(straws_probe PRIVATE straws)

yoke_add_python_test(straws_geometry test_geometry.py)
yoke_add_python_test(straws_panda test_panda.py)
yoke_add_python_test(straws_sim test_sim.py DEVICES cpu check cuda)
yoke_add_python_test(straws_quality test_quality.py DEVICES cpu check cuda)
yoke_add_python_test(straws_jobs test_jobs.py DEVICES cpu check cuda)
yoke_add_python_test(straws_peak test_peak.py DEVICES cpu check cuda)
set_property(TEST straws_sim.check straws_quality.check straws_peak.cpu straws_jobs.cpu
             APPEND PROPERTY LABELS long)
