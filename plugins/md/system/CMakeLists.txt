target_sources(md_parts PRIVATE
  arguments.c change_box.c crowd.c delete_atoms.c displace_atoms.c overlap.c
          create_at_random.c create_atoms.c create_on_lattice.c data_atoms.c data_file.c
  data_header.c data_terms.c frame.c group.c lattice.c measure.c motion.c order.c population.c random.c
  read_data.c region.c replicate.c set.c shapes.c subset.c system.c velocity.c warmth.c write_data.c
  replicate_terms.c stamp.c template.c write_terms.c)
