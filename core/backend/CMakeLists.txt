yoke_add_core_part(backend SOURCES load.c)

# What several back ends use. Each takes only the files that it calls.
add_library(yoke_backend_common STATIC signature.c host/blas.c host/compile.c host/fft.c
                                       host/module.c host/process.c)
target_include_directories(yoke_backend_common PUBLIC "${YOKE_KERNEL_DIR}")
target_link_libraries(yoke_backend_common PUBLIC yoke_core_headers ${CMAKE_DL_LIBS}
                      PRIVATE PkgConfig::XXHASH)

# yoke_add_backend(NAME SOURCES ... [USES ...]): builds NAME.so as the target yoke_backend_NAME.
add_custom_target(yoke_backends)
function(yoke_add_backend name)
  cmake_parse_arguments(PARSE_ARGV 1 backend "" "" "SOURCES;USES")
  add_library(yoke_backend_${name} MODULE ${backend_SOURCES})
  target_link_libraries(yoke_backend_${name} PRIVATE yoke_backend_common ${backend_USES})
  set_target_properties(yoke_backend_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name}
                        LIBRARY_OUTPUT_DIRECTORY "${YOKE_BACKEND_DIR}")
  add_dependencies(yoke_backends yoke_backend_${name})
endfunction()

# Each GPU back end compiles these against the vendor.h of its own folder.
set(gpu_sources blas.c compile.c device.c entry.c fft.c program.c share.c)
list(TRANSFORM gpu_sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/gpu/")

add_subdirectory(cpu)
add_subdirectory(cuda)
add_subdirectory(hip)
add_subdirectory(check)
