yoke_add_core_part(jit SOURCES cache.c collective.c jit.c program.c unit.c USES PkgConfig::XXHASH)

file(GLOB dialect CONFIGURE_DEPENDS RELATIVE "${YOKE_KERNEL_DIR}" "${YOKE_KERNEL_DIR}/yoke/*.h")
yoke_embed_kernels(yoke_core yoke_dialect "${YOKE_KERNEL_DIR}" ${dialect})
