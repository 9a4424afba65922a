# What plugins that build on md include.
add_library(yoke_md_headers INTERFACE)
add_library(yoke::md ALIAS yoke_md_headers)
target_include_directories(yoke_md_headers INTERFACE "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>")

# A library first, so that tests can link its parts.
add_library(md_parts STATIC)
target_include_directories(md_parts PUBLIC . "${YOKE_KERNEL_DIR}")
target_link_libraries(md_parts PUBLIC yoke::headers yoke::md m)

foreach(part model balance bonded checkpoint engine instances minimise molecules output rerun restart script styles system values)
  add_subdirectory(${part})
endforeach()

target_compile_definitions(md_parts PUBLIC MD_CORE MD_VERSION="${PROJECT_VERSION}")
yoke_add_plugin(md SOURCES plugin.c)
target_link_libraries(md PRIVATE md_parts)

# yoke_add_md_styles(NAME SOURCE...)
# A shipped plugin of styles. The files of kernels/NAME become `const yoke_source NAME_kernels[]`.
function(yoke_add_md_styles name)
  file(GLOB kernels CONFIGURE_DEPENDS RELATIVE "${YOKE_KERNEL_DIR}" "${YOKE_KERNEL_DIR}/${name}/*.[ch]")
  yoke_add_plugin(${name} SOURCES ${ARGN} KERNEL_ROOT "${YOKE_KERNEL_DIR}" KERNELS ${kernels})
  target_link_libraries(${name} PRIVATE yoke::md)
  target_include_directories(${name} PRIVATE "${YOKE_KERNEL_DIR}")
  target_compile_definitions(${name} PRIVATE MD_VERSION="${PROJECT_VERSION}")
  add_dependencies(md ${name})
endfunction()
