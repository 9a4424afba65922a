pkg_check_modules(CMOCKA REQUIRED IMPORTED_TARGET cmocka)
find_package(MPI REQUIRED COMPONENTS C)
if(NOT MPIEXEC_EXECUTABLE)
  message(FATAL_ERROR "The tests need mpiexec${MPI_EXECUTABLE_SUFFIX}. Install it and configure in an "
                      "empty folder, or set -DBUILD_TESTING=OFF")
endif()

# The first Python on the path may be one that lacks the system's packages.
if(NOT Python3_EXECUTABLE)
  foreach(python python3 /usr/bin/python3)
    execute_process(COMMAND ${python} -c "import sys, h5py, numpy; print(sys.executable, end='')"
                    OUTPUT_VARIABLE path RESULT_VARIABLE failed ERROR_QUIET)
    if(NOT failed)
      set(Python3_EXECUTABLE "${path}" CACHE FILEPATH "A Python with h5py and NumPy")
      break()
    endif()
  endforeach()
  if(failed)
    message(WARNING "Found no python3 with h5py and numpy: tests that read output files will fail")
  endif()
endif()
find_package(Python3 REQUIRED COMPONENTS Interpreter)

option(YOKE_TEST_HIP "Register the tests of the cuda back end for hip too" OFF)
set(YOKE_TEST_CACHE "${PROJECT_BINARY_DIR}/kernel-cache" CACHE PATH "The kernel cache of the tests")

# Containers run as root, and small machines have fewer cores than the tests have ranks.
set(YOKE_TEST_ENVIRONMENT
    "YOKE=${YOKE_PROGRAM_DIR}/yoke" "YOKE_BUILD=${PROJECT_BINARY_DIR}"
    "YOKE_MPIEXEC=${MPIEXEC_EXECUTABLE}" "YOKE_CACHE=${YOKE_TEST_CACHE}"
    "PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}/support:${CMAKE_CURRENT_SOURCE_DIR}/md"
    PYTHONDONTWRITEBYTECODE=1
    OMPI_ALLOW_RUN_AS_ROOT=1 OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1 OMPI_MCA_rmaps_base_oversubscribe=1
    OMPI_MCA_hwloc_base_binding_policy=none OMPI_MCA_mpi_yield_when_idle=1 OMPI_MCA_pml=ob1
    OMP_WAIT_POLICY=passive)

# Registers a test once, or once per device with YOKE_TEST_DEVICE set and the device as its label.
function(yoke_register_test name devices)
  if(YOKE_TEST_HIP AND "cuda" IN_LIST devices)
    list(APPEND devices hip)
  endif()
  if(NOT devices)
    add_test(NAME ${name} COMMAND ${ARGN})
    set_tests_properties(${name} PROPERTIES ENVIRONMENT "${YOKE_TEST_ENVIRONMENT}" TIMEOUT 600
                                            SKIP_RETURN_CODE 77)
  endif()
  foreach(device IN LISTS devices)
    add_test(NAME ${name}.${device} COMMAND ${ARGN})
    set_tests_properties(
      ${name}.${device} PROPERTIES ENVIRONMENT "${YOKE_TEST_ENVIRONMENT};YOKE_TEST_DEVICE=${device}"
                                   LABELS ${device} TIMEOUT 600 SKIP_RETURN_CODE 77)
  endforeach()
endfunction()

# yoke_add_c_test(NAME SOURCES ... LINKS ... [DEVICES ...] [RANKS N]): a cmocka program.
function(yoke_add_c_test name)
  cmake_parse_arguments(PARSE_ARGV 1 test "" "RANKS" "SOURCES;LINKS;DEVICES")
  add_executable(test_${name} ${test_SOURCES})
  target_include_directories(test_${name} PRIVATE "${PROJECT_SOURCE_DIR}/tests")
  target_link_libraries(test_${name} PRIVATE ${test_LINKS} PkgConfig::CMOCKA)
  if(test_RANKS)
    set(launcher "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG} ${test_RANKS})
  endif()
  yoke_register_test(${name} "${test_DEVICES}" ${launcher} $<TARGET_FILE:test_${name}>)
endfunction()

# yoke_add_python_test(NAME FILE [DEVICES ...] [CLASSES ...]): a unittest file that drives the
# program, or some of its classes.
function(yoke_add_python_test name file)
  cmake_parse_arguments(PARSE_ARGV 2 test "" "" "DEVICES;CLASSES")
  yoke_register_test(${name} "${test_DEVICES}" "${Python3_EXECUTABLE}"
                     "${CMAKE_CURRENT_SOURCE_DIR}/${file}" ${test_CLASSES})
endfunction()

foreach(part support fuzz limits backend checkpoint comm driver formula jit memory placement store timing
             md/average md/balance md/bonded md/checkpoint md/compute md/constraints md/coulomb
             md/engine md/ensembles md/fixes md/kspace md/manybody md/minimise md/molecules
             md/output md/pair md/script md/system md/values msd
             track/stream
             random track/straws
             track/triplet track/refined
             table histogram fit/batch fit/job fit/minimiser fit/pass
             musr/fitting musr/msr musr/readers musr/runs musr/theory resume formats
             examples install interface python)
  add_subdirectory(${part})
endforeach()
