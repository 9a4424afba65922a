yoke_add_plugin(
  histogram
  SOURCES axis.c plugin.c source.c
  KERNEL_ROOT "${YOKE_KERNEL_DIR}"
  KERNELS histogram/count.h histogram/shared.h)
target_include_directories(histogram PRIVATE "${YOKE_KERNEL_DIR}")
target_compile_definitions(histogram PRIVATE HISTOGRAM_VERSION="${PROJECT_VERSION}")
