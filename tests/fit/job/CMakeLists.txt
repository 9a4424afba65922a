set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}/plugins")
yoke_add_plugin(ramps SOURCES plugins/ramps.c)

foreach(name fits sources pipeline)
  yoke_add_python_test(fit_${name} test_${name}.py DEVICES cpu check cuda)
endforeach()
yoke_add_python_test(fit_refusals test_refusals.py)
yoke_add_python_test(fit_pulls test_pulls.py DEVICES cpu cuda)

foreach(name nist wide)
  yoke_add_python_test(fit_${name} test_${name}.py DEVICES cpu cuda)
  set_property(TEST fit_${name}.cpu fit_${name}.cuda APPEND PROPERTY LABELS long)
endforeach()
set_property(TEST fit_fits.check APPEND PROPERTY LABELS long)
