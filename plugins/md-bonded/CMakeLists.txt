yoke_add_md_styles(md-bonded angles.c bonds.c plugin.c torsions.c zero.c)
