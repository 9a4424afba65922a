yoke_add_md_styles(
  md-fix
  addforce.c aveforce.c bulk.c enforce2d.c faces.c gravity.c indent.c momentum.c nve_noforce.c
  parameters.c plugin.c recenter.c setforce.c spring.c spring_self.c sums.c viscous.c wall.c
  wall_reflect.c)
