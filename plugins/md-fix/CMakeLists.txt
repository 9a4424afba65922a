yoke_add_md_styles(
  md-fix
  addforce.c aveforce.c bulk.c dt_reset.c dynamic_group.c enforce2d.c
  exchange.c faces.c gravity.c halt.c heat.c
  indent.c momentum.c move.c nve_noforce.c origins.c parameters.c plugin.c recenter.c setforce.c
  spring.c spring_self.c sums.c viscous.c wall.c wall_reflect.c)
