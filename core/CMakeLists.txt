# All that a plugin sees.
add_library(yoke_headers INTERFACE)
add_library(yoke::headers ALIAS yoke_headers)
target_include_directories(yoke_headers INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")

# What the core's parts, its back ends and its tests see.
add_library(yoke_core_headers INTERFACE)
target_include_directories(yoke_core_headers INTERFACE .)
target_compile_definitions(yoke_core_headers INTERFACE YOKE_CORE YOKE_VERSION="${PROJECT_VERSION}")
target_link_libraries(yoke_core_headers INTERFACE yoke::headers)

add_library(yoke_core STATIC base/arena.c base/services.c)
target_link_libraries(yoke_core PUBLIC yoke_core_headers m ${CMAKE_DL_LIBS} Threads::Threads)

# yoke_add_core_part(NAME SOURCES ... [USES ...]): only this part sees the headers of what it USES.
function(yoke_add_core_part name)
  cmake_parse_arguments(PARSE_ARGV 1 part "" "" "SOURCES;USES")
  add_library(yoke_${name} OBJECT ${part_SOURCES})
  target_link_libraries(yoke_${name} PRIVATE yoke_core_headers ${part_USES})
  target_link_libraries(yoke_core PRIVATE yoke_${name})
endfunction()

# Checkpoints hold XXH3 digests, whose values are final from 0.8 on.
pkg_check_modules(XXHASH REQUIRED IMPORTED_TARGET libxxhash>=0.8)
foreach(part backend checkpoint comm driver formula jit job memory placement primitives report store
             table timing)
  add_subdirectory(${part})
endforeach()
