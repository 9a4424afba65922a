cmake_minimum_required(VERSION 3.22)
project(yoke VERSION 0.1.0 DESCRIPTION "Simulation plugins on many GPUs" LANGUAGES C)

option(YOKE_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(YOKE_FUZZ "Build tests/fuzz with libFuzzer and the sanitizers; needs clang" OFF)
option(YOKE_WERROR "Treat compiler warnings as errors" OFF)
option(BUILD_TESTING "Build the tests" ON)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# An installed yoke keeps the MPI, HDF5 and CUDA of its build, wherever a cluster has them.
set(CMAKE_INSTALL_RPATH_USE_LINK_PATH ON)

add_compile_definitions(_GNU_SOURCE)
# No contraction: set-up on the host gives the same bits on every processor.
add_compile_options(-Wall -Wextra -Wshadow -Wstrict-prototypes -Wvla -Wno-format-truncation
                    -ffp-contract=off $<$<BOOL:${YOKE_WERROR}>:-Werror>)
if(YOKE_FUZZ)
  add_compile_options(-g -fsanitize=fuzzer-no-link,float-cast-overflow -Wno-unknown-warning-option)
endif()
if(YOKE_SANITIZE OR YOKE_FUZZ)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

# The program finds its modules relative to itself, in the build tree as in an installed one.
set(YOKE_PROGRAM_DIR "${PROJECT_BINARY_DIR}/bin")
set(YOKE_BACKEND_DIR "${PROJECT_BINARY_DIR}/lib/yoke/backends")
set(YOKE_PLUGIN_DIR "${PROJECT_BINARY_DIR}/lib/yoke/plugins")
set(YOKE_KERNEL_DIR "${PROJECT_SOURCE_DIR}/kernels")

find_package(PkgConfig REQUIRED)
find_package(Threads REQUIRED)
include(cmake/YokePlugin.cmake)

add_subdirectory(core)
add_subdirectory(plugins)
add_subdirectory(bench)
add_subdirectory(examples)
add_subdirectory(packaging)
if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
