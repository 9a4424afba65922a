find_package(MPI REQUIRED COMPONENTS C)
yoke_add_core_part(comm SOURCES comm.c exchange.c reduce.c settle.c world.c USES MPI::MPI_C)
