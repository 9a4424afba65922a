yoke_add_core_part(memory SOURCES buffer.c chains.c coherence.c fft.c launch.c memory.c pool.c recording.c
                                  spans.c stream.c work.c)
