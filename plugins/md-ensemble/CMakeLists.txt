yoke_add_md_styles(md-ensemble nve.c plugin.c)
