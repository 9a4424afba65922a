# Rank counts: the lone process, and a power of two with ranks to spare.
yoke_add_c_test(collectives SOURCES test_collectives.c LINKS yoke_test_support MPI::MPI_C)
foreach(ranks 2 7)
  yoke_register_test(collectives.${ranks} "" "${MPIEXEC_EXECUTABLE}" ${MPIEXEC_NUMPROC_FLAG} ${ranks}
                     $<TARGET_FILE:test_collectives>)
endforeach()

yoke_add_c_test(exchange SOURCES test_exchange.c cluster.c LINKS yoke_test_support MPI::MPI_C
                RANKS 3 DEVICES cpu check cuda)
yoke_register_test(exchange.1 "check;cuda" $<TARGET_FILE:test_exchange>)

yoke_add_c_test(transports SOURCES test_transports.c cluster.c LINKS yoke_test_support MPI::MPI_C
                RANKS 3 DEVICES check)
target_include_directories(test_transports PRIVATE "${YOKE_KERNEL_DIR}")
set_target_properties(test_exchange test_transports PROPERTIES ENABLE_EXPORTS ON)

add_executable(fail_ranks fail_ranks.c)
target_link_libraries(fail_ranks PRIVATE yoke_core)
yoke_add_python_test(failures test_failures.py)

yoke_add_python_test(many_ranks test_many_ranks.py CLASSES ManyRanks)
yoke_add_python_test(two_nodes test_many_ranks.py DEVICES cpu check CLASSES TwoNodes)
set_property(TEST many_ranks two_nodes.cpu two_nodes.check APPEND PROPERTY LABELS long)
