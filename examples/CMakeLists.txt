# Each example is a project of its own. Here its find_package(yoke) has nothing to add.
# `power` is left out, since nothing else needs nvcc.
set(yoke_DIR "${CMAKE_CURRENT_BINARY_DIR}/package")
file(CONFIGURE OUTPUT "${yoke_DIR}/yokeConfig.cmake" CONTENT "")
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
foreach(example contacts geometric heat my_lj)
  add_subdirectory(${example})
endforeach()
