yoke_add_core_part(timing SOURCES alignment.c chrome.c print.c report.c sampler.c sheet.c timeline.c
                                  timers.c trace.c)
