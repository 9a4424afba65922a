yoke_add_core_part(timing SOURCES alignment.c sampler.c timeline.c timers.c)
