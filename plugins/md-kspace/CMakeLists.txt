yoke_add_md_styles(md-kspace corrections.c ewald.c mesh.c mesh_choice.c mesh_error.c plugin.c pppm.c slabs.c solver.c
                   transform.c)
