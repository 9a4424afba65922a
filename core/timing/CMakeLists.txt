yoke_add_core_part(timing SOURCES print.c report.c sampler.c sheet.c timers.c)
