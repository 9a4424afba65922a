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
foreach(name kills hardships)
  yoke_add_python_test(checkpoint_${name} test_${name}.py CLASSES Short DEVICES cpu cuda)
  yoke_add_python_test(checkpoint_many_${name} test_${name}.py CLASSES Long)
endforeach()
set_tests_properties(checkpoint_patience checkpoint_many_kills checkpoint_many_hardships
                     PROPERTIES LABELS long TIMEOUT 1800)
