yoke_add_backend(check SOURCES backend.c crew.c fence.c fiber.c launch.c memory.c module.c queue.c
                               share.c transfer.c trap.c)

# These run on the fibers' stacks, which AddressSanitizer does not know of.
set_source_files_properties(crew.c fiber.c PROPERTIES COMPILE_OPTIONS
                            "-fno-sanitize=address;-U_FORTIFY_SOURCE")
