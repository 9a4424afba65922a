target_sources(track_parts PRIVATE columns.c cutter.c display.c faults.c keeper.c order.c output.c
                                   pipeline.c search.c source.c stream.c)
