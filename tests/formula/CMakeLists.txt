yoke_add_c_test(formula SOURCES test_formula.c LINKS yoke_core)
yoke_add_c_test(formula_translation SOURCES test_translation.c LINKS yoke_core)
yoke_add_c_test(formula_compiled SOURCES test_compiled.c rig.c LINKS yoke_test_support
                DEVICES cpu check cuda)
yoke_add_c_test(formula_random SOURCES test_random.c rig.c LINKS yoke_test_support
                DEVICES cpu check cuda)

set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/plugins")
yoke_add_plugin(collector SOURCES plugins/collector.c)
foreach(version 1 2)
  yoke_add_plugin(greeter${version} SOURCES plugins/greeter.c)
  target_compile_definitions(greeter${version} PRIVATE VERSION=${version})
endforeach()
yoke_add_python_test(formula_offers test_offers.py)
