target_sources(
  md_parts PRIVATE
  catalogue.c commands.c device.c dynamics.c groups.c instance.c keep.c kspace.c motion.c output.c
  potential.c published.c results.c roster.c services.c terms.c)
