find_package(MPI 3.0 REQUIRED COMPONENTS C)
yoke_add_core_part(comm SOURCES comm.c courier.c direct.c exchange.c reduce.c settle.c staging.c
                               transport.c trial.c world.c USES MPI::MPI_C)
