yoke_add_md_styles(md-constraint census.c clusters.c listing.c plugin.c post.c selection.c shake.c
                   solver.c statistics.c trouble.c)
