yoke_add_md_styles(md-pair born.c buck.c compute_group_group.c compute_pair.c coul.c formula.c
                   lj_charmm.c lj_cut.c morse.c plugin.c soft.c spline.c table.c table_file.c zbl.c
                   zero.c)
