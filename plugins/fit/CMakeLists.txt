# What plugins that add to fit include.
add_library(yoke_fit_headers INTERFACE)
add_library(yoke::fit ALIAS yoke_fit_headers)
target_include_directories(yoke_fit_headers INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")

# A library first, so that tests and benchmarks can link its parts.
add_library(fit_parts STATIC)
target_include_directories(fit_parts PUBLIC . "${YOKE_KERNEL_DIR}")
target_link_libraries(fit_parts PUBLIC yoke::headers yoke::fit m)

file(GLOB kernel_files CONFIGURE_DEPENDS RELATIVE "${YOKE_KERNEL_DIR}" "${YOKE_KERNEL_DIR}/fit/*.[ch]")
yoke_embed_kernels(fit_parts fit_kernels "${YOKE_KERNEL_DIR}" ${kernel_files})

foreach(part batch interface job minimiser pass)
  add_subdirectory(${part})
endforeach()

yoke_add_plugin(fit SOURCES plugin.c)
target_link_libraries(fit PRIVATE fit_parts)
target_compile_definitions(fit PRIVATE FIT_VERSION="${PROJECT_VERSION}")
