target_sources(
  md_parts PRIVATE
  ahead.c alarms.c atoms.c buffers.c checkpoint.c deformation.c domain.c engine.c exact.c exclusions.c
  halo.c layout.c lists.c measures.c migrate.c motion.c overlap.c pair.c programs.c rebuild.c
  rows.c scratch.c sort.c sources.c tables.c topology.c topology_faults.c total.c)

file(GLOB kernel_files CONFIGURE_DEPENDS RELATIVE "${YOKE_KERNEL_DIR}" "${YOKE_KERNEL_DIR}/md/*.[ch]")
yoke_embed_kernels(md_parts md_kernels "${YOKE_KERNEL_DIR}" ${kernel_files})
