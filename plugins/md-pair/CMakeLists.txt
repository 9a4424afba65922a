file(GLOB kernel_files CONFIGURE_DEPENDS RELATIVE "${YOKE_KERNEL_DIR}"
     "${YOKE_KERNEL_DIR}/md-pair/*.[ch]")
yoke_add_plugin(
  md-pair
  SOURCES buck.c compute_group_group.c compute_pair.c formula.c lj_cut.c morse.c plugin.c soft.c
          spline.c table.c table_file.c zbl.c zero.c
  KERNEL_ROOT "${YOKE_KERNEL_DIR}"
  KERNELS ${kernel_files})
target_include_directories(md-pair PRIVATE "${YOKE_KERNEL_DIR}")
target_link_libraries(md-pair PRIVATE yoke::md)
target_compile_definitions(md-pair PRIVATE MD_PAIR_VERSION="${PROJECT_VERSION}")
