# A library first, so that tests and fuzzers can link its parts.
add_library(musr_parts STATIC quirks.c)
target_include_directories(musr_parts PUBLIC . "${YOKE_KERNEL_DIR}")
target_link_libraries(musr_parts PUBLIC yoke::headers yoke::fit m)

foreach(part fitting msr readers runs series theory)
  add_subdirectory(${part})
endforeach()

yoke_add_plugin(musr SOURCES plugin.c)
target_link_libraries(musr PRIVATE musr_parts)
target_compile_definitions(musr PRIVATE MUSR_VERSION="${PROJECT_VERSION}")
