# Run by CPack. Its own scan would read every file, and make the package require CUDA and ROCm.
if(NOT CPACK_GENERATOR STREQUAL "DEB")
  return()
endif()

set(modules "${CPACK_YOKE_BUILD}/lib/yoke")
file(GLOB plugins "${modules}/plugins/*.so")
set(scratch "${CPACK_YOKE_BUILD}/packaging")
file(WRITE "${scratch}/debian/control" "")
execute_process(
  COMMAND dpkg-shlibdeps -O "${CPACK_YOKE_BUILD}/bin/yoke" "${modules}/backends/cpu.so"
          "${modules}/backends/check.so" ${plugins}
  WORKING_DIRECTORY "${scratch}"
  OUTPUT_VARIABLE linked OUTPUT_STRIP_TRAILING_WHITESPACE
  ERROR_VARIABLE complaints RESULT_VARIABLE failed)
if(failed)
  message(FATAL_ERROR "${complaints}A .deb needs a build on Debian's libraries; else use -G TGZ.")
endif()
string(REPLACE "shlibs:Depends=" "" linked "${linked}")

# Open MPI starts even a single rank through the programs that come with its launcher.
file(REAL_PATH "${CPACK_YOKE_MPIEXEC}" mpiexec)
execute_process(COMMAND dpkg-query --search "${mpiexec}" OUTPUT_VARIABLE launcher
                COMMAND_ERROR_IS_FATAL ANY)
string(REGEX MATCH "^[^:]+" launcher "${launcher}")

set(kernel_compiler "gcc, libc6-dev")
set(loaded_on_first_use "libopenblas0, libfftw3-double3, libfftw3-single3")
set(CPACK_DEBIAN_PACKAGE_DEPENDS "${linked}, ${launcher}, ${kernel_compiler}, ${loaded_on_first_use}")
