yoke_add_core_part(timing SOURCES sampler.c timers.c)
