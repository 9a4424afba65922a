set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/plugins")
yoke_add_plugin(walk SOURCES plugins/walk.c)
yoke_add_plugin(tally SOURCES plugins/tally.c)
yoke_add_plugin(forgetful SOURCES plugins/tally.c)
target_compile_definitions(forgetful PRIVATE FORGETFUL)

yoke_add_c_test(checkpoint_schedule SOURCES test_schedule.c
                "${PROJECT_SOURCE_DIR}/core/driver/duration.c" LINKS yoke_core)
yoke_add_python_test(checkpoint_restart test_restart.py DEVICES cpu cuda)
yoke_add_python_test(checkpoint_signals test_signals.py CLASSES Signals)
yoke_add_python_test(checkpoint_patience test_signals.py CLASSES Patience)
set_tests_properties(checkpoint_patience PROPERTIES LABELS long)
