yoke_add_c_test(musr_random SOURCES random.c LINKS musr_parts)
yoke_add_python_test(musr test_musr.py DEVICES cpu check cuda)
yoke_add_python_test(musr_series test_series.py DEVICES check cuda)

# A test for each class of the file, so that they run side by side.
foreach(class Quick Objectives Fits Errors)
  yoke_register_test(musr_reference_${class} "cpu;cuda" "${Python3_EXECUTABLE}"
                     "${CMAKE_CURRENT_SOURCE_DIR}/test_reference.py" ${class})
  if(NOT class STREQUAL Quick)
    set_property(TEST musr_reference_${class}.cpu musr_reference_${class}.cuda APPEND
                 PROPERTY LABELS long)
  endif()
endforeach()
