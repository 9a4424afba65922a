# A library first, so that tests can link its parts.
add_library(track_parts STATIC)
target_include_directories(track_parts PUBLIC . "${YOKE_KERNEL_DIR}")
target_link_libraries(track_parts PUBLIC straws yoke::headers m)

file(GLOB_RECURSE kernel_files CONFIGURE_DEPENDS RELATIVE "${YOKE_KERNEL_DIR}"
     "${YOKE_KERNEL_DIR}/track/*.[ch]" "${YOKE_KERNEL_DIR}/straws/*.[ch]")
yoke_embed_kernels(track_parts track_kernels "${YOKE_KERNEL_DIR}" ${kernel_files})

foreach(part refined stream triplet)
  add_subdirectory(${part})
endforeach()

yoke_add_plugin(track SOURCES plugin.c)
target_link_libraries(track PRIVATE track_parts)
target_compile_definitions(track PRIVATE TRACK_VERSION="${PROJECT_VERSION}")
