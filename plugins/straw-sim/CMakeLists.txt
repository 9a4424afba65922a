yoke_add_plugin(
  straw-sim
  SOURCES events.c plugin.c schedule.c settings.c slice.c
  KERNEL_ROOT "${YOKE_KERNEL_DIR}"
  KERNELS ${STRAW_KERNELS} straw-sim/flight.h straw-sim/particles.h straw-sim/shared.h
          straw-sim/slice.c straw-sim/sources.h)
target_link_libraries(straw-sim PRIVATE straws)
target_compile_definitions(straw-sim PRIVATE STRAW_SIM_VERSION="${PROJECT_VERSION}")
