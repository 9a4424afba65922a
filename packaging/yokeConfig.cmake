# find_package(yoke) gives yoke_add_plugin(), the program as yoke::yoke, and the headers as
# yoke::headers, yoke::md and yoke::fit.
if(CMAKE_VERSION VERSION_LESS 3.22)
  set(yoke_NOT_FOUND_MESSAGE "yoke's plugins need CMake 3.22 or newer")
  set(yoke_FOUND FALSE)
  return()
endif()
include("${CMAKE_CURRENT_LIST_DIR}/yokeTargets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/YokePlugin.cmake")
