yoke_add_md_styles(md-manybody eam.c eam_files.c eam_tables.c elements.c plugin.c sw.c tersoff.c
                   three_body.c)
