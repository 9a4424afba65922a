yoke_add_md_styles(md-pair buck.c compute_group_group.c compute_pair.c formula.c lj_cut.c morse.c
                   plugin.c soft.c spline.c table.c table_file.c zbl.c zero.c)
