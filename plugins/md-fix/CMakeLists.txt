yoke_add_md_styles(md-fix enforce2d.c faces.c parameters.c plugin.c setforce.c wall.c wall_reflect.c)
