yoke_add_core_part(primitives SOURCES multiply.c primitives.c)
yoke_embed_kernels(yoke_core yoke_primitive_kernels "${YOKE_KERNEL_DIR}" primitives/primitives.h
                   primitives/reduce.h primitives/scan.h)
