yoke_add_plugin(spots SOURCES plugin.c KERNEL_ROOT "${YOKE_KERNEL_DIR}" KERNELS spots/draw.c)
target_compile_definitions(spots PRIVATE SPOTS_VERSION="${PROJECT_VERSION}")
