find_package(OpenMP REQUIRED COMPONENTS C)
yoke_add_backend(cpu SOURCES device.c program.c USES OpenMP::OpenMP_C)
