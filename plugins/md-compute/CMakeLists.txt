yoke_add_md_styles(
  md-compute
  centro_atom.c cna_atom.c com.c coord_atom.c displace_atom.c gyration.c heat_flux.c ke_atom.c
  msd.c origins.c pe_atom.c per_atom.c plugin.c property_atom.c rdf.c reduce.c shell.c sources.c
  stress_atom.c vacf.c)
