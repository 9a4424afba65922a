yoke_add_plugin(msd SOURCES plugin.c KERNEL_ROOT "${YOKE_KERNEL_DIR}" KERNELS msd/displacement.h)
target_link_libraries(msd PRIVATE yoke::md)
target_compile_definitions(msd PRIVATE MSD_VERSION="${PROJECT_VERSION}")
